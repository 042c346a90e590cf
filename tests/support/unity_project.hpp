#pragma once

#include "support/tool.hpp"
#include "support/unity_files.hpp"

namespace navcheck::test {

/// A scratch folder that is a Unity project.
class UnityProject : public Workspace {
protected:
    UnityProject() {
        write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n");
        write("ProjectSettings/NavMeshAreas.asset", project_areas());
    }

    /// A file below Assets, with its .meta file.
    void add(int guid, const std::string& name, const std::string& content) const {
        write("Assets/" + name, content);
        write("Assets/" + name + ".meta", meta_of(guid));
    }
    void add_bake(int guid, const UnityBake& bake) const {
        add(guid, "Level/NavMesh-" + std::to_string(guid) + ".asset", bake.binary());
    }
    void save(const UnityScene& scene, const std::string& name = "Level") const {
        write("Assets/" + name + ".unity", scene.text);
    }

    /// Of the scene Level.
    [[nodiscard]] nlohmann::json report(const std::string& options = "") const {
        return nav("Assets/Level.unity --format json --max-findings 0 " + options).file();
    }
    [[nodiscard]] nlohmann::json routes(const std::string& options) const {
        return nav("route Assets/Level.unity --format json " + options).json().at("routes");
    }
    [[nodiscard]] std::string status(const std::string& options) const { return routes(options).at(0).at("status"); }
    /// The one finding of a rule.
    [[nodiscard]] nlohmann::json finding(const std::string& rule, const std::string& options = "") const {
        const nlohmann::json found = report("--select " + rule + " " + options).at("findings");
        EXPECT_EQ(found.size(), 1) << found;
        return found.at(0);
    }
};

/// The number of the line on which some text starts.
inline long line_of(const std::string& text, const std::string& part) {
    return 1 + std::count(text.begin(), text.begin() + static_cast<long>(text.find(part)), '\n');
}

inline void expect_at(const nlohmann::json& at, const Point& wanted, double within = 0.011) {
    EXPECT_LE(std::hypot(at.at(0).get<double>() - wanted.x, at.at(1).get<double>() - wanted.y,
                         at.at(2).get<double>() - wanted.z),
              within)
        << at;
}

} // namespace navcheck::test
