#include "support/tool.hpp"

#include <set>

namespace navcheck::test {

/// The flags, rules and JSON fields of released.txt. The CMakeLists.txt beside it holds the build to the rest.
class Promises : public Workspace {
protected:
    /// The words of each line of one kind, after the first.
    static std::vector<Names> released(const std::string& kind) {
        std::vector<Names> found;
        std::istringstream lines{read_file(NAVCHECK_ROOT "/tests/promises/released.txt")};
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(kind + " ")) {
                found.push_back(split_arguments(line.substr(kind.size())));
            }
        }
        EXPECT_FALSE(found.empty());
        return found;
    }

    /// Adds the names of all fields, as "report.files.path".
    static void add_fields(const std::string& root, const nlohmann::json& report, std::set<std::string>& fields) {
        for (std::vector left{std::pair{root, &report}}; !left.empty();) {
            const auto [path, value] = left.back();
            left.pop_back();
            fields.insert(path);
            for (auto part = value->begin(); value->is_structured() && part != value->end(); ++part) {
                left.emplace_back(value->is_object() ? path + "." + part.key() : path, &*part);
            }
        }
    }
};

TEST_F(Promises, EveryReleasedFlagIsStillOffered) {
    for (const Names& words : released("flags")) {
        const std::string help = nav(words[0] + " --help").out;
        for (const std::string& flag : std::span{words}.subspan(1)) {
            EXPECT_THAT(help, testing::AnyOf(HasSubstr(flag + " "), HasSubstr(flag + ","))) << words[0] << ' ' << flag;
        }
    }
}

TEST_F(Promises, EveryReleasedRuleKeepsItsNameAndSeverity) {
    for (const Names& words : released("rule")) {
        EXPECT_THAT(nav("explain " + words[0]).out, testing::StartsWith(words[0] + " (" + words[1]));
    }
}

TEST_F(Promises, EveryReleasedJsonFieldIsStillGiven) {
    std::set<std::string> fields;
    for (const std::string arguments :
         {"check levels ../promises/parts.mesh.lua", "fix levels --dry-run --join",
          "convert levels/faulty.xml -o never.tok", "info levels/old/rooms.obj", "info ../../examples/bank.gltf",
          "check ../../examples/ledge.tscn",
          "route ../../examples/bank.gltf --start Spawn --goal Obj_Vault --radius 40",
          "route ../../examples/bank.gltf --start Spawn --goal Obj_Vault --radius 400",
          "diff ../../examples/depot.omesh ../../examples/depot-edited.omesh --generate"}) {
        const Ran ran = nav(arguments + " --no-config --format json", "../empty", NAVCHECK_ROOT "/tests/golden");
        add_fields(arguments.starts_with("info") ? "info" : "report", ran.json(), fields);
    }
    for (const Names& words : released("json")) {
        EXPECT_TRUE(fields.contains(words[0])) << words[0];
    }
}

} // namespace navcheck::test
