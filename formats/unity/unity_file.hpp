#pragma once

#include "formats/polygons/reading.hpp"
#include "formats/unity/binary_file.hpp"
#include "formats/unity/text_file.hpp"

namespace navcheck::unity {

/// One of Unity's files in memory, in either form. It cannot move, since fields point into it.
class File {
public:
    /// Refuses what is neither, with the cure.
    explicit File(const Source& source);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    /// The text in which offsets count. Nothing for a binary file.
    [[nodiscard]] const std::optional<Source>& text_source() const { return text_source_; }
    /// The UTF-8 of a text file.
    [[nodiscard]] std::string_view text() const { return content_; }
    [[nodiscard]] std::size_t count(ClassId kind) const;
    /// Only for a text file.
    [[nodiscard]] bool has(ClassId kind, FileId id) const;
    /// As in BinaryFile.
    [[nodiscard]] Fields object(ClassId kind, FileId id, std::string_view unwanted = {}) const;

    /// Gives a line to what `work` refuses with, if the file has lines.
    template <class Work>
    auto placing(Work&& work) const {
        return text_source_ ? finding_lines(*text_source_, work) : work();
    }

private:
    std::string content_;
    std::optional<Source> text_source_;
    std::optional<BinaryFile> binary_;
};

/// Refuses a sound file that holds no navigation, so that a folder's run passes over it.
[[noreturn]] void refuse_as_no_mesh(std::string message);

} // namespace navcheck::unity
