#include "formats/omesh/shapes.hpp"
#include "base/refusal.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {
namespace {

using Profile = std::vector<Point>;

Point half_size(const ShapeValues& values) {
    return Point{values.size[0], values.size[1], values.size[2]} * 0.5;
}

void append_arc(Profile& profile, const Point& centre, double radius, double from, double to, int steps) {
    for (int step = 0; step <= steps; ++step) {
        profile.push_back(centre + direction(from + (to - from) * step / steps) * radius);
    }
}

void build_box(const ShapeValues& values, Surface& solid) {
    const Point h = half_size(values);
    solid.add_prism({{{-h.x, -h.y}, {h.x, -h.y}, {h.x, h.y}, {-h.x, h.y}}}, 2 * h.z);
}

/// A sphere whose eight parts are moved apart.
void build_rounded_box(const ShapeValues& values, Surface& solid) {
    const Point h = half_size(values);
    const double radius = std::min({values["radius"], h.x, h.y, h.z});
    if (radius == 0) {
        return build_box(values, solid);
    }
    const int steps = values.count("segments");
    const int per_part = steps + 1;
    const auto point = [&](int row, int column) {
        const int half = row / per_part;
        const int quarter = column / per_part % 4;
        const Point up = direction(90.0 * (half - 1) + 90.0 * (row % per_part) / steps);
        const Point around = direction(90.0 * quarter + 90.0 * (column % per_part) / steps);
        const Point core{(quarter == 0 || quarter == 3 ? 1 : -1) * (h.x - radius), (2 * half - 1) * (h.y - radius),
                         (quarter < 2 ? 1 : -1) * (h.z - radius)};
        return core + Point{up.x * around.x, up.y, up.x * around.y} * radius;
    };
    const int top = 2 * per_part - 1;
    solid.add_grid(top, 4 * per_part, point);
    if (radius < h.x && radius < h.z) {
        solid.add({point(0, 0), point(0, per_part), point(0, 2 * per_part), point(0, 3 * per_part)});
        solid.add({point(top, 3 * per_part), point(top, 2 * per_part), point(top, per_part), point(top, 0)});
    }
}

void build_plane(const ShapeValues& values, Surface& solid) {
    const int along_x = values.count("segments", 0);
    const int along_z = values.count("segments", 1);
    solid.add_grid(along_z, along_x, [&](int row, int column) {
        return Point{values.size[0] * (1.0 * column / along_x - 0.5), 0, values.size[1] * (1.0 * row / along_z - 0.5)};
    });
}

void build_wedge(const ShapeValues& values, Surface& solid) {
    const Point h = half_size(values);
    solid.add_prism({{{-h.x, -h.y}, {h.x, -h.y}, {h.x, h.y}}}, 2 * h.z);
}

void build_stairs(const ShapeValues& values, Surface& solid) {
    const Point h = half_size(values);
    const int steps = values.count("steps");
    const auto at = [&](int along, int up) {
        return Point{h.x * (2.0 * along / steps - 1), h.y * (2.0 * up / steps - 1)};
    };
    Profile side{at(0, 0), at(steps, 0)};
    for (int step = steps; step > 0; --step) {
        side.insert(side.end(), {at(step, step), at(step - 1, step)});
    }
    solid.add_prism({side}, 2 * h.z);
}

void build_sphere(const ShapeValues& values, Surface& solid) {
    Profile profile;
    append_arc(profile, {}, values["radius"], -90, 90, values.count("rings"));
    solid.add_lathe(profile, values.count("segments"));
}

void build_icosphere(const ShapeValues& values, Surface& solid) {
    using Face = std::array<Point, 3>;
    const auto on_sphere = [](const Point& at) { return at * (1 / length(at)); };
    // The icosahedron's corners are (0, ±1, ±phi) with the axes rotated; its faces come in two families.
    const auto rotated = [](const Face& face) {
        const auto shift = [](const Point& at) { return Point{at.z, at.x, at.y}; };
        return Face{shift(face[0]), shift(face[1]), shift(face[2])};
    };
    constexpr double phi = std::numbers::phi;
    std::vector<Face> faces;
    for (const double a : {-1.0, 1.0}) {
        for (const double b : {-1.0, 1.0}) {
            const Face across{{{0, -1, a * phi}, {0, 1, a * phi}, {b * phi, 0, a}}};
            faces.insert(faces.end(), {across, rotated(across), rotated(rotated(across))});
            for (const double c : {-1.0, 1.0}) {
                faces.push_back({{{0, b, c * phi}, {a * phi, 0, c}, {a, b * phi, 0}}});
            }
        }
    }
    for (Face& face : faces) {
        std::ranges::transform(face, face.begin(), on_sphere);
        if (dot(polygon_normal(face), face[0]) < 0) {
            std::swap(face[1], face[2]);
        }
    }
    for (int level = values.count("subdivisions"); level > 0; --level) {
        for (const auto& [a, b, c] : std::exchange(faces, {})) {
            const Point ab = on_sphere(a + b);
            const Point bc = on_sphere(b + c);
            const Point ca = on_sphere(c + a);
            faces.insert(faces.end(), {Face{a, ab, ca}, Face{ab, b, bc}, Face{ca, bc, c}, Face{ab, bc, ca}});
        }
    }
    const double radius = values["radius"];
    for (const auto& [a, b, c] : faces) {
        solid.add({a * radius, b * radius, c * radius});
    }
}

/// A cylinder, cone or tube.
void build_round_wall(const ShapeValues& values, Surface& solid, double top_radius, double inner) {
    const double h = values["height"] / 2;
    const Profile ring{{inner, -h}, {values["radius"], -h}, {top_radius, h}, {inner, h}, {inner, -h}};
    for (std::size_t side = 0; side < 4; ++side) {
        if (side % 2 == 1 || values["caps"] != 0) {
            solid.add_lathe(std::span{ring}.subspan(side, 2), values.count("segments"));
        }
    }
}

double inner_radius(const ShapeValues& values) {
    if (values["inner"] >= values["radius"]) {
        refuse(FailureKind::bad_value, "inner must be smaller than radius");
    }
    return values["inner"];
}

void build_capsule(const ShapeValues& values, Surface& solid) {
    Profile profile;
    append_arc(profile, {0, -values["height"] / 2}, values["radius"], -90, 0, values.count("rings"));
    append_arc(profile, {0, values["height"] / 2}, values["radius"], 0, 90, values.count("rings"));
    solid.add_lathe(profile, values.count("segments"));
}

void build_torus(const ShapeValues& values, Surface& solid) {
    Profile profile;
    append_arc(profile, {values["radius"], 0}, values["tube"], 0, 360, values.count("tubesegments"));
    solid.add_lathe(profile, values.count("segments"));
}

void build_disc(const ShapeValues& values, Surface& solid) {
    solid.add_lathe(Profile{{values["radius"], 0}, {inner_radius(values), 0}}, values.count("segments"));
}

void build_arch(const ShapeValues& values, Surface& solid) {
    const double inner = values["span"] / 2;
    const double outer = inner + values["thickness"];
    const double foot = -(values["legs"] + outer) / 2;
    const Point spring{0, foot + values["legs"]};
    Profile side{{outer, foot}};
    append_arc(side, spring, outer, 0, 180, values.count("segments"));
    side.insert(side.end(), {{-outer, foot}, {-inner, foot}});
    append_arc(side, spring, inner, 180, 0, values.count("segments"));
    side.push_back({inner, foot});
    solid.add_prism({side}, values["depth"]);
}

void build_extrusion(const ShapeValues& values, Surface& solid) {
    for (const Region2D& region : values.regions) {
        solid.add_prism(region, values["depth"]);
    }
}

void build_revolution(const ShapeValues& values, Surface& solid) {
    Profile profile = values.regions.front().outline;
    if (std::ranges::min(profile, {}, &Point::x).x < 0) {
        refuse(FailureKind::bad_value, "the shape has a negative x, which would be a negative radius");
    }
    profile.push_back(profile.front());
    solid.add_lathe(profile, values.count("segments"), values["sweep"]);
}

} // namespace

std::span<const Shape> omesh_shapes() {
    using enum ParameterKind;
    const Parameter radius{"radius"};
    const Parameter height{"height"};
    const Parameter caps{"caps", zero_or_one, 1};
    const Parameter segments{"segments", count, 24, 3};
    const Parameter fine_segments{"segments", count, 32, 3};
    static const std::vector<Shape> shapes{
        {"box", 3, {}, build_box},
        {"roundedbox", 3, {{"radius", extent_or_zero}, {"segments", count, 4, 1}}, build_rounded_box},
        {"plane", 2, {{"segments", count_pair, 1, 1}}, build_plane},
        {"wedge", 3, {}, build_wedge},
        {"stairs", 3, {{"steps", count, 8, 1}}, build_stairs},
        {"sphere", 0, {radius, segments, {"rings", count, 16, 2}}, build_sphere},
        {"icosphere", 0, {radius, {"subdivisions", count, 2, 0, 5}}, build_icosphere},
        {"cylinder",
         0,
         {radius, height, caps, segments},
         [](const ShapeValues& v, Surface& s) { build_round_wall(v, s, v["radius"], 0); }},
        {"cone",
         0,
         {radius, height, caps, segments},
         [](const ShapeValues& v, Surface& s) { build_round_wall(v, s, 0, 0); }},
        {"capsule", 0, {radius, {"height", extent_or_zero}, segments, {"rings", count, 8, 1}}, build_capsule},
        {"torus", 0, {radius, {"tube"}, fine_segments, {"tubesegments", count, 16, 3}}, build_torus},
        {"tube",
         0,
         {radius, {"inner"}, height, caps, segments},
         [](const ShapeValues& v, Surface& s) { build_round_wall(v, s, v["radius"], inner_radius(v)); }},
        {"disc", 0, {radius, {"inner", extent_or_zero, 0}, segments}, build_disc},
        {"arch",
         0,
         {{"span"}, {"legs", extent_or_zero}, {"thickness"}, {"depth"}, {"segments", count, 12, 3}},
         build_arch},
        {"extrude", 0, {{"shape", file}, {"depth"}, {"smoothsides", mark, 0}}, build_extrusion},
        {"revolve", 0, {{"shape", file}, {"sweep", sweep, 360}, fine_segments}, build_revolution},
    };
    return shapes;
}

} // namespace navcheck
