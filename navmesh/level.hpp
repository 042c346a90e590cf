#pragma once

#include <navcheck/document.hpp>
#include <navcheck/mesh.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

namespace navcheck {

/// A document whose `mesh` is its ground, with the half-edges of that.
struct Ground {
    Document document;
    Links twins;
};

/// One state of a level: what its file says, and the ground as a view of that. The ground and its twins are each made
/// once, by the first caller that asks, so a check that looks only at an engine's polygons pays for neither. A level
/// never changes otherwise, and threads may share it.
class Level {
public:
    using GroundMaker = Ground (*)(const Document& file);

    /// `make_ground` is for a file that has only polygons. Without it, the file's own mesh is the ground.
    explicit Level(Document file, GroundMaker make_ground = nullptr);
    explicit Level(Ground ground);
    /// A view of a document and, if they are known, of its twins. Both must outlive it.
    static Level viewing(const Document& document, const Links* twins = nullptr) { return Level{&document, twins}; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    [[nodiscard]] const Document& file() const { return *file_; }
    /// The document with its ground. It refuses if that cannot be made.
    [[nodiscard]] const Document& ground() const;
    [[nodiscard]] const Links& twins() const;
    /// The ground if it has been made, and otherwise the file. Either one can place a finding that has been made on it.
    [[nodiscard]] const Document& known() const;
    /// The caller vouches that the ground is valid. The view lasts as long as the level.
    [[nodiscard]] HalfEdgeMesh valid_mesh() const;

private:
    Level(const Document* document, const Links* twins) : file_(document), ground_(document), twins_(twins) {}

    std::optional<Document> own_file_;
    const Document* file_;
    GroundMaker make_ground_ = nullptr;
    mutable std::mutex making_;
    mutable std::optional<Document> made_ground_;
    mutable std::optional<Links> made_twins_;
    mutable std::atomic<const Document*> ground_ = nullptr;
    mutable std::atomic<const Links*> twins_ = nullptr;
};

using SharedLevel = std::shared_ptr<const Level>;

} // namespace navcheck
