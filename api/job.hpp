#pragma once

#include "formats/input_files.hpp"
#include "navmesh/level.hpp"

#include <navcheck/outcome.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/settings.hpp>

namespace navcheck {

/// The engine that the settings name, directly or through their rules. It is null if they leave that to the file.
const EngineProfile* chosen_engine(const RunSettings& settings);

/// The engine that a check is for: the one that was chosen, or else the file's own.
const EngineProfile& engine_to_check_for(const Level& level, const RunSettings& settings);
/// The engine that a mesh is made for: the one that was chosen, or else that of the output, or else the file's own.
const EngineProfile& engine_to_write_for(const Level& level, const RunSettings& settings);
/// The settings' rules and limits, as that engine has them.
ValidateOptions options_for(const EngineProfile& engine, const RunSettings& settings);

/// What the reader of a document had to say.
std::span<const Message> notes_of(const Document& document);

/// One verb's work on one level. Its members are the steps that the verbs share, and they refuse bad input.
class Job {
public:
    /// The settings must outlive it.
    Job(std::string name, SharedLevel level, const RunSettings& settings, ValidateOptions options);

    /// Adds to the log of a repair.
    void log(std::vector<Change> changes);
    /// Puts a repaired level in place of the job's, or else records why there is none.
    void repair();
    /// The same for an engine's own files, which are patched and read back.
    void patch(const InputFiles& files);
    /// The same for one that the engine joins as it is connected, if the level is valid and the engine has such a need.
    void fit_to(const EngineProfile& engine);
    /// Leaves only the agent's ground in the level, if the settings ask for that.
    void drop_layers();
    /// Takes the links out of the level, if the settings ask for that.
    void drop_links();
    /// Compares the level with `--level`, walks its routes and runs the rules.
    void judge();
    /// Only walks the routes.
    void walk();

    /// Applies the baseline, and gives the verdict.
    Outcome finish() &&;

private:
    [[nodiscard]] RepairOptions repair_options() const;
    void take_log(RepairResult& result);
    void replace_level(Ground ground, std::vector<FaceId> source_faces);
    void apply_baseline();
    [[nodiscard]] bool passes() const;

    const RunSettings& settings_;
    ValidateOptions options_;
    SharedLevel input_;
    Outcome outcome_;
};

/// The outcome for an input that could not be read.
Outcome failed_outcome(std::string name, const Failure& failure);

/// Has the ground of an outcome's level made now, and adds the notes on that. If that fails, so does the outcome.
void ask_for_ground(Outcome& outcome);

} // namespace navcheck
