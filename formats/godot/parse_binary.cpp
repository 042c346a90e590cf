// A .res or a .scn. Nothing in one is aligned, and no value gives its size, so each tag has to be known.

#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "formats/godot/godot_file.hpp"

#include <algorithm>
#include <map>

namespace navcheck::godot {
namespace {

enum class Scalar : std::uint8_t { int32, int64, float32, float64, real };

/// A value that is only numbers.
struct NumericTag {
    std::uint32_t tag;
    Scalar scalar;
    std::uint32_t count;
    /// A count comes first, and then as many times these numbers.
    bool is_array = false;
    /// As text spells it, less "Packed" or "Pool" for an array. Empty for a single number, and where none is needed.
    std::string_view name{};
};

// clang-format off
constexpr auto numeric_tags = std::to_array<NumericTag>({
    {2, Scalar::int32, 1}, {3, Scalar::int32, 1}, {23, Scalar::int32, 1},
    {40, Scalar::int64, 1}, {41, Scalar::float64, 1}, {4, Scalar::real, 1},
    {10, Scalar::real, 2, false, "Vector2"}, {12, Scalar::real, 3, false, "Vector3"},
    {11, Scalar::real, 4, false, "Rect2"}, {13, Scalar::real, 4}, {14, Scalar::real, 4}, {50, Scalar::real, 4},
    {15, Scalar::real, 6, false, "AABB"}, {18, Scalar::real, 6},
    {16, Scalar::real, 9}, {17, Scalar::real, 12}, {52, Scalar::real, 16}, {20, Scalar::float32, 4, false, "Color"},
    {45, Scalar::int32, 2}, {47, Scalar::int32, 3}, {46, Scalar::int32, 4}, {51, Scalar::int32, 4},
    {32, Scalar::int32, 1, true}, {33, Scalar::float32, 1, true}, {48, Scalar::int64, 1, true}, {49, Scalar::float64, 1, true},
    {37, Scalar::real, 2, true, "Vector2Array"}, {35, Scalar::real, 3, true, "Vector3Array"},
    {53, Scalar::real, 4, true}, {36, Scalar::float32, 4, true},
});
// clang-format on

class BinaryParser {
public:
    explicit BinaryParser(File& file)
        : file_(file), is_packed_(file.content.starts_with("RSCC")), at_(is_packed_ ? 0 : 4) {
        if (is_packed_) {
            file.content = unpack(file.content);
        }
        file.is_packed = is_packed_;
        bytes_ = file.content;
    }

    void parse() {
        read_header();
        for (std::uint32_t left = count(4); left > 0; --left) {
            names_.push_back(string());
        }
        for (std::uint32_t left = count(8); left > 0; --left) {
            string();
            const std::string_view path = string();
            const std::uint64_t uid = has_uids_ ? number(8) : UINT64_MAX;
            file_.externals.push_back({path, uid != UINT64_MAX ? std::optional{Uid{uid}} : std::nullopt});
        }
        std::vector<std::uint64_t> offsets;
        for (std::uint32_t left = count(12); left > 0; --left) {
            const std::string_view path = string();
            if (const std::optional<ParsedInteger> id = parse_integer(path.substr(path.find_last_of("/:") + 1))) {
                local_ids_[static_cast<std::uint32_t>(id->value)] = static_cast<std::uint32_t>(offsets.size());
            }
            file_.offset_fields.push_back(at_);
            offsets.push_back(number(8));
        }
        if (offsets.empty() || !bytes_.ends_with("RSRC")) {
            fail(FailureKind::syntax,
                 offsets.empty() ? "the file holds no resource" : "the file is cut short: its closing mark is missing");
        }
        resource_count_ = offsets.size();
        std::ranges::for_each(offsets, [&](std::uint64_t offset) { read_resource(offset); });
        if (file_.resources.back().type == "PackedScene") {
            unbundle_scene(file_, find_property(file_.resources.back().properties, "_bundled"));
        } else {
            file_.main_resource = static_cast<std::uint32_t>(offsets.size() - 1);
        }
    }

private:
    [[noreturn]] void fail(FailureKind kind, std::string_view what) const {
        if (is_packed_) {
            refuse(kind, "{} (at byte {} of the unpacked data)", what, at_);
        }
        refuse_at(at_, kind, "{}", what);
    }

    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - at_) {
            fail(FailureKind::syntax, "the file ends inside a value");
        }
        // Resources that shared their bytes could make a small file take any time.
        taken_ += size;
        if (taken_ > bytes_.size()) {
            fail(FailureKind::structure, "the file's resources lie over one another");
        }
        at_ += static_cast<std::size_t>(size);
        return bytes_.substr(at_ - static_cast<std::size_t>(size), static_cast<std::size_t>(size));
    }
    std::uint64_t number(std::size_t size) { return little_endian(take(size), size); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }

    /// Of things that take at least so many bytes each.
    std::uint32_t count(std::uint64_t least_size, std::uint32_t mask = UINT32_MAX) {
        const std::uint32_t found = u32() & mask;
        if (found * least_size > bytes_.size() - at_) {
            fail(FailureKind::syntax, "a count is more than the rest of the file holds");
        }
        return found;
    }

    std::string_view text_of_size(std::uint32_t size) {
        const std::string_view text = take(size);
        return text.substr(0, text.find('\0'));
    }
    std::string_view string() { return text_of_size(u32()); }

    std::string_view name() {
        const std::uint32_t index = u32();
        if (index >> 31U != 0) {
            return text_of_size(index & INT32_MAX);
        }
        if (index >= names_.size()) {
            fail(FailureKind::structure, "a name is not in the file's table of names");
        }
        return names_[index];
    }

    void read_header() {
        if (u32() != 0) {
            fail(FailureKind::unsupported, "the file is big-endian; save it again from Godot");
        }
        take(4);
        const std::uint32_t major = u32();
        take(4);
        format_ = u32();
        if (major < 3 || format_ > 6) {
            fail(
                FailureKind::unsupported,
                fmt::format("the file is from Godot {}, in binary format {}; formats up to 6 of Godot 3 and 4 are read",
                            major, format_));
        }
        file_.is_godot_3 = major == 3;
        string();
        take(8);
        const std::uint32_t flags = u32();
        refers_by_index_ = (flags & 1U) != 0;
        has_uids_ = (flags & 2U) != 0;
        file_.has_doubles = (flags & 4U) != 0;
        take(8);
        if ((flags & 8U) != 0) {
            string();
        }
        take(44);
    }

    void read_resource(std::uint64_t offset) {
        if (offset > bytes_.size()) {
            fail(FailureKind::syntax, "a resource lies past the end of the file");
        }
        at_ = static_cast<std::size_t>(offset);
        Resource resource{string()};
        const bool is_main_scene = resource.type == "PackedScene" && file_.resources.size() + 1 == resource_count_;
        for (std::uint32_t left = is_main_scene || is_needed_resource(resource.type) ? count(8) : 0; left > 0; --left) {
            const std::string_view property = name();
            resource.properties.push_back({property, value(), {}, at_});
        }
        file_.resources.push_back(std::move(resource));
    }

    double scalar(Scalar kind) {
        switch (kind) {
        case Scalar::int32:
            return static_cast<std::int32_t>(u32());
        case Scalar::int64:
            return static_cast<double>(static_cast<std::int64_t>(number(8)));
        default:
            return kind == Scalar::float64 || (kind == Scalar::real && file_.has_doubles)
                       ? std::bit_cast<double>(number(8))
                       : std::bit_cast<float>(u32());
        }
    }

    void read_numbers(const NumericTag& tag, Value& read) {
        const bool is_single = !tag.is_array && tag.count == 1;
        read.kind = tag.tag == 2 ? Value::Kind::boolean : is_single ? Value::Kind::number : Value::Kind::numbers;
        read.text = tag.name;
        read.count = tag.count * (tag.is_array ? count(4 * tag.count) : 1);
        for (std::uint32_t left = read.count; left > 0; --left) {
            file_.all_numbers.push_back(scalar(tag.scalar));
        }
    }

    std::string_view node_path() {
        constexpr std::size_t longest = 4096;
        const std::uint64_t names = number(2);
        const std::uint64_t more = (number(2) & 0x7fffU) + (format_ < 3 ? 1 : 0);
        std::string path;
        for (std::uint64_t index = 0; index < names + more; ++index) {
            const std::string_view part = name();
            if (index < names && path.size() + part.size() >= longest) {
                fail(FailureKind::limit, fmt::format("a node's path is longer than the limit of {} bytes", longest));
            }
            if (index < names) {
                path.append(index == 0 ? "" : "/").append(part);
            }
        }
        return file_.texts.emplace_back(std::move(path));
    }

    void read_reference(Value& read) {
        const std::uint32_t kind = u32();
        read.kind = kind == 0 ? Value::Kind::other : kind == 2 ? Value::Kind::internal : Value::Kind::external;
        if (kind == 1) {
            string();
            read.first = static_cast<std::uint32_t>(file_.externals.size());
            file_.externals.push_back({string()});
        } else if (kind == 2 || kind == 3) {
            read.first = u32();
            if (kind == 2 && !refers_by_index_) {
                read.first = local_ids_.contains(read.first) ? local_ids_.at(read.first) : UINT32_MAX;
            }
        } else if (kind != 0) {
            fail(FailureKind::syntax, "a reference to a resource is of no known kind");
        }
    }

    /// Returns how many values follow as its parts.
    std::uint64_t start_value() {
        Value read{.first = static_cast<std::uint32_t>(file_.all_numbers.size()), .offset = at_};
        const std::uint32_t tag = u32();
        std::uint64_t parts = 0;
        if (const auto numeric = std::ranges::find(numeric_tags, tag, &NumericTag::tag);
            numeric != numeric_tags.end()) {
            read_numbers(*numeric, read);
        } else if (tag == 5 || tag == 44 || tag == 22) {
            read.kind = Value::Kind::text;
            read.text = tag == 22 ? node_path() : string();
        } else if (tag == 24) {
            read_reference(read);
        } else if (tag == 26 || tag == 30) {
            read.kind = tag == 26 ? Value::Kind::dictionary : Value::Kind::list;
            parts = std::uint64_t{count(4, INT32_MAX)} * (tag == 26 ? 2 : 1);
        } else if (tag == 31) {
            const std::uint32_t size = u32();
            read.kind = Value::Kind::bytes;
            read.text = take((std::uint64_t{size} + 3) / 4 * 4).substr(0, size);
        } else if (tag == 34) {
            const ValueId list = file_.add({.kind = Value::Kind::call});
            for (std::uint32_t left = count(4); left > 0; --left) {
                file_.add({.kind = Value::Kind::text, .text = string()});
            }
            file_.values[list.index()].end = static_cast<std::uint32_t>(file_.values.size());
            return 0;
        } else if (tag != 1 && tag != 42 && tag != 43) {
            fail(FailureKind::unsupported, fmt::format("a value has the unknown type {}; save the file as text", tag));
        }
        file_.add(read);
        return parts;
    }

    ValueId value() {
        const ValueId whole{file_.values.size()};
        std::vector<std::pair<std::size_t, std::uint64_t>> open;
        do {
            const std::size_t index = file_.values.size();
            if (!open.empty()) {
                --open.back().second;
            }
            if (const std::uint64_t parts = start_value(); parts != 0) {
                open.emplace_back(index, parts);
            }
            if (open.size() > deepest_value) {
                fail(FailureKind::limit, fmt::format("values are nested deeper than the limit of {}", deepest_value));
            }
            for (; !open.empty() && open.back().second == 0; open.pop_back()) {
                file_.values[open.back().first].end = static_cast<std::uint32_t>(file_.values.size());
            }
        } while (!open.empty());
        return whole;
    }

    File& file_;
    bool is_packed_;
    std::size_t at_;
    std::string_view bytes_;
    std::uint64_t taken_ = 0;
    std::uint32_t format_ = 0;
    bool refers_by_index_ = false;
    bool has_uids_ = false;

    std::size_t resource_count_ = 0;
    std::vector<std::string_view> names_;
    std::map<std::uint32_t, std::uint32_t> local_ids_;
};

} // namespace

void parse_binary(File& file) {
    BinaryParser{file}.parse();
}

} // namespace navcheck::godot
