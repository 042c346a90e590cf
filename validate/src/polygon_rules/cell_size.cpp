#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_cell_size(RuleContext& context) {
    report_all(context, polygons_of(context).fine_cells);
}

} // namespace

Rule rules::cell_size() {
    return {.name = "cell-size",
            .summary = "A Godot mesh was baked on finer cells than the project's map has.",
            .explanation =
                "Its details can then be smaller than the grid on which Godot joins edges. Godot warns of it only when "
                "a mesh is assigned while the game runs. It is checked where a `project.godot` is found.",
            .remedy = "Give the mesh and `navigation/3d/default_cell_size` and `default_cell_height` the same values "
                      "(`2d` for a polygon), and bake again.",
            .check = check_cell_size};
}

} // namespace navcheck
