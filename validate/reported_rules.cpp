// The rules that have no check of their own. An import, a route or a comparison reports their faults as it finds them.

#include "validate/rule_kit.hpp"

namespace navcheck {

namespace {

/// Two rooms with a door between them that is 30 wide.
std::string example_with_a_door() {
    return example_xml({{0, -100}, {0, 100}, {200, 15}, {200, -15}, {380, 100}, {380, -100}},
                       {{0, 1, 2},
                        {0, 2, 3, R"(edge0Connection="0")"},
                        {3, 2, 4, R"(edge0Connection="1")"},
                        {3, 4, 5, R"(edge0Connection="2")"}});
}

} // namespace

Rule rules::unmatched_surface() {
    return {.name = "unmatched-surface",

            .summary = "A `--surface` names no material of the level.",
            .explanation = "The faces that it was meant for have some other surface type. ",
            .remedy = "Spell the name as `navcheck info` lists it."};
}

Rule rules::link_unattached() {
    return {.name = "link-unattached",
            .summary = "An off-mesh connection is dead.",
            .explanation =
                "An end of a Detour connection or a Godot link has no polygon within its radius or, for Detour, lies "
                "more than one tile from the start. In Godot it is dead too if its nearest polygon is in a disabled "
                "region. The engine says nothing, and no path uses it. Neither do navcheck's "
                "routes. For Unity, an end needs ground of the link's agent type within the bake's radius sideways and "
                "its climb in height, which is a guess. In glTF and FBX, a `NavLink` or `NavDrop` has an end with no "
                "ground near it, or not just one "
                "child.",
            .remedy = "Move the end onto the mesh, or raise the radius."};
}

Rule rules::unbaked() {
    return {.name = "unbaked",
            .severity = Severity::note,
            .summary = "A region or a surface of a scene has no polygons.",
            .explanation = "It has no mesh, or one that has not been baked, as when a script bakes it during play. So "
                           "nothing of it was checked, and a route over it fails. The summary counts these regions. "
                           "`--fail-on unbaked` makes them fatal.",
            .remedy = "Bake the region in the editor and save the scene. If a script bakes it, save the mesh that it "
                      "makes with ResourceSaver, and check that."};
}

Rule rules::unread_object() {
    return {.name = "unread-object",
            .summary = "A part of a Unity scene was not read or not checked.",
            .explanation =
                "It is a prefab that is missing, binary or only in the package cache; a navigation component on an "
                "object inside a model; or a surface that is turned more than 30 degrees from the largest. Islands "
                "and routes are worked out without it.",
            .remedy = "Do what the message says. If the part has no bearing on navigation, accept it in a baseline."};
}

Rule rules::left_behind() {
    return {.name = "left-behind",
            .severity = Severity::note,
            .summary = "The output cannot hold something that changes no route.",
            .explanation =
                "`convert` and `fix` report here all that the input has and the written file has not, such as "
                "markers in OBJ or heights for Polyanya. With `--fail-on left-behind`, nothing is written then.",
            .remedy = "Write a format that holds it. `--drop-markers` says that the markers are not wanted."};
}

Rule rules::generation_mismatch() {
    return {.name = "generation-mismatch",
            .severity = Severity::note,
            .summary = "Generated ground differs from the level.",
            .explanation =
                "After `--generate`, the mesh is compared with the level's floor at every eighth sample. Here it has "
                "no ground, or ground more than a cell too high or low; or it lacks a connection that the level has; "
                "or it is connected over a step that is too high.",
            .remedy = "Look at the place with `navcheck view`, and try another `--cell-size`. It is a fault in "
                      "navcheck: please report it."};
}

Rule rules::off_mesh() {
    return {.name = "off-mesh",
            .summary = "An end of a route is off the mesh.",
            .explanation = "No ground is within `--reach` of the place, or its name matches no marker in the file. It "
                           "always fails the run, and no baseline accepts it.",
            .remedy = "Put back the floor under the place, move the marker, or mend the name.",
            .example = example_with_a_door(),
            .example_options = "--start 50,0 --goal 520,0"};
}

Rule rules::route_blocked() {
    return {.name = "route-blocked",
            .summary = "A required route is cut off, too narrow or too far.",
            .explanation = "No way leads from the start to the goal, or none that is wide enough for an agent of the "
                           "route's radius, or the engine gives up before it finds one. It is placed at what bars it, "
                           "at the gap, or at the narrowest place of the widest way. It "
                           "always fails the run, and no baseline accepts it.",
            .remedy = "Close the gap, widen the passage, or change the setting that the message names. `navcheck view` "
                      "draws the place.",
            .example = example_with_a_door(),
            .example_options = "--start 50,0 --goal 330,0 --radius 20"};
}

Rule rules::route_too_long() {
    return {.name = "route-too-long",
            .summary = "A required route is longer than it may be.",
            .explanation = "The shortest way for the route's agent is longer than the `max-length` of its `[[route]]` "
                           "in `navcheck.toml`. It always fails the run, and no baseline accepts it.",
            .remedy = "Look for the shorter way that was closed, with `navcheck view`, or raise `max-length`."};
}

Rule rules::route_open() {
    return {.name = "route-open",
            .summary = "A way that must not exist is open.",
            .explanation = "A `[[route]]` in `navcheck.toml` says `blocked = true`, and its agent gets from the start "
                           "to the goal. It always fails the run, and no baseline accepts it.",
            .remedy = "Close the shortcut, which `navcheck view` draws."};
}

Rule rules::narrow_passage() {
    return {.name = "narrow-passage",
            .summary = "A passage keeps the agent out of a place.",
            .explanation = "It runs only with `--radius`. A place has room for that agent, and a point could reach it "
                           "from the main island or `--start`, but every way there is narrower than the agent. It is "
                           "placed at the passage that needs the least widening, with its width and the area behind "
                           "it. An agent that fits nowhere at all is reported too.",
            .remedy = "Widen the passage, or accept it in a baseline if this agent is not meant to go there.",
            .example = example_with_a_door(),
            .example_options = "--radius 20"};
}

Rule rules::no_floor() {
    return {.name = "no-floor",
            .summary = "The mesh floats where the level has no floor.",
            .explanation = "It runs only with `--level`. No face of the level that can be walked on lies within "
                           "`--max-step` of this patch of the mesh, so characters would walk on air. It fails the run, "
                           "unless a baseline accepts it.",
            .remedy = "Bake the mesh again. If all of it is reported, check `--scale`, `--up` and `--offset`."};
}

Rule rules::obstructed() {
    return {.name = "obstructed",
            .summary = "The mesh runs through a part of the level.",
            .explanation = "It runs only with `--level`. Over this patch of the mesh, the level is in the way between "
                           "`--max-step` and `--agent-height`. The finding names one face that is. It fails the run, "
                           "unless a baseline accepts it.",
            .remedy = "Bake the mesh again. Leave out doors and other things that move with `--skip-object`."};
}

Rule rules::missed_floor() {
    return {
        .name = "missed-floor",
        .summary = "The mesh leaves out floor that the level has.",
        .explanation = "It runs only with `--level`. An agent of `--agent-radius` could walk from the mesh onto this "
                       "patch of the level. Floor that it could not reach, such as a roof, is not reported.",
        .remedy = "Bake the mesh again, or give the `--agent-radius` that it was made for. Accept floor that is left "
                  "out on purpose in a baseline."};
}

Rule rules::route_lost() {
    return {.name = "route-lost",
            .summary = "Ground is cut off that was joined before.",
            .explanation =
                "It runs only in `navcheck diff`. Both meshes have this ground. In the old one an agent of "
                "`--radius` could get from the larger rest to it, or back, and in the new one it cannot. It is "
                "placed where the way used to cross. A change of layers counts, and so does a required route that held "
                "in the old mesh and is broken in the new.",
            .remedy = "Look there for what was deleted, moved or narrowed."};
}

Rule rules::route_gained() {
    return {.name = "route-gained",
            .summary = "Ground is joined that was cut off before.",
            .explanation =
                "It runs only in `navcheck diff`. Both meshes have this ground. In the new one an agent of "
                "`--radius` can get from the larger rest to it, or back, and in the old one it could not. It "
                "is placed where the way now crosses.",
            .remedy = "If characters are not meant to go there, close the way again."};
}

Rule rules::route_longer() {
    return {.name = "route-longer",
            .summary = "A way has become much longer.",
            .explanation =
                "It runs only in `navcheck diff`. A way between two places that both meshes have is now at least twice "
                "as long, and longer by 10 m, or 500 pixels in 2D. Or a required route has grown by more than a tenth. "
                "It is placed where the old way was shut, and has the area of the ground that was lost there.",
            .remedy = "Look for the shorter way that was closed."};
}

Rule rules::link_lost() {
    return {.name = "link-lost",
            .summary = "A link is gone.",
            .explanation = "It runs only in `navcheck diff`. The agent could take this link in the old mesh. The new "
                           "one has none that it can take between the same two places, in that direction.",
            .remedy =
                "Look for a link that was deleted, moved, put on another layer, or left without ground under an end."};
}

Rule rules::link_gained() {
    return {.name = "link-gained",
            .severity = Severity::note,
            .summary = "A link is new.",
            .explanation = "It runs only in `navcheck diff`. The agent can take this link in the new mesh, and the old "
                           "one had none between the same two places, in that direction.",
            .remedy = "If characters are not meant to take it, remove it or put it on another layer."};
}

Rule rules::ground_lost() {
    return {.name = "ground-lost",
            .severity = Severity::note,
            .summary = "Ground is gone.",
            .explanation =
                "It runs only in `navcheck diff`. The old mesh covers this patch, and the new one has nothing "
                "within `--max-step` of it in height. Strips narrower than `--tolerance` along ground that both have "
                "are ignored. Its line "
                "is that of the new mesh's nearest wall.",
            .remedy = "If no edit explains it, check what was baked or exported."};
}

Rule rules::ground_gained() {
    return {.name = "ground-gained",
            .severity = Severity::note,
            .summary = "Ground is new.",
            .explanation =
                "It runs only in `navcheck diff`. The new mesh covers this patch, and the old one has nothing "
                "within `--max-step` of it in height. Strips narrower than `--tolerance` along ground that both have "
                "are ignored.",
            .remedy = "If no edit explains it, look for something that has dropped out of the bake, such as a wall."};
}

Rule rules::surface_changed() {
    return {.name = "surface-changed",
            .severity = Severity::note,
            .summary = "Ground has another surface type.",
            .explanation =
                "It runs only in `navcheck diff`. Both meshes have this patch, with different surface types. "
                "No type counts as 0. Between two level exports, materials that were numbered by their order "
                "are matched by name.",
            .remedy = "If no edit explains it, check the materials, and `--surface`."};
}

Rule rules::incomplete() {
    return {
        .name = "incomplete",
        .summary = "A rule stopped at its limit of work.",
        .explanation = "The search for overlaps, the one for the three join rules and the one for the gaps of islands "
                       "may each take `--max-work` "
                       "steps (500) for every face, and as many again as for 20,000 faces. Thousands of unconnected "
                       "edges that cross in one place can use that up. What was not looked at may hold anything, so "
                       "this fails the run, and neither "
                       "`--ignore` nor a baseline takes it away. Errors are always checked in full.",
        .remedy = "Mend what was reported and check again, raise `--max-work`, or `--ignore` the rule that stopped."};
}

} // namespace navcheck
