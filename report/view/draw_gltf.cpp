#include "navmesh/placement.hpp"
#include "report/reporter.hpp"
#include "report/units_text.hpp"
#include "report/view/scene.hpp"
#include "routes/route_text.hpp"

#include <algorithm>
#include <set>

#if defined(NAVCHECK_WITH_IMPORTERS)
#include "formats/gltf/gltf_builder.hpp"

namespace navcheck {
namespace {

class GltfPicture {
public:
    explicit GltfPicture(const Outcome& outcome)
        : scene_(outcome), units_(outcome.units), placement_(units_.placement) {
        // An editor turns every glTF from y up, and leaves alone another file that has z up.
        placement_.up = scene_.document.format == Format::gltf ? placement_.up : UpAxis::y;
    }

    GltfBuilder draw() {
        std::map<std::pair<Severity, std::string>, std::set<FaceId>> faces;
        for (const Finding& finding : scene_.report.findings) {
            add_marker(finding);
            if (!finding.ground.empty()) {
                add_ground(finding);
                continue;
            }
            std::set<FaceId>& of_rule = faces[{finding.severity, finding.rule}];
            of_rule.insert(finding.subject.face);
            std::ranges::for_each(finding.related, [&](const Subject& other) { of_rule.insert(other.face); });
        }
        for (const auto& [kind, of_rule] : faces) {
            add_faces(kind.second, kind.first, of_rule);
        }
        std::ranges::for_each(scene_.routes, [&](const RouteAnswer& route) { add_route(route); });
        return std::move(file_);
    }

private:
    /// Unity negates x when it imports glTF.
    [[nodiscard]] Point placed(const Point& at) const {
        const Point known = to_known_units(placement_, at);
        return placement_.world ? Point{-known.x, known.y, known.z} : known;
    }

    std::size_t material_of(Severity severity) {
        constexpr std::array<std::array<double, 4>, 3> colours{
            {{1, 0.02, 0.02, 0.8}, {1, 0.45, 0, 0.8}, {0.05, 0.3, 1, 0.8}}};
        if (!materials_.contains(severity)) {
            materials_[severity] = file_.add_material(
                {fmt::format("navcheck {}", to_string(severity)), colours[static_cast<std::size_t>(severity)]});
        }
        return materials_[severity];
    }

    /// A pyramid that stands on its point.
    std::size_t pin_of(Severity severity) {
        if (!pins_.contains(severity)) {
            std::array<Point, 5> corners{{{0, 0, 0}, {-10, -10, 50}, {10, -10, 50}, {10, 10, 50}, {-10, 10, 50}}};
            std::ranges::for_each(corners, [&](Point& at) { at = placed(at) - placed({}); });
            constexpr std::array<std::uint32_t, 18> sides{0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4, 1, 2, 3, 1, 3, 4};
            pins_[severity] = file_.add_mesh(
                fmt::format("navcheck {} marker", to_string(severity)),
                std::array{GltfBuilder::Primitive{file_.add_positions(corners), sides, material_of(severity)}});
        }
        return pins_[severity];
    }

    /// A finding about the whole file is a node with nothing to show.
    void add_marker(const Finding& finding) {
        file_.add_node({fmt::format("{} {} {:03}", to_string(finding.severity), finding.rule, ++numbers_[finding.rule]),
                        finding.position ? std::optional{pin_of(finding.severity)} : std::nullopt,
                        finding.position ? placed(*finding.position) : Point{},
                        {{"message", std::string{finding.message}}, {"where", context_text(finding, units_)}}});
    }

    void add_triangles(const std::string& name, std::size_t material, std::span<const Point> corners) {
        std::vector<Point> positions;
        std::vector<std::uint32_t> numbers;
        for (const Point& at : corners) {
            numbers.push_back(static_cast<std::uint32_t>(positions.size()));
            // Faces in the level's own plane would flicker.
            positions.push_back(placed(at + Point{0, 0, 0.5}));
        }
        file_.add_node({name, file_.add_mesh(name, std::array{GltfBuilder::Primitive{file_.add_positions(positions),
                                                                                     numbers, material}})});
    }

    void add_faces(const std::string& rule, Severity severity, const std::set<FaceId>& faces) {
        std::vector<Point> corners;
        for (const FaceId face : faces) {
            const std::vector<Vertex> outline = scene_.outline(face);
            if (outline.size() == 3 &&
                std::ranges::all_of(outline, [](const Vertex& at) { return std::isfinite(at.z); })) {
                corners.insert(corners.end(), {to_point(outline[0]), to_point(outline[2]), to_point(outline[1])});
            }
        }
        if (!corners.empty()) {
            add_triangles("faces of " + rule, material_of(severity), corners);
        }
    }

    void add_ground(const Finding& finding) {
        if (!ground_materials_.contains(finding.rule)) {
            const unsigned long rgb = std::stoul(std::string{ground_style(finding.rule).colour.substr(1)}, nullptr, 16);
            // glTF's colours are linear.
            const auto channel = [&](unsigned shift) {
                return std::round(1000 * std::pow(static_cast<double>((rgb >> shift) & 0xffU) / 255, 2.2)) / 1000;
            };
            ground_materials_[finding.rule] =
                file_.add_material({"navcheck " + finding.rule, std::array{channel(16), channel(8), channel(0), 0.8}});
        }
        std::vector<Point> corners;
        for (const std::vector<Point>& polygon : finding.ground) {
            for (std::size_t k = 2; k < polygon.size(); ++k) {
                corners.insert(corners.end(), {polygon[0], polygon[k], polygon[k - 1]});
            }
        }
        add_triangles(fmt::format("ground of {} {:03}", finding.rule, numbers_[finding.rule]),
                      ground_materials_[finding.rule], corners);
    }

    /// As a ribbon from turn to turn.
    void add_route(const RouteAnswer& route) {
        std::vector<Point> corners;
        for (std::size_t index = 1; index < route.points.size(); ++index) {
            const Point& from = route.points[index - 1];
            const Point& to = route.points[index];
            const Point side = Point{from.y - to.y, to.x - from.x} * (5 / std::max(length_from_above(to - from), 1.0));
            corners.insert(corners.end(), {from - side, to - side, to + side, from - side, to + side, from + side});
        }
        if (!corners.empty()) {
            add_triangles("route " + in_units(units_, route_name(route)), material_of(Severity::note), corners);
        }
    }

    Scene scene_;
    ShownUnits units_;
    Placement placement_;
    GltfBuilder file_;
    std::map<Severity, std::size_t> materials_;
    std::map<std::string, std::size_t> ground_materials_;
    std::map<Severity, std::size_t> pins_;
    std::map<std::string, std::size_t> numbers_;
};

} // namespace

Result<std::string> draw_gltf(const Outcome& outcome, bool as_text) {
    return guarded([&] {
        const GltfBuilder file = GltfPicture{*SpeltOutcome{outcome}}.draw();
        return as_text ? file.as_text() : file.as_glb();
    });
}

} // namespace navcheck
#else
navcheck::Result<std::string> navcheck::draw_gltf(const Outcome& /*outcome*/, bool /*as_text*/) {
    return Failure{FailureKind::unsupported,
                   "drawing glTF needs a navcheck that was built with NAVCHECK_WITH_IMPORTERS"};
}
#endif
