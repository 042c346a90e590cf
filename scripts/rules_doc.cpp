// Prints docs/rules.md from the rule table, and writes the examples that get a picture into the folder it is given.

#include <navcheck/validate.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace {

using navcheck::Rule;

constexpr std::string_view introduction =
    R"(<!-- Written by scripts/update-rules-doc from the rule table. Do not edit. -->
# Rules

An **error** is a rule of PathEngine's ground meshes, as its public manual states it. A **warning** or a **note** is
about a mesh that should load, but is probably not what was meant. [Its page](pathengine.md#what-is-not-known) says what
is not known about the engine. The rules from `polygon-index` on judge the polygons of [other engines](reference/formats.md#other-engines-polygons), and only those.

Vertices, faces and the three edges of a face are numbered from 0 in file order. Edge N runs from corner N to the next
corner. Seen from above, x points right and y up the page; z is height. [Terms](terms.md) defines the other words.
)";

constexpr std::string_view shared_notes = R"(
## One cause, one finding

Every fault is reported in one run. Only these are held back, because they follow from another:

| held back | when |
|---|---|
| connections from or to a face | it is *broken*: it names a missing vertex, or one vertex twice |
| a face's area and winding | a corner is out of range or has a height that is not finite |
| `connection-mismatch` | both faces run the edge the same way, and just one of them is reversed |
| `multiple-fans` | the vertex is a corner of a broken face, or an end of an edge that has a bad connection or one with a broken face, whichever side declares it |

The last two apply only while the rule for the cause is on.

## What the geometric warnings have in common

The *gap* is `--gap`, 2 units by default. Two points are *level* when their heights differ by no more than the gap, or
than `--max-step` if that is larger. These rules pass over faces that have errors, and still judge the rest.

The three *join* rules (`unconnected-edge`, `near-miss`, `t-junction`) pass over two edges with ground between them, as
on a spike or a strip narrower than the gap, and over consecutive edges of a boundary if either is shorter than four
times the gap. So a slit or a T-junction in the middle of a floor is reported. An edge that has an exact partner is an
`unconnected-edge` and nothing else.

## Hints

When one cause explains a whole mesh, a hint names it once. The text report puts it first, and folds the findings that
it explains.

| hint | given when |
|---|---|
| `all-reversed` | several faces point down and none up |
| `one-based-indices` | the indices run from 1 to the number of vertices |
| `no-connections` | faces share edges, but the file declares no connection |
| `start-off-mesh` | no face lies over or under a `--start` that is numbers and has no goal |
| `wrong-up-axis` | at least 60% of the faces, and 70% of their area, point the same way along y |
| `solid-geometry` | a tenth of the faces are walls and the ceilings have a tenth of the floors' area, or a quarter of the faces are upright, over 100 units tall and not between two floors. Faces that are only reversed are no ceilings |

## Files that cannot be checked

Their status is `unreadable`, with one error that cannot be turned off: `io`, `syntax`, `structure`, `bad-value`,
`unsupported` or `limit`.
)";

std::string severity_text(const Rule& rule) {
    return fmt::format("{}{}", to_string(rule.severity), rule.on_by_default ? "" : ", off by default");
}

/// Faults of spelling and of numbering look like any sound mesh.
bool has_picture(const Rule& rule) {
    constexpr std::array<std::string_view, 10> without{
        "empty-mesh",        "coordinate-range", "height-not-finite", "vertex-index",    "connection-target",
        "unknown-attribute", "number-spelling",  "connection-order",  "engine-spelling", "broken-reference"};
    return !rule.example.empty() && std::ranges::find(without, rule.name) == without.end();
}

void print_rule(const Rule& rule) {
    fmt::print("\n## {}\n\n{} ({})\n\n{}\n\n**Remedy.** {}\n", rule.name, rule.summary, severity_text(rule),
               rule.explanation, rule.remedy);
    if (has_picture(rule)) {
        fmt::print("\n<img src=\"rules/{0}.svg\" width=\"480\" alt=\"The example of {0}, from above\">\n", rule.name);
    }
    if (!rule.example.empty()) {
        const std::string options =
            rule.example_options.empty() ? "" : fmt::format(", with <code>{}</code>", rule.example_options);
        fmt::print("\n<details><summary>Example{}</summary>\n\n```xml\n{}```\n\n</details>\n", options, rule.example);
    }
}

} // namespace

int main(int argc, char** argv) {
    for (const Rule& rule : navcheck::built_in_rules()) {
        if (argc > 1 && has_picture(rule)) {
            std::ofstream{fmt::format("{}/{}.xml", argv[1], rule.name)} << rule.example;
            std::ofstream{fmt::format("{}/{}.options", argv[1], rule.name)} << rule.example_options << '\n';
        }
    }
    const std::span<const Rule> rules = navcheck::built_in_rules();
    fmt::print("{}\n| rule | severity | |\n|---|---|---|\n", introduction);
    for (const Rule& rule : rules) {
        fmt::print("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, severity_text(rule), rule.summary);
    }
    fmt::print("{}", shared_notes);
    for (const Rule& rule : rules) {
        print_rule(rule);
    }
}
