#pragma once

#include "navmesh/document_limits.hpp"
#include "navmesh/origins.hpp"
#include "xml/record.hpp"

namespace navcheck {

[[noreturn]] void refuse_too_deep(std::uint64_t offset);
[[noreturn]] void refuse_too_many(RecordKind kind, std::uint64_t offset);

/// True for a root that makes the file some other kind of document, and not a misspelt mesh.
bool is_other_root(std::string_view name);
[[noreturn]] void refuse_other_root(std::string_view name, std::uint64_t offset);

/// What the elements of a ground mesh mean, for both spellings of the tree. A parser feeds it in document order.
class DocumentBuilder {
public:
    void open(std::string_view name, std::span<const ParsedAttribute> attributes, std::uint64_t offset);
    void text(std::string_view content, std::uint64_t offset);
    void close();
    /// Appends a complete vertex or face.
    void add(RecordKind kind, const Record& record, std::uint64_t offset);
    /// Takes over the faces of a builder that was given nothing else.
    void append_faces(const DocumentBuilder& later);

    /// So many records of a run tell their usual size.
    static constexpr std::size_t sample_count = 1024;
    /// Makes room for a run, given the bytes of its sample and those from its start to the end of the file.
    /// Growing by doubling would copy the records, and raise the peak of memory.
    void expect(RecordKind kind, std::uint64_t sample_bytes, std::uint64_t bytes_to_end);

    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] bool is_past_mesh3d() const {
        return skeleton_[static_cast<std::size_t>(Role::mesh3d)] && (depth() < 2 || open_[1].role != Role::mesh3d);
    }
    /// The kind of record that belongs in the open element, if it is `verts` or `tris`.
    [[nodiscard]] std::optional<RecordKind> open_list() const {
        const Role role = open_.empty() ? Role::other : open_.back().role;
        return role == Role::verts  ? std::optional{RecordKind::vertex}
               : role == Role::tris ? std::optional{RecordKind::face}
                                    : std::nullopt;
    }
    Document& document() { return document_; }
    /// `text` is where the offsets count, for a file that has lines.
    Document finish(std::optional<Source> text);

private:
    enum class Role : std::uint8_t { mesh, mesh3d, verts, tris, record, other };
    struct OpenElement {
        Role role;
        ElementId id;
    };

    Role role_in_skeleton(std::string_view name, std::uint64_t offset);
    void open_record(RecordKind kind, std::string_view name, std::span<const ParsedAttribute> attributes,
                     std::uint64_t offset);
    [[nodiscard]] std::string_view open_name() const;
    ElementId& id_of(Role role) { return skeleton_[static_cast<std::size_t>(role)]; }
    void move_to_front(ElementId parent, std::string_view name);

    Document document_;
    std::shared_ptr<FileRecords> records_ = std::make_shared<FileRecords>();
    std::vector<OpenElement> open_;
    std::array<ElementId, 4> skeleton_;
};

} // namespace navcheck
