#include "formats/godot/uids.hpp"
#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/platform.hpp"
#include "base/source_reader.hpp"
#include "base/text.hpp"

namespace navcheck::godot {
namespace {

constexpr std::size_t longest_heading = 4096;

/// `header` starts after the four bytes of the signature.
std::optional<Uid> uid_in_header(std::string_view header) {
    constexpr std::size_t type_at = 20;
    const ByteView bytes{header};
    const std::uint64_t flags_at =
        header.size() < type_at + 4 ? header.size() : type_at + 4 + std::uint64_t{bytes.u32(type_at)} + 8;
    if (flags_at + 12 > header.size() || (bytes.u32(static_cast<std::size_t>(flags_at)) & 2U) == 0) {
        return std::nullopt;
    }
    const std::uint64_t uid = bytes.u64(static_cast<std::size_t>(flags_at) + 4);
    return uid != UINT64_MAX ? std::optional{Uid{uid}} : std::nullopt;
}

std::optional<Uid> uid_in_heading(std::string_view text) {
    const std::string_view heading = text.substr(0, text.find(']'));
    const std::size_t first = std::min(heading.find("uid://"), heading.size());
    return uid_from_text(heading.substr(first, heading.find('"', first) - first));
}

} // namespace

bool is_godots_own(const std::filesystem::path& path) {
    const std::string extension = to_lower(path_text(path.extension()));
    return extension == ".tscn" || extension == ".scn" || extension == ".escn" || extension == ".tres" ||
           extension == ".res";
}

std::optional<Uid> uid_of_file(const std::filesystem::path& path) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
        return std::nullopt;
    }
    const Result<std::optional<Uid>> found = guarded([&] {
        const Source source = value_or_refuse(Source::from_file(path));
        SourceReader reader{source};
        const std::string head{reader.from(0, longest_heading).substr(0, longest_heading)};
        return head.starts_with("RSCC")   ? uid_in_header(unpack(SourceReader{source}.all(), longest_heading))
               : head.starts_with("RSRC") ? uid_in_header(std::string_view{head}.substr(4))
                                          : uid_in_heading(ascii_start(head));
    });
    return found ? *found : std::nullopt;
}

UidIndex::UidIndex(const std::filesystem::path& root) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{root, fs::directory_options::skip_permission_denied, error};
         !error && entry != fs::end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path_text(path.filename()).starts_with('.') ||
            (entry->is_directory(ignored) && fs::exists(path / ".gdignore", ignored))) {
            entry.disable_recursion_pending();
        } else if (const std::optional<Uid> own =
                       is_godots_own(path) && !entry->is_symlink(ignored) ? uid_of_file(path) : std::nullopt) {
            // Of two files with one uid, the same must win on any machine.
            fs::path& known = files.try_emplace(*own, path).first->second;
            known = std::min(known, path);
        }
    }
}

} // namespace navcheck::godot
