#pragma once

// What the readers of scenes share: the way from an input to the other files of its project.

#include <navcheck/result.hpp>
#include <navcheck/source.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace navcheck {

namespace detail {

/// What one run has found out about its projects. Threads may share it.
class ProjectIndexes {
public:
    /// It is made from the root when it is first asked for, and lasts as long as this.
    template <class Index>
    const Index& of(const std::filesystem::path& root) {
        const std::scoped_lock lock{searching_};
        std::shared_ptr<const void>& index = indexes_[{typeid(Index), root}];
        if (!index) {
            index = std::make_shared<Index>(root);
        }
        return *static_cast<const Index*>(index.get());
    }

private:
    std::mutex searching_;
    std::map<std::pair<std::type_index, std::filesystem::path>, std::shared_ptr<const void>> indexes_;
};

} // namespace detail

/// It may be null, and then a reader makes its own.
using SharedIndexes = std::shared_ptr<detail::ProjectIndexes>;

/// With its links resolved. Empty if the source has no folder.
std::filesystem::path real_folder_of(const Source& source);
/// Whether a path leads to somewhere below a real folder, once its links are followed.
bool lies_in(const std::filesystem::path& root, const std::filesystem::path& path);

/// Refuses the input for a failure in a file that it names.
[[noreturn]] void refuse_naming(std::string_view name, const Failure& failure);

} // namespace navcheck
