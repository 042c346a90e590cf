#include "formats/unity/binary_file.hpp"
#include "base/bytes.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <map>

namespace navcheck::unity {
namespace {

/// Unity 5.0 writes this one.
constexpr std::uint32_t oldest_format = 14;
/// It has sizes and offsets of 64 bits, and is the newest that is known.
constexpr std::uint32_t wide_format = 22;

struct Header {
    std::uint32_t format = 0;
    std::uint64_t file_size = 0;
    std::uint64_t data_start = 0;
    std::size_t size = 20;
    bool is_big_endian = false;
};

std::optional<Header> header_of(std::string_view head) {
    const ByteView bytes{head, true};
    if (head.size() < 20 || bytes.u8(0) != 0 || bytes.u32(8) < 5 || bytes.u32(8) > 40) {
        return std::nullopt;
    }
    Header header{bytes.u32(8), bytes.u32(4), bytes.u32(12), 20, bytes.u8(16) != 0};
    if (header.format >= wide_format && head.size() >= 48) {
        header = {header.format, bytes.u64(24), bytes.u64(32), 48, header.is_big_endian};
    }
    // The metadata starts with the editor's version. The oldest formats have that at the end.
    const bool is_likely = header.format < 9
                               ? bytes.u32(0) < header.file_size
                               : head.size() > header.size + 1 && bytes.u8(16) <= 1 && is_digit(head[header.size]);
    return is_likely ? std::optional{header} : std::nullopt;
}

/// Git may have put a carriage return into the header itself.
std::optional<Header> header_before_git(std::string_view head) {
    const std::optional<Header> header = header_of(head);
    return header ? header
                  : header_of(boost::algorithm::replace_all_copy(std::string{head.substr(0, 128)}, "\r\n", "\n"));
}

void require_whole(std::string_view bytes, const Header& header) {
    if (header.file_size == bytes.size() && header_of(bytes)) {
        return;
    }
    std::size_t line_ends = 0;
    for (std::size_t at = bytes.find("\r\n"); at != std::string_view::npos; at = bytes.find("\r\n", at + 2)) {
        ++line_ends;
    }
    // One way, every line feed has a return before it. The other way, none has, and few had.
    const bool has_gained = line_ends != 0 && line_ends == static_cast<std::size_t>(std::ranges::count(bytes, '\n'));
    const bool has_lost =
        line_ends == 0 && header.file_size > bytes.size() && header.file_size - bytes.size() <= 4 + bytes.size() / 2000;
    if (has_gained || has_lost) {
        refuse(
            FailureKind::syntax,
            "this binary Unity file {} damaged by Git's conversion of line ends: it has {} bytes, and should have {}; "
            "mark it as binary in .gitattributes, as with `NavMesh*.asset binary`, and check it out again or, if it "
            "was "
            "committed so, bake again",
            has_gained ? "has been" : "is cut short, or has been", bytes.size(), header.file_size);
    }
    refuse(FailureKind::syntax,
           "this binary Unity file has {} bytes, and its header says {}, so it is {}; restore it, or bake again",
           bytes.size(), header.file_size, bytes.size() < header.file_size ? "cut short" : "damaged");
}

using TypeNode = BinaryFile::TypeNode;

/// Reads the values of an object in the order of its type tree, with a stack in place of recursion.
class ValueWalker {
public:
    ValueWalker(std::span<const TypeNode> nodes, std::string_view bytes, std::uint64_t offset,
                std::string_view unwanted)
        : nodes_(nodes), bytes_(bytes), offset_(offset), unwanted_(unwanted), steps_left_(2 * bytes.size() + 100'000) {}

    Fields run() && {
        enter(0, true);
        while (!open_.empty()) {
            Open& top = open_.back();
            if (top.next < nodes_[top.node].end && top.count != 0) {
                const std::uint32_t part = top.next;
                if (nodes_[top.node].is_array) {
                    --top.count;
                } else {
                    top.next = nodes_[part].end;
                }
                enter(part, top.entry.has_value());
                continue;
            }
            if (top.entry) {
                fields_.entries[*top.entry].end = static_cast<std::uint32_t>(fields_.entries.size());
            }
            pad_if(top.is_padded);
            open_.pop_back();
        }
        if (at_ != bytes_.size()) {
            damaged("it is longer than its type says");
        }
        return std::move(fields_);
    }

private:
    /// A record or an array whose parts are being read.
    struct Open {
        std::uint32_t node = 0;
        std::uint32_t next = 0;
        /// Of the elements that are left. A record's stays 1.
        std::uint32_t count = 1;
        bool is_padded = false;
        /// Nothing if it is not kept.
        std::optional<std::size_t> entry{};
    };

    [[noreturn]] void damaged(std::string_view why) const {
        refuse_at(offset_ + at_, FailureKind::syntax, "an object of this Unity file is damaged: {}", why);
    }

    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - at_) {
            damaged("it ends inside a value");
        }
        at_ += static_cast<std::size_t>(size);
        return bytes_.substr(at_ - static_cast<std::size_t>(size), static_cast<std::size_t>(size));
    }

    void pad_if(bool is_padded) { at_ = is_padded ? std::min(bytes_.size(), (at_ + 3) / 4 * 4) : at_; }
    [[nodiscard]] bool is_leaf(std::uint32_t node) const { return nodes_[node].end == node + 1; }

    void enter(std::uint32_t number, bool is_kept) {
        if (steps_left_-- == 0) {
            damaged("its type has far more fields than it has bytes");
        }
        Fields::Entry entry{
            nodes_[number].name, {}, offset_ + at_, static_cast<std::uint32_t>(fields_.entries.size() + 1)};
        is_kept = is_kept && (unwanted_.empty() || entry.name != unwanted_);
        bool is_padded = nodes_[number].is_padded;
        // A string or a vector is a record that holds only its array.
        if (!is_leaf(number) && !nodes_[number].is_array && nodes_[number + 1].is_array &&
            nodes_[number + 1].end == nodes_[number].end) {
            is_padded = nodes_[++number].is_padded || is_padded;
        }
        const TypeNode& node = nodes_[number];
        Open open{number, number + 1, 1, is_padded, is_kept ? std::optional{fields_.entries.size()} : std::nullopt};
        if (is_leaf(number)) {
            entry.value = take(static_cast<std::uint32_t>(node.size));
            entry.kind = node.is_real && node.size == 4 ? Fields::Kind::real
                         : node.size <= 8               ? Fields::Kind::integer
                                                        : Fields::Kind::bytes;
        } else if (node.is_array) {
            // Its two parts are the count and the element.
            open.next = nodes_[number + 1].end;
            open.count = ByteView{take(4)}.u32(0);
            if (open.next >= node.end || open.count > bytes_.size() - at_) {
                damaged("an array has more elements than there is room for");
            }
            if (is_leaf(open.next) && nodes_[open.next].size == 1) {
                entry.offset += 4;
                entry.value = take(std::exchange(open.count, 0));
                entry.kind = Fields::Kind::bytes;
            }
        }
        if (is_kept) {
            fields_.entries.push_back(entry);
        }
        open_.push_back(open);
    }

    std::span<const TypeNode> nodes_;
    std::string_view bytes_;
    std::uint64_t offset_;
    std::string_view unwanted_;
    std::size_t steps_left_;
    std::size_t at_ = 0;
    std::vector<Open> open_;
    Fields fields_;
};

/// Reads the tables of types and of objects.
class Metadata {
public:
    using Type = BinaryFile::Type;
    using Object = BinaryFile::Object;

    Metadata(std::string_view bytes, const Header& header)
        : size_(bytes.size()), header_(header), cursor_{bytes, [this] { damaged("it ends inside its tables"); }} {
        cursor_.take(header.size);
        while (cursor_.take(1)[0] != '\0') {
            // The editor's version says nothing that the type trees do not.
        }
        cursor_.take(4);
        has_trees = cursor_.take(1)[0] != '\0';
        type_count = cursor_.u32();
    }
    Metadata(const Metadata&) = delete;
    Metadata& operator=(const Metadata&) = delete;

    Type take_type() {
        const std::uint32_t format = header_.format;
        Type type{static_cast<ClassId>(static_cast<std::int32_t>(cursor_.u32())), {}};
        const bool is_script = format < 16 ? type.kind < ClassId{} : type.kind == ClassId::script;
        cursor_.take((format >= 16 ? 1U : 0U) + (format >= 17 ? 2U : 0U) + (is_script ? 32U : 16U));
        const std::uint32_t count = cursor_.u32();
        const std::uint32_t pool_size = cursor_.u32();
        const std::size_t node_size = format >= 19 ? 32 : 24;
        const ByteView nodes{cursor_.take(std::uint64_t{count} * node_size)};
        const std::string_view pool = cursor_.take(pool_size);
        if (format >= 21) {
            cursor_.take(4 * std::uint64_t{cursor_.u32()});
        }
        std::vector<std::uint32_t> open;
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::size_t at = index * node_size;
            const std::uint32_t depth = nodes.u8(at + 2);
            if (depth > open.size() || (depth == 0) != (index == 0)) {
                damaged("a type tree is out of order");
            }
            if (depth >= deepest_field) {
                refuse_at(at_now(), FailureKind::limit, "a type tree is nested deeper than the limit of {}",
                          deepest_field);
            }
            for (; open.size() > depth; open.pop_back()) {
                type.nodes[open.back()].end = index;
            }
            open.push_back(index);
            constexpr std::uint32_t built_in_float = 0x80000000U | 161U;
            type.nodes.push_back({name_at(pool, nodes.u32(at + 8)), count, nodes.i32(at + 12),
                                  (nodes.u8(at + 3) & 1U) != 0,
                                  nodes.u32(at + 4) == built_in_float || name_at(pool, nodes.u32(at + 4)) == "float",
                                  (nodes.u32(at + 20) & 0x4000U) != 0});
        }
        if (count == 0) {
            damaged("a type tree is empty");
        }
        return type;
    }

    std::vector<Object> take_objects(std::span<const Type> types) {
        const std::uint32_t format = header_.format;
        std::map<std::int32_t, std::size_t> of_class;
        for (std::size_t index = 0; index < types.size(); ++index) {
            of_class.try_emplace(
                format >= 16 ? static_cast<std::int32_t>(index) : static_cast<std::int32_t>(types[index].kind), index);
        }
        std::vector<Object> objects;
        for (std::uint32_t left = cursor_.u32(); left != 0; --left) {
            cursor_.take((4 - at_now() % 4) % 4);
            const auto id = static_cast<FileId>(little_endian(cursor_.take(8), 8));
            const std::uint64_t start = format >= wide_format ? little_endian(cursor_.take(8), 8) : cursor_.u32();
            const std::uint32_t size = cursor_.u32();
            const auto type = of_class.find(static_cast<std::int32_t>(cursor_.u32()));
            cursor_.take((format < 16 ? 2U : 0U) + (format < 17 ? 2U : 0U) + (format == 15 || format == 16 ? 1U : 0U));
            if (type == of_class.end() || header_.data_start > size_ || start > size_ ||
                header_.data_start + start + size > size_) {
                damaged("an object has no type, or lies outside the file");
            }
            objects.push_back({id, header_.data_start + start, size, type->second});
        }
        return objects;
    }

    bool has_trees = false;
    std::uint32_t type_count = 0;

private:
    [[nodiscard]] std::size_t at_now() const { return size_ - cursor_.left(); }
    [[noreturn]] void damaged(std::string_view why) const {
        refuse_at(at_now(), FailureKind::syntax, "this Unity file is damaged: {}", why);
    }

    /// With its top bit set, a name is in a table that is built into Unity. None of the fields that are sought is.
    static std::string_view name_at(std::string_view pool, std::uint32_t offset) {
        constexpr std::size_t longest = 128;
        const std::string_view rest = offset < pool.size() ? pool.substr(offset, longest) : std::string_view{};
        return rest.substr(0, rest.find('\0'));
    }

    std::size_t size_;
    Header header_;
    ByteCursor cursor_;
};

} // namespace

bool is_serialised(std::string_view head) {
    return header_before_git(head).has_value();
}

std::optional<ClassId> first_class_of(std::string_view head) {
    const std::optional<Header> header = header_of(head);
    // The version's end is followed by the platform, a flag and the count of types.
    const std::size_t end = header && header->format >= oldest_format ? head.find('\0', header->size) : head.size();
    return end < head.size() && head.size() - end >= 14
               ? std::optional{static_cast<ClassId>(ByteView{head}.i32(end + 10))}
               : std::nullopt;
}

BinaryFile::BinaryFile(std::string_view bytes) : bytes_(bytes) {
    const std::optional<Header> header = header_before_git(bytes);
    if (!header) {
        refuse(FailureKind::syntax, "this is neither Unity's YAML nor one of its binary files, or it is cut short");
    }
    if (header->format < oldest_format) {
        refuse(FailureKind::unsupported, "{}", too_old);
    }
    require_whole(bytes, *header);
    Metadata metadata{bytes, *header};
    if (header->is_big_endian || !metadata.has_trees) {
        refuse(FailureKind::unsupported, "this Unity file is from a built game, and does not describe its own layout; "
                                         "give the asset from the project");
    }
    const Result<bool> is_read = guarded([&] {
        while (types_.size() < metadata.type_count) {
            types_.push_back(metadata.take_type());
        }
        objects_ = metadata.take_objects(types_);
        return true;
    });
    if (!is_read && header->format > wide_format) {
        refuse(FailureKind::unsupported,
               "this Unity file has format {}, whose tables differ from those of {} to {}, which are known",
               header->format, oldest_format, wide_format);
    }
    value_or_refuse(is_read);
}

std::size_t BinaryFile::count(ClassId kind) const {
    return static_cast<std::size_t>(
        std::ranges::count(objects_, kind, [&](const Object& one) { return types_[one.type].kind; }));
}

Fields BinaryFile::object(ClassId kind, FileId id, std::string_view unwanted) const {
    const Object& found = *std::ranges::max_element(objects_, {}, [&](const Object& one) {
        return std::pair{types_[one.type].kind == kind, one.id == id};
    });
    return ValueWalker{types_[found.type].nodes, bytes_.substr(static_cast<std::size_t>(found.offset), found.size),
                       found.offset, unwanted}
        .run();
}

} // namespace navcheck::unity
