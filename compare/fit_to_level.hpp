#pragma once

#include "navmesh/level.hpp"
#include "routes/route_text.hpp"
#include "validate/findings.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

bool needs_level(const RunSettings& settings);

/// How the mesh itself is read. What is skipped of the level may be that very mesh, in one file with it.
ImportOptions import_of_mesh(const RunSettings& settings);

/// The level export of `--level`, which is read when it is first needed. Its members refuse one that cannot be read.
class GivenLevel {
public:
    /// `mesh` is from before any repair, and so knows its bake. The settings must outlive this.
    GivenLevel(SharedLevel mesh, const RunSettings& settings) : mesh_(std::move(mesh)), settings_(settings) {}

    [[nodiscard]] const Document& mesh() const { return mesh_->ground(); }
    [[nodiscard]] const RunSettings& settings() const { return settings_; }
    const Source& source();
    const Level& level();
    /// It lasts as long as this.
    SolidsOnDemand solids();

private:
    SharedLevel mesh_;
    const RunSettings& settings_;
    std::optional<Source> source_;
    std::optional<Level> level_;
    std::optional<Solids> solids_;
};

/// Reports where the mesh of `findings` does not fit the level.
void fit_to_level(Findings& findings, GivenLevel& given, std::vector<Message>& notes);

} // namespace navcheck
