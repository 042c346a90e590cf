#pragma once

// The one way through, which the command and the C interface take too. It has every format that was built.

#include <navcheck/baseline.hpp>
#include <navcheck/outcome.hpp>
#include <navcheck/result.hpp>
#include <navcheck/settings.hpp>

namespace navcheck {

/// Reads a source, links its mesh once, does the task and gives the verdict. Nothing is written or printed.
Outcome run(const Source& source, const RunSettings& settings = {});
/// The same for a file, which may be missing.
Outcome run_file(const std::filesystem::path& path, const RunSettings& settings = {});
/// The same for Detour files that together are one map, such as the `.mmtile` files of a continent.
Outcome run(std::span<const Source> tiles, const RunSettings& settings, const std::string& name);
/// The same for a document that was built or read by other means, or for the failure to get one.
Outcome run(Result<Document> document, const RunSettings& settings = {}, const std::string& name = "-");
/// Does another task on the mesh of an earlier outcome, which is neither copied nor linked again.
Outcome run_again(const Outcome& earlier, const RunSettings& settings);

struct SaveOptions {
    /// The format to write. If it is empty, the settings' `to` decides, or else the extension.
    std::optional<Format> format{};
    /// Write a mesh even if it is not valid, where the format can hold it.
    bool force = false;
    /// The path is the mesh's own source. It is replaced only if no content is lost, and only by other bytes.
    bool replaces_source = false;
    bool make_folders = false;
    /// Write over the file that the outcome was read from, whatever the path is, and over those of its scene's files
    /// that a repair has patched. It implies `replaces_source`.
    bool in_place = false;
};

/// The bytes of an outcome's mesh. They are read back first, and given only if that has no error, keeps the required
/// routes, and has left nothing behind that `fail_on` forbids. After a repair, the bytes in an engine's own format are
/// the input's, with the smallest edit.
Result<Encoded> encode_outcome(const Outcome& outcome, Format format, const RunSettings& settings = {},
                               bool force = false);
/// Encodes, and replaces a file whole or not at all.
Result<Encoded> save_outcome(const Outcome& outcome, const std::filesystem::path& path,
                             const RunSettings& settings = {}, const SaveOptions& options = {});

} // namespace navcheck
