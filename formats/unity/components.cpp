#include "formats/unity/components.hpp"
#include "base/text.hpp"
#include "formats/detour/detail_mesh.hpp"
#include "formats/unity/standing.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "navmesh/polygon_places.hpp"

namespace navcheck::unity {
namespace {

constexpr std::int32_t not_walkable = 1;

class ComponentPlacer {
public:
    ComponentPlacer(Scene& scene, LaidSurfaces& laid)
        : scene_(scene), laid_(laid), space_(mesh_.placement.world.value_or(Pose{})) {}

    void run() {
        add_obstacles();
        Footholds footholds{mesh_, scene_.links.size() + scene_.agents.size() + laid_.links.size()};
        std::ranges::for_each(scene_.links, [&](const SceneLink& link) { add_link(link, footholds); });
        std::ranges::for_each(laid_.links,
                              [&](const LaidSurfaces::BakedLink& link) { add_generated(link, footholds); });
        for (Marker& marker : scene_.markers) {
            marker.at = from_known_units(mesh_.placement, marker.at);
        }
        std::ranges::for_each(scene_.agents, [&](const SceneAgent& agent) { stand(agent, footholds); });
        laid_.file.markers = std::move(scene_.markers);
    }

private:
    [[nodiscard]] std::uint32_t map_of(const Component& component) const {
        return static_cast<std::uint32_t>(std::ranges::find(mesh_.agent_types, component.agent_type, &AgentType::id) -
                                          mesh_.agent_types.begin());
    }

    /// In metres.
    [[nodiscard]] Agent baked_agent(std::uint32_t map) const {
        const Agent agent = mesh_.agent_types[map].bake.value_or(Bake{}).agent;
        const double scale = mesh_.placement.scale;
        return {.radius = agent.radius_or_default() / scale,
                .height = agent.height_or_default() / scale,
                .max_step = agent.step_or_default() / scale};
    }

    [[nodiscard]] Length measured(double metres) const { return {metres * mesh_.placement.scale}; }

    [[nodiscard]] Point placed(const Point& own) const { return to_mesh_units(mesh_.placement, own); }

    void add_obstacles() {
        const auto maps = static_cast<std::uint32_t>(
            std::ranges::count_if(mesh_.agent_types, [](const AgentType& type) { return type.bake.has_value(); }));
        if (scene_.obstacles.size() * maps > most_objects) {
            refuse(FailureKind::limit,
                   "the obstacles cut more than the limit of {} holes in the meshes of all agent types; choose one "
                   "with --agent-type",
                   most_objects);
        }
        for (std::uint32_t map = 0; map < maps; ++map) {
            for (const SceneObstacle& obstacle : scene_.obstacles) {
                mesh_.obstacles.push_back(prism_of(obstacle, seen_from(space_, obstacle.pose), baked_agent(map)));
                mesh_.obstacles.back().map = map;
            }
        }
        if (!mesh_.obstacles.empty()) {
            laid_.file.record.notes.push_back(
                say("{} the ground where {} saved; --skip-object leaves one out",
                    count_text(scene_.obstacles.size(), "obstacle carves", "obstacles carve"),
                    scene_.obstacles.size() == 1 ? "it was" : "they were"));
        }
    }

    /// Whether a point may stand on a surface that is not checked.
    bool is_aside(const Component& component, const Point& own) {
        if (!work_.spend(laid_.aside.size() / 8)) {
            refuse(FailureKind::limit,
                   "too many links and agents lie off the surfaces that are checked, beside too many that are not");
        }
        return std::ranges::any_of(laid_.aside, [&](const LaidSurfaces::Aside& aside) {
            const Point at = from_world(aside.pose, to_world(space_, own));
            return aside.agent_type == component.agent_type && aside.box.touches({at, at});
        });
    }

    Message why_off(std::uint32_t map, const Point& point, Tolerance tolerance, Footholds& footholds) const {
        const std::optional<Foothold> nearest = footholds.nearest(map, point);
        if (!nearest) {
            return mesh_.agent_types[map].bake ? "there is no ground near it"
                                               : "the scene has no baked mesh for that type";
        }
        const Point way = nearest->at - point;
        return say("the nearest ground is at {}, {} sideways and {} {}, where {} and {} are taken to be near enough",
                   placed(nearest->at), measured(norm(on_plan(way))), measured(std::abs(way.y)),
                   way.y > 0 ? "up" : "down", measured(tolerance.sideways), measured(tolerance.upwards));
    }

    void report(const Component& component, std::string rule, const std::optional<Point>& at, Message message,
                Message detail) {
        Finding finding = finding_on(component, std::move(rule), std::move(message), std::move(detail));
        const Remark where = remark_at(mesh_, at, {}, {});
        finding.position = where.position;
        finding.place.source_position = where.place.source_position;
        finding.place.agent_type = label_of(mesh_.agent_types[map_of(component)]);
        laid_.file.findings.push_back(std::move(finding));
    }

    void keep(const Link& link, const std::array<Foothold, 2>& ends) {
        mesh_.links.push_back(attached_link(mesh_, link, {ends[0].polygon, ends[1].polygon}, {ends[0].at, ends[1].at}));
    }

    struct Crossings {
        /// The middlemost foothold of each end.
        std::array<std::optional<Foothold>, 2> first;
        /// For each pair of islands: the ends of a way, and whether an obstacle stands on one.
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::pair<std::array<Foothold, 2>, bool>> ways;
    };

    /// A wide link is tried at several places across, from the middle outwards.
    Crossings crossings_of(const SceneLink& given, const std::array<Point, 2>& ends, const Tolerance& tolerance,
                           Footholds& footholds) {
        const Point aside = cross_product({0, 1, 0}, ends[1] - ends[0]);
        constexpr int each_way = 8;
        const bool is_wide = given.width > 0 && length(aside) > 0;
        const std::uint32_t map = map_of(given);
        Crossings found;
        auto& [first, ways] = found;
        for (int place = 0; place <= (is_wide ? 2 * each_way : 0); ++place) {
            const int steps = place % 2 == 0 ? place / 2 : -(place + 1) / 2;
            const Point shift = is_wide ? aside * (given.width / 2 * steps / each_way / length(aside)) : Point{};
            const std::optional<Foothold> from = footholds.find(map, ends[0] + shift, tolerance);
            const std::optional<Foothold> to = footholds.find(map, ends[1] + shift, tolerance);
            first = {first[0] ? first[0] : from, first[1] ? first[1] : to};
            if (from && to) {
                const std::pair way{std::array{*from, *to}, footholds.is_under_an_obstacle(map, from->at) ||
                                                                footholds.is_under_an_obstacle(map, to->at)};
                auto& known = ways.try_emplace(is_wide ? std::pair{island_of(from->polygon), island_of(to->polygon)}
                                                       : std::pair{0U, 0U},
                                               way)
                                  .first->second;
                known = known.second && !way.second ? way : known;
            }
        }
        return found;
    }

    /// It is laid once for each pair of islands that it joins, clear of obstacles if it can be.
    void add_link(const SceneLink& given, Footholds& footholds) {
        const std::uint32_t map = map_of(given);
        if (!mesh_.agent_types[map].is_read) {
            return;
        }
        const std::string name =
            say("the link {} of {}", in_quotes(given.path), agent_type_text(mesh_.agent_types[map]));
        if (!given.ends[0] || !given.ends[1] || given.area == not_walkable) {
            const std::optional<Point> set = given.ends[0] ? given.ends[0] : given.ends[1];
            return report(given, "link-unattached", set ? std::optional{from_world(space_, *set)} : std::nullopt,
                          say("{} is dead: {}", name,
                              given.area == not_walkable ? "its area is Not Walkable"
                              : given.ends[0]            ? "its End is not set"
                                                         : "its Start is not set"),
                          {});
        }
        const std::array ends{from_world(space_, *given.ends[0]), from_world(space_, *given.ends[1])};
        const Agent agent = baked_agent(map);
        const Tolerance tolerance{agent.radius_or_default(), agent.step_or_default()};
        const auto [first, ways] = crossings_of(given, ends, tolerance, footholds);
        const Link link{.both_ways = given.both_ways,
                        .radius = tolerance.sideways,
                        .layers = 1U << static_cast<unsigned>(given.area),
                        .surface = given.area,
                        .name = given.path};
        std::ranges::for_each(ways, [&](const auto& way) { keep(link, way.second.first); });
        if (const auto& [from, to] = first; from && to && ways.empty()) {
            keep(link, {*from, *to});
        }
        const std::array is_lost{!first[0] && !is_aside(given, ends[0]), !first[1] && !is_aside(given, ends[1])};
        if (is_lost[0] || is_lost[1]) {
            const Point& lost = ends[is_lost[0] ? 0 : 1];
            report(given, "link-unattached", lost,
                   say("{} is dead: its {} at {} is off the mesh{}", name, is_lost[0] ? "start" : "end", placed(lost),
                       is_lost[0] && is_lost[1] ? ", and so is its end" : ""),
                   why_off(map, lost, tolerance, footholds));
        }
    }

    std::uint32_t island_of(PolygonId polygon) {
        return (islands_ ? *islands_ : islands_.emplace(polygon_islands(mesh_))).find(polygon.index());
    }

    void add_generated(const LaidSurfaces::BakedLink& baked, Footholds& footholds) {
        const Link& link = baked.link;
        const Tolerance tolerance{link.radius, std::max(baked_agent(baked.map).step_or_default(), link.radius)};
        const std::optional<Foothold> from = footholds.find(baked.map, link.from.at, tolerance);
        const std::optional<Foothold> to = footholds.find(baked.map, link.to.at, tolerance);
        if (from && to) {
            return keep(link, {*from, *to});
        }
        Component component = baked.owner->surface;
        component.offset = baked.offset;
        const Point& lost = from ? link.to.at : link.from.at;
        const Message ends = say("from {} to {}", placed(link.from.at), placed(link.to.at));
        report(component, "link-unattached", lost,
               say("the generated link {}{} is dead: its {} is off the mesh", ends, for_agent_type(mesh_, baked.map),
                   from ? "end" : "start"),
               why_off(baked.map, lost, tolerance, footholds));
        // It has no name by which a baseline could know it.
        laid_.file.findings.back().key = ends;
    }

    /// Obstacles do not count, since they carve only once the game has started.
    void stand(const SceneAgent& given, Footholds& footholds) {
        const std::uint32_t map = map_of(given);
        const Point feet = from_world(space_, given.position) - Point{0, given.lift, 0};
        Marker& marker = scene_.markers[given.marker];
        marker.at = is_finite(feet) ? placed(feet) : marker.at;
        marker.agent_type = given.agent_type;
        marker.agent_layers = given.areas;
        const Agent agent = baked_agent(map);
        const Tolerance tolerance{agent.radius_or_default(), agent.height_or_default()};
        if (!mesh_.agent_types[map].is_read || footholds.find(map, feet, tolerance, given.areas) ||
            is_aside(given, feet)) {
            return;
        }
        const std::optional<Foothold> barred = footholds.find(map, feet, tolerance);
        const Message agent_text = say("the agent {} at {}", in_quotes(given.path), placed(feet));
        if (barred) {
            report(given, "agent-off-mesh", feet,
                   say("{} stands on area {}, which its Area Mask leaves out", agent_text,
                       mesh_.areas[barred->polygon.index()]),
                   {});
        } else {
            report(given, "agent-off-mesh", feet,
                   say("{} stands on no mesh of {}", agent_text, agent_type_text(mesh_.agent_types[map])),
                   why_off(map, feet, tolerance, footholds));
        }
    }

    Scene& scene_;
    LaidSurfaces& laid_;
    PolygonMesh& mesh_ = laid_.file.mesh;
    Pose space_;
    WorkLimit work_{500, laid_.aside.size() + scene_.links.size() + scene_.agents.size()};
    std::optional<DisjointSets> islands_;
};

} // namespace

void add_components(Scene& scene, LaidSurfaces& laid) {
    ComponentPlacer{scene, laid}.run();
}

} // namespace navcheck::unity
