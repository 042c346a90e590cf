#pragma once

#include "base/source_reader.hpp"

#include <navcheck/document.hpp>
#include <navcheck/source.hpp>

#include <string>
#include <vector>

namespace navcheck {

namespace detail {

/// The files that a level was read from, and what a patch has made of them.
struct InputFiles {
    struct File {
        Source read;
        /// Nothing while it is as it was read.
        std::optional<std::string> patched{};
        /// For a file that the input names, its path from the project's folder.
        std::filesystem::path name{};

        [[nodiscard]] std::string bytes() const { return patched ? *patched : SourceReader{read}.all(); }
        /// False if these are its bytes already.
        bool replace(std::string_view before, std::string after) {
            if (before == after) {
                return false;
            }
            patched = std::move(after);
            return true;
        }
    };
    enum class State : std::uint8_t {
        as_read,
        patched, ///< whether any byte had to change or not
        left,    ///< the level's ground was repaired, so it is no longer what these files say
    };

    Format format = Format::xml;
    ImportOptions reading{};
    /// One file, or the tiles of one map.
    std::vector<File> inputs{};
    /// Those of the files that the input names that have been patched.
    std::vector<File> others{};
    State state = State::as_read;
    /// If the format has several kinds of file, the extension of the input's kind.
    std::string extension{};

    /// The inputs as they are now, with the others as their companions.
    [[nodiscard]] std::vector<Source> sources() const {
        std::vector<Source> now;
        now.reserve(inputs.size());
        for (const File& file : inputs) {
            now.push_back(file.patched ? file.read.with_bytes(*file.patched) : file.read);
        }
        for (const File& file : others) {
            now.front() = now.front().with_companion(file.name, file.patched.value_or(""));
        }
        return now;
    }
};

} // namespace detail

using detail::InputFiles;

} // namespace navcheck
