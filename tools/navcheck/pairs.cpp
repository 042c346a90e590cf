#include "tools/navcheck/pairs.hpp"
#include "base/platform.hpp"

#include <algorithm>
#include <map>

namespace navcheck::tool {
namespace {

namespace fs = std::filesystem;

Input absent_in(const std::string& folder, const Input& other) {
    return {.path = path_from_text(folder) / other.relative,
            .relative = other.relative,
            .found_in_folder = true,
            .is_absent = true};
}

/// Takes out of `older` each file whose key just one unpaired file of `newer` has, and no other of its own.
template <class KeyOf>
void pair_by(KeyOf key_of, std::vector<Input>& older, std::vector<Input>& newer) {
    std::map<fs::path, std::array<std::vector<Input*>, 2>> alike;
    for (Input& input : older) {
        alike[key_of(input)][0].push_back(&input);
    }
    for (Input& input : newer) {
        if (!input.older) {
            alike[key_of(input)][1].push_back(&input);
        }
    }
    for (const auto& [key, sides] : alike) {
        if (sides[0].size() == 1 && sides[1].size() == 1) {
            sides[1][0]->older = std::make_shared<Input>(*sides[0][0]);
            sides[0][0]->is_absent = true;
        }
    }
    std::erase_if(older, [](const Input& input) { return input.is_absent; });
}

Inputs pair_folders(const Invocation& invocation) {
    const std::string& old_folder = invocation.arguments[0];
    const std::string& new_folder = invocation.arguments[1];
    Inputs older = inputs_at(old_folder, invocation);
    Inputs newer = inputs_at(new_folder, invocation);
    pair_by([](const Input& input) { return input.relative; }, older, newer);
    pair_by([](const Input& input) { return fs::path{input.relative}.replace_extension(); }, older, newer);
    for (Input& added : newer) {
        if (!added.older) {
            added.older = std::make_shared<Input>(absent_in(old_folder, added));
        }
    }
    for (const Input& removed : older) {
        newer.emplace_back(absent_in(new_folder, removed)).older = std::make_shared<Input>(removed);
    }
    std::ranges::stable_sort(newer, {}, &Input::relative);
    newer.passed_over = std::max(newer.passed_over, older.passed_over);
    newer.skipped = std::max(newer.skipped, older.skipped);
    return newer;
}

/// A file, or a folder with the tiles of one map.
Input one_level(const Invocation& invocation, std::size_t index) {
    Invocation single = invocation;
    single.arguments = {invocation.arguments[index]};
    Input input = only_input(single);
    if (std::error_code error; !input.is_standard_input() && fs::is_directory(input.path, error)) {
        usage_error("{} is a folder and {} is not; name two files or two folders", invocation.arguments[index],
                    invocation.arguments[1 - index]);
    }
    // Git names it so on every system, for a file that was added or deleted.
    input.is_absent = input.path == "/dev/null" || input.path == "nul" || input.path == "NUL";
    return input;
}

} // namespace

Inputs pair_inputs(const Invocation& invocation) {
    if (invocation.arguments.size() != 2) {
        usage_error("name the old mesh and the new one, or two folders");
    }
    if (std::ranges::count(invocation.arguments, "-") > 1) {
        usage_error("standard input can be read only once");
    }
    const auto is_folder = [](const std::string& argument) {
        std::error_code error;
        return argument != "-" && fs::is_directory(path_from_text(argument), error);
    };
    if (std::ranges::all_of(invocation.arguments, is_folder)) {
        return pair_folders(invocation);
    }
    Input newer = one_level(invocation, 1);
    newer.older = std::make_shared<Input>(one_level(invocation, 0));
    return {{std::move(newer)}};
}

} // namespace navcheck::tool
