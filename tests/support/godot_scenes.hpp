#pragma once

#include <fmt/format.h>

#include <string>

namespace navcheck::test {

/// The properties of a level floor in metres, as one polygon.
inline std::string godot_floor(double x0, double z0, double x1, double z1, double y = 0) {
    return fmt::format("vertices = PackedVector3Array({0}, {4}, {1}, {2}, {4}, {1}, {2}, {4}, {3}, {0}, {4}, {3})\n"
                       "polygons = [PackedInt32Array(0, 1, 2, 3)]\n",
                       x0, z0, x1, z1, y);
}

inline std::string godot_resource(const std::string& properties, const std::string& type = "NavigationMesh") {
    return fmt::format("[gd_resource type=\"{}\" format=3]\n\n[resource]\n{}", type, properties);
}

/// A scene with a region for each mesh, named R0, R1 and so on, and then any other nodes.
inline std::string godot_scene(std::initializer_list<std::string> meshes, const std::string& nodes = "",
                               const std::string& externals = "") {
    std::string resources;
    std::string regions;
    int number = 0;
    for (const std::string& mesh : meshes) {
        resources += fmt::format("[sub_resource type=\"NavigationMesh\" id=\"m{}\"]\n{}\n", number, mesh);
        regions += fmt::format("[node name=\"R{0}\" type=\"NavigationRegion3D\" parent=\".\"]\nnavigation_mesh = "
                               "SubResource(\"m{0}\")\n\n",
                               number++);
    }
    return fmt::format("[gd_scene format=3]\n\n{}\n{}[node name=\"Level\" type=\"Node3D\"]\n\n{}{}", externals,
                       resources, regions, nodes);
}

} // namespace navcheck::test
