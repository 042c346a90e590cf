#include "courses.hpp"

#include "base/say.hpp"
#include "geometry/vectors.hpp"

#include <navcheck/import.hpp>
#include <navcheck/load.hpp>
#include <navcheck/pathfinder.hpp>

#include <fmt/format.h>

namespace navcheck::fuzz {
namespace {

constexpr double yard_height = -1500;
constexpr double platform_width = 400;
enum Material : std::int32_t { stone, water };

class CourseBuilder {
public:
    explicit CourseBuilder(const Pick& pick)
        : pick_(pick), angle_(pick(0, 2) == 0 ? pick(0, 7) * std::numbers::pi / 4 : pick(0, 250) / 40.0),
          shift_{pick(-100, 100) * 25.0, pick(-100, 100) * 25.0} {
        course_.options = {.placement = {UpAxis::z, 1},
                           .surfaces = {{"0", stone}, {"1", water}},
                           .ground = GroundFrom::generation,
                           .agent = {.max_step = static_cast<double>(pick(20, 60))}};
    }

    Course build(int legs) {
        for (int leg = 0; leg < legs; ++leg) {
            const Point from = add_platform();
            add_crossing();
            course_.legs.back().from = from;
            course_.legs.back().to = placed({x_ + 150, 200, z_});
        }
        add_platform();
        add({{-300, -200, yard_height},
             {x_ + 300, -200, yard_height},
             {x_ + 300, 600, yard_height},
             {-300, 600, yard_height}});
        return std::move(course_);
    }

private:
    [[nodiscard]] Point placed(const Point& at) const {
        return shift_ + Point{at.x * std::cos(angle_) - at.y * std::sin(angle_),
                              at.x * std::sin(angle_) + at.y * std::cos(angle_), at.z};
    }

    void add(const std::vector<Point>& corners, Material material = stone) {
        Polygons& polygons = course_.polygons;
        for (const Point& corner : corners) {
            polygons.indices.push_back(static_cast<std::uint32_t>(polygons.positions.size()));
            polygons.positions.push_back(placed(corner));
        }
        polygons.sizes.push_back(static_cast<std::uint32_t>(corners.size()));
        polygons.materials.push_back(material);
    }

    /// Its top goes from `low.z` up or down to `high.z` along x.
    void add_block(const Point& low, const Point& high, double bottom) {
        const std::vector<Point> top{low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z}};
        const auto under = [&](std::size_t k) { return Point{top[k].x, top[k].y, bottom}; };
        add(top);
        add({under(3), under(2), under(1), under(0)});
        for (std::size_t k = 0; k < 4; ++k) {
            add({under(k), under((k + 1) % 4), top[(k + 1) % 4], top[k]});
        }
    }

    void sample(const Point& at, Material type = stone, bool is_floor = true) {
        course_.samples.push_back({placed(at), type, is_floor});
    }

    Point add_platform() {
        const double length = 300 + pick_(0, 200);
        add_block({x_, 0, z_}, {x_ + length, platform_width, z_}, yard_height);
        const bool has_water = pick_(0, 2) == 0;
        const double depth = pick_(0, 1) * 2;
        if (has_water) {
            add({{x_ + 60, 60, z_ + depth},
                 {x_ + 140, 60, z_ + depth},
                 {x_ + 140, 140, z_ + depth},
                 {x_ + 60, 140, z_ + depth}},
                water);
        }
        sample({x_ + 100, 100, z_ + (has_water ? depth : 0)}, has_water ? water : stone);
        sample({x_ + 21, 200.0 + pick_(0, 150), z_});
        sample({x_ + length - 21, 25.0 + pick_(0, 100), z_});
        sample({x_ + 50 + pick_(0, 200), platform_width - 10, z_});
        sample({x_ + 50 + pick_(0, 200), -21, yard_height});
        sample({x_ + 50 + pick_(0, 200), 10.0 + pick_(0, 200), yard_height}, stone, false);
        x_ += length;
        return placed({x_ - 150, 200, z_});
    }

    void add_crossing() {
        const double step = course_.options.agent.step_or_default();
        const double sense = z_ > 100 ? -1 : z_ < -100 ? 1 : pick_(0, 1) * 2 - 1;
        const double width = 50 + pick_(0, 150);
        const auto leg = [&](const char* kind, double its_width) { course_.legs.push_back({kind, {}, {}, its_width}); };
        switch (pick_(0, 7)) {
        case 0:
            leg("step", platform_width);
            z_ += sense * std::max(0.0, step - 3.1 - pick_(0, 1) * pick_(0, 50));
            break;
        case 1:
            leg("ledge", 0);
            z_ += sense * (step + 3.1 + pick_(0, 1) * pick_(0, 200));
            break;
        case 2:
            leg("crack", platform_width);
            x_ += pick_(1, 9);
            z_ += sense * pick_(0, 1) * 15;
            break;
        case 3:
            leg("door", pick_(0, 2) == 0 ? 0 : width);
            add_wall(course_.legs.back().width);
            break;
        case 4:
            leg("stairs", width);
            add_stairs(width, sense * pick_(10, static_cast<int>(step) - 4));
            break;
        case 5:
            leg("ramp", width);
            add_slope(width, 100 + pick_(0, 200), sense * pick_(5, 96) / 100, yard_height);
            break;
        case 6:
            leg("slanting step", platform_width);
            add_block({x_, 0, z_}, {x_ + (step - 4) * 0.1 * 7, platform_width, z_ + sense * (step - 4)}, yard_height);
            x_ += (step - 4) * 0.1 * 7;
            z_ += sense * (step - 4);
            break;
        default:
            leg("bridge", width);
            sample({x_ + 60, 200, yard_height});
            add_slope(width, 120 + pick_(0, 200), 0, z_ - 20);
        }
    }

    /// Across the platform that follows, a little way in. It may have no thickness.
    void add_wall(double door) {
        const double thickness = std::array{0, 3, 12}[static_cast<std::size_t>(pick_(0, 2))];
        const double post = 60 + pick_(0, 100);
        for (const auto& [south, north] : {std::pair{-30.0, post}, std::pair{post + door, platform_width + 30}}) {
            const double x = x_ - thickness / 2;
            if (thickness == 0) {
                add({{x, south, z_}, {x, north, z_}, {x, north, z_ + 250}, {x, south, z_ + 250}});
            } else {
                add_block({x, south, z_ + 250}, {x + thickness, north, z_ + 250}, z_);
            }
        }
    }

    void add_stairs(double width, double riser) {
        const double tread = pick_(15, 45);
        for (int count = pick_(2, 6); count > 0; --count) {
            z_ += riser;
            add_block({x_, 150, z_}, {x_ + tread, 150 + width, z_}, yard_height);
            x_ += tread;
        }
        z_ += riser;
    }

    void add_slope(double width, double length, double gradient, double bottom) {
        add_block({x_, 150, z_}, {x_ + length, 150 + width, z_ + length * gradient}, bottom);
        for (const double into : {21.0, length / 2, length - 21}) {
            sample({x_ + into, 161.0 + pick_(0, static_cast<int>(width) - 22), z_ + into * gradient});
        }
        x_ += length;
        z_ += length * gradient;
    }

    const Pick& pick_;
    double angle_;
    Point shift_;
    Course course_;
    double x_ = 0;
    double z_ = 0;
};

std::string broken_sample(const GroundIndex& ground, const Course::Sample& sample) {
    const std::optional<GroundPoint> found = ground.ground_at(sample.at);
    const double miss = found ? std::abs(found->at.z - sample.at.z) : 1e9;
    if (!sample.is_floor) {
        return miss < 100 ? "no floor is inside a solid: " + point_text(sample.at) : "";
    }
    if (miss > 3) {
        return fmt::format("heights are the source's: {} off at {}", miss, point_text(sample.at));
    }
    return ground.mesh().attribute(found->face, FaceAttribute::surface_type) != sample.type
               ? "the top surface gives the type: " + point_text(sample.at)
               : "";
}

} // namespace

Course make_course(const Pick& pick, int legs) {
    return CourseBuilder{pick}.build(legs);
}

std::string broken_generation_promise(const Course& course) {
    const Result<Document> document = import_polygons(course.polygons, course.options);
    if (!document) {
        return "it is generated: " + document.failure().message;
    }
    const Loaded loaded = load(*document, {.max_step = course.options.agent.step_or_default(),
                                           .max_slope = course.options.agent.slope_or_default()});
    for (const Finding& finding : loaded.report().findings) {
        // A course need not have both of its materials.
        if (finding.rule != "island" && finding.rule != "unmatched-surface") {
            return fmt::format("there is no {}: {} at {}", finding.rule, finding.message,
                               point_text(finding.position.value_or(Point{})));
        }
    }
    double steep_area = 0;
    for (const FaceId face : loaded.mesh().face_ids()) {
        const Triangle corners = loaded.mesh().triangle(face);
        steep_area += slope_degrees(normal_of(corners)) > course.options.agent.slope_or_default() + 3
                          ? area_from_above(corners)
                          : 0;
    }
    if (steep_area > 3 * course.options.cell_size_or_default() * course.options.cell_size_or_default()) {
        return fmt::format("only slivers are too steep: an area of {} is", steep_area);
    }
    const GroundIndex ground{loaded.mesh()};
    for (const Course::Sample& sample : course.samples) {
        if (std::string broken = broken_sample(ground, sample); !broken.empty()) {
            return broken;
        }
    }
    Pathfinder finder{RouteIndex{loaded.mesh()}};
    for (const Course::Leg& leg : course.legs) {
        const Agent agent{std::clamp(leg.width / 2 - course.options.cell_size_or_default(), 0.0, 140.0)};
        const RouteStatus status =
            finder.find_route(*ground.ground_at(leg.from), *ground.ground_at(leg.to), agent).status;
        if (status != (leg.width > 0 ? RouteStatus::open : RouteStatus::blocked)) {
            return fmt::format("routes are the level's, at a {}: {} wide is {} from {}", leg.kind, leg.width,
                               to_string(status), point_text(leg.from));
        }
    }
    return "";
}

} // namespace navcheck::fuzz
