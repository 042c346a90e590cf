#pragma once

#include <navcheck/document.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/result.hpp>
#include <navcheck/source.hpp>
#include <navcheck/validate.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace navcheck {

class Level;

struct LoadOptions {
    /// Whatever it says, loading applies every built-in error, with clockwise faces.
    ValidateOptions validation{};
    /// The largest input, in bytes.
    std::uint64_t max_size = default_max_size;
    /// For a file that is not in mesh units. By default loading starts no thread.
    ImportOptions import{.threads = 1};
    /// By default no file's code is run, and no other program.
    Readable readable = Readable::data;
};

/// The outcome of loading: always a report, and a mesh only when it is valid. Copies share their data.
class Loaded {
public:
    /// The outcome for an input that could not be read.
    explicit Loaded(const Failure& failure) : report_(to_report(failure)) {}

    /// True when the mesh is valid.
    explicit operator bool() const { return report_.status == Status::valid; }
    [[nodiscard]] const Report& report() const { return report_; }
    /// The valid mesh, or one with no faces. It lasts as long as this object, or a copy of it.
    [[nodiscard]] HalfEdgeMesh mesh() const&;
    [[nodiscard]] HalfEdgeMesh mesh() const&& = delete;
    /// What was read, valid or not. Null when the input could not be read.
    [[nodiscard]] const Document* document() const;

private:
    friend Loaded load(Document document, const ValidateOptions& options);

    Loaded() = default;

    Report report_;
    std::shared_ptr<const Level> level_;
};

/// Reads a file of any format, and validates its ground. For another engine's own verdict on its file, use `run_file`.
Loaded load_file(const std::filesystem::path& path, const LoadOptions& options = {});
/// The same from memory. The bytes are not needed after the call.
Loaded load_bytes(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Validates a document that was built or read by other means.
Loaded load(Document document, const ValidateOptions& options = {});

/// Reads a file of any format, valid or not, without validating it. The format is detected unless it is given. Of the
/// options, `import` and `readable` apply.
Result<Document> read_document(const Source& source, std::optional<Format> format = {},
                               const LoadOptions& options = {});

/// The bytes of a document in a format, the same on any machine. XML, .tok, OBJ and glTF take any mesh, and the others
/// a valid one. A link that the format cannot hold is refused, unless `drop_links` is set. Whatever else it cannot hold
/// is in the result's notes.
Result<Encoded> encode(const Document& document, Format format, const ImportOptions& options = {});

} // namespace navcheck
