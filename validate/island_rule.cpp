// The rule about ground that is cut off, with the likely cause.

#include "base/say.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "validate/agent_islands.hpp"
#include "validate/blockers.hpp"
#include "validate/causes.hpp"
#include "validate/island_survey.hpp"
#include "validate/rule_kit.hpp"

namespace navcheck {
namespace {

/// One for each map, of the ground that the agent uses.
std::vector<std::uint32_t> main_islands(Findings& findings, const IslandSurvey& survey, const Barriers& barriers) {
    std::map<std::uint32_t, std::uint32_t> of_map;
    const auto choose = [&](std::uint32_t island) -> std::uint32_t& {
        return of_map.try_emplace(map_of(barriers.mesh(), survey.facts()[island].first_face), island).first->second;
    };
    for (std::uint32_t island = 0; island < survey.facts().size(); ++island) {
        if (barriers.on(survey.facts()[island].first_face) == Bar::none && survey.is_larger(island, choose(island))) {
            choose(island) = island;
        }
    }
    if (const std::optional<Point> start = findings.options().start) {
        if (const std::optional<std::uint32_t> island = survey.island_at(*start, &barriers)) {
            choose(*island) = *island;
            // The meshes of several agent types cover the same floor, and the start is on each.
            Filter on_map = barriers.filter();
            for (std::uint32_t map = 0; map < baked_agent_types(findings.level().file()).size(); ++map) {
                on_map.map = map;
                const Barriers of_type{barriers.mesh(), on_map};
                if (const std::optional<std::uint32_t> own = survey.island_at(*start, &of_type)) {
                    choose(*own) = *own;
                }
            }
        } else {
            findings.add_hint(
                {"start-off-mesh",
                 say("no ground{} lies over or under --start {}, so the largest island is taken as the main one",
                     barriers.bars_ground() ? " that the agent uses" : "", *start)});
        }
    }
    std::vector<std::uint32_t> mains(of_map.size());
    std::ranges::transform(of_map, mains.begin(), [](const auto& entry) { return entry.second; });
    return mains;
}

/// For each island, how many of the file's polygons it has. Empty unless the ground was made from those.
std::vector<std::size_t> count_polygons(const Document& document, const IslandSurvey& survey) {
    if (!polygon_of(document, FaceId{0})) {
        return {};
    }
    std::vector<std::size_t> counts(survey.facts().size());
    std::vector<std::uint32_t> counted_for(document.polygons->states.size(), UINT32_MAX);
    for (const FaceId face : document.mesh.face_ids()) {
        const std::uint32_t island = survey.island_of(face);
        if (const PolygonId polygon = polygon_of(document, face)) {
            counts[island] += std::exchange(counted_for[polygon.index()], island) != island ? 1U : 0U;
        }
    }
    return counts;
}

/// For each island that has any, one thing at its border that the filter bars, and where.
using Borders = std::map<std::uint32_t, std::pair<Barrier, Point>>;

Borders barriers_beside(const IslandSurvey& survey, const Barriers& barriers, std::span<const Link> links) {
    Borders found;
    const HalfEdgeMesh& mesh = barriers.mesh();
    for (const HalfEdgeId edge : barriers.bars_ground() ? mesh.half_edge_ids() : IdRange<HalfEdgeId>{0}) {
        if (const HalfEdgeId twin = mesh.twin(edge);
            twin && survey.island_of(face_of(edge)) != survey.island_of(face_of(twin))) {
            found.try_emplace(survey.island_of(face_of(edge)),
                              barriers.is_too_high(edge) ? Barrier{.step = edge} : Barrier{face_of(twin)},
                              midpoint(to_point(mesh.corner(edge)), to_point(mesh.corner(next(edge)))));
        }
    }
    for (const Link& link : links) {
        if (link.to.face && !link.is_seam && !barriers.filter().admits(link)) {
            found.try_emplace(survey.island_of(link.to.face), Barrier{.link = &link}, link.to.at);
        }
    }
    return found;
}

/// Says why each island is cut off.
class IslandDescriber {
public:
    IslandDescriber(RuleContext& context, IslandSurvey& survey, const Barriers& barriers, std::span<const Link> links,
                    const std::vector<bool>& is_barred)
        : document_(context.document()), analysis_(analysis_of(context)), survey_(survey), barriers_(barriers),
          is_barred_(is_barred), borders_(barriers_beside(survey, barriers, links)),
          polygon_counts_(count_polygons(document_, survey)), suspects_(survey.facts().size()),
          causes_(document_, analysis_, check_of(context).findings.solids()), work_(analysis_.work_limit()),
          work_for_nearest_(analysis_.work_limit()), blockers_(document_, analysis_.mesh, survey) {
        const std::vector<std::uint32_t> main = main_islands(check_of(context).findings, survey, barriers);
        from_main_.islands = survey.reached_from(main, Following::forwards);
        to_main_.islands = survey.reached_from(main, Following::backwards);
        blockers_.spread_from(main);
        const Joins& joins = analysis_.joins();
        note_joins(joins.unconnected_edges, "unconnected-edge");
        note_joins(joins.near_misses, "near-miss");
        note_joins(joins.t_junctions, "t-junction");
    }

    [[nodiscard]] bool is_cut_off(std::uint32_t island) const {
        return !from_main_.islands[island] || !to_main_.islands[island];
    }
    [[nodiscard]] bool ran_out_of_work() const { return work_.is_passed() || work_for_nearest_.is_passed(); }

    Remark describe(std::uint32_t island) {
        const IslandFacts& facts = survey_.facts()[island];
        const bool is_reached = from_main_.islands[island];
        Remark remark{say(
            "the island of {} at {}, with an area of {}, {} the main island",
            polygon_counts_.empty() ? count_text(facts.faces, "face") : count_text(polygon_counts_[island], "polygon"),
            facts.first_face, Area{facts.area}, is_reached ? "has no way back to" : "cannot be reached from")};
        remark.area = facts.area;
        if (facts.lowest) {
            remark.position = to_point(*facts.lowest);
        }
        if (const std::optional<WallGap> found = gap_of(island, is_reached ? to_main_ : from_main_)) {
            remark.gap = is_reached ? found->reversed().gap : found->gap;
            remark.related = {found->to_wall, found->from_wall};
            remark.detail = say("the gap is from {} to {}", remark.gap->from, remark.gap->to);
        }
        if (const Overlap* const overlap = overlap_of(island)) {
            remark.message +=
                say(": it overlaps reachable ground at {}, and is not joined to it", overlap->common.centre);
            remark.related = {overlap->face, overlap->earlier};
        } else if (remark.gap) {
            remark.message += is_reached ? ": at its nearest, ground that has one is "
                                         : ": at its nearest to reachable ground, it is ";
            remark.message += gap_text(*remark.gap);
        }
        if (const Join* const join = suspects_[island].join) {
            const GroundMesh& mesh = analysis_.mesh;
            remark.detail =
                say("the likely cause is the {} at {}", suspects_[island].rule,
                    join->corner ? to_point(mesh.corner(join->corner)) : between_edges(mesh, join->edge, join->other));
            remark.related = {join->edge, join->other};
        }
        add_nearest(island, remark);
        add_cause(island, is_reached ? to_main_ : from_main_, remark);
        return remark;
    }

private:
    struct Ground {
        std::vector<bool> islands;
        std::optional<WallTree> walls{};
    };
    struct Suspect {
        const Join* join = nullptr;
        std::string_view rule;
        const Overlap* overlap = nullptr;
    };

    void note_joins(std::span<const Join> joins, std::string_view rule) {
        for (const Join& join : joins) {
            const std::array sides{survey_.island_of(face_of(join.edge)), survey_.island_of(face_of(join.other))};
            for (const std::uint32_t side : sides) {
                if (sides[0] != sides[1] && suspects_[side].join == nullptr) {
                    suspects_[side] = {&join, rule};
                }
            }
        }
    }

    const Overlap* overlap_of(std::uint32_t island) {
        if (!std::exchange(knows_overlaps_, true)) {
            for (const Overlap& overlap : analysis_.overlaps().found) {
                const std::uint32_t later = survey_.island_of(overlap.face);
                const std::uint32_t earlier = survey_.island_of(overlap.earlier);
                Suspect& suspect = suspects_[from_main_.islands[later] ? earlier : later];
                if (from_main_.islands[later] != from_main_.islands[earlier] && suspect.overlap == nullptr) {
                    suspect.overlap = &overlap;
                }
            }
        }
        return suspects_[island].overlap;
    }

    std::optional<WallGap> gap_of(std::uint32_t island, Ground& ground) {
        if (!ground.walls) {
            ground.walls.emplace(survey_.walls_of(ground.islands));
        }
        return ground.walls->gap_to(survey_.walls_of(island), work_);
    }

    /// Any other island on the same map.
    [[nodiscard]] WallTree::Choice others_than(std::uint32_t island) const {
        const auto map_of_island = [this](std::uint32_t of) {
            return map_of(document_.mesh, survey_.facts()[of].first_face);
        };
        return [=, map = map_of_island(island)](std::uint32_t other) {
            return other != island && map_of_island(other) == map;
        };
    }

    /// Those of all the ground that the agent uses.
    const WallTree& all_walls() {
        if (!all_walls_) {
            std::vector<bool> is_used = is_barred_;
            is_used.flip();
            all_walls_.emplace(survey_.walls_of(is_used));
        }
        return *all_walls_;
    }

    void add_nearest(std::uint32_t island, Remark& remark) {
        const std::optional<WallGap> found =
            all_walls().gap_to(survey_.walls_of(island), work_for_nearest_, others_than(island));
        if (!found) {
            return;
        }
        remark.nearest = found->gap;
        const auto span_of = [](const Gap& gap) { return std::hypot(gap.length, gap.rise); };
        if (!remark.gap || span_of(found->gap) < span_of(*remark.gap) - 0.5) {
            remark.detail += say("{}from the nearest other island, at {}, it is {}", remark.detail.empty() ? "" : "; ",
                                 found->gap.from, gap_text(found->gap));
        }
    }

    void add_cause(std::uint32_t island, const Ground& reachable, Remark& remark) {
        if (const std::optional<Blocker> blocker = blockers_.last_before(island)) {
            remark.message += "; the cause is " + obstacle_text(*blocker->obstacle);
            return;
        }
        if (const auto border = borders_.find(island); border != borders_.end()) {
            const auto& [barrier, at] = border->second;
            remark.cause = cause_of(barriers_, barrier, at);
            remark.message += remark.cause ? "; beside it is " + remark.cause->text
                                           : "; beside it is " + barrier_text(document_, barriers_, barrier) +
                                                 ", which the agent does not use";
            return;
        }
        if (!reachable.walls || overlap_of(island) != nullptr) {
            return;
        }
        const WallTree::Choice others = others_than(island);
        remark.cause = causes_.between(survey_.walls_of(island), *reachable.walls, others);
        const bool is_direct = remark.cause.has_value();
        if (!is_direct && survey_.facts().size() > 2) {
            remark.cause = causes_.between(survey_.walls_of(island), all_walls(), [&](std::uint32_t other) {
                return !reachable.islands[other] && others(other);
            });
        }
        if (remark.cause) {
            remark.message +=
                say("; {} {}", is_direct ? "the cause is" : "what parts it from another island is", remark.cause->text);
        }
        // A join rule has named the place of a crack already.
        if (remark.cause && !(remark.cause->kind == Cause::Kind::crack && suspects_[island].join != nullptr)) {
            remark.detail += say("{}the cause is at {}", remark.detail.empty() ? "" : "; ", remark.cause->at);
        }
    }

    const Document& document_;
    detail::Analysis& analysis_;
    IslandSurvey& survey_;
    const Barriers& barriers_;
    const std::vector<bool>& is_barred_;
    Borders borders_;
    std::vector<std::size_t> polygon_counts_;
    Ground from_main_;
    Ground to_main_;
    std::optional<WallTree> all_walls_;
    std::vector<Suspect> suspects_;
    bool knows_overlaps_ = false;
    CauseFinder causes_;
    WorkLimit work_;
    WorkLimit work_for_nearest_;
    Blockers blockers_;
};

void check_island(RuleContext& context) {
    detail::Analysis& analysis = analysis_of(context);
    Islands islands = analysis.take_islands();
    const Filter filter = agent_filter(context.document(), analysis.options);
    const Barriers barriers{detail::MeshAccess::view(analysis.mesh, analysis.links), filter};
    if (islands.count == 0 || (islands.count == 1 && !analysis.options.start && !barriers.bars_ground())) {
        return;
    }
    const std::vector<Link> links = ground_links(context.document(), analysis.links, islands);
    AgentIslands found{analysis.mesh, analysis.links, std::move(islands), barriers, links};
    std::vector<Link> usable;
    std::ranges::copy_if(links, std::back_inserter(usable),
                         [&](const Link& link) { return link.from.face && link.to.face && barriers.is_open(link); });
    IslandSurvey survey{analysis, std::move(found.islands), usable};
    IslandDescriber describer{context, survey, barriers, links, found.is_barred};
    std::vector<std::uint32_t> cut_off;
    for (std::uint32_t island = 0; island < survey.facts().size(); ++island) {
        if (!found.is_barred[island] && describer.is_cut_off(island)) {
            cut_off.push_back(island);
        }
    }
    check_of(context).findings.report_largest_first(
        "island", std::move(cut_off), [&](std::uint32_t island) { return survey.facts()[island].area; },
        [&](std::uint32_t island) { return survey.facts()[island].first_face; },
        [&](std::uint32_t island) { return describer.describe(island); });
    if (describer.ran_out_of_work()) {
        report_incomplete(context, "island");
    }
}

} // namespace

Rule rules::island() {
    return {
        .name = "island",
        .severity = Severity::note,
        .summary = "Part of the mesh is cut off.",
        .explanation = "It cannot be reached from the main island, or has no way back. The main island is the "
                       "largest by area, or the one at `--start`, and each map has its own. Ground that the agent's "
                       "filter bars is a wall, and no island. Off-mesh connections count, one way, and so do "
                       "faces and connections that have errors. The finding gives the island's area, and its gap: the "
                       "nearest pair of walls between it and reachable ground, with the rise. An overlap with that "
                       "ground, or a join rule that touches the island, is named. So is the nearest ground of any "
                       "other island, and the "
                       "cause where it can be told: a crack, the bake's radius, a step or an obstacle that carves and, "
                       "with `--level`, headroom "
                       "or a slope. Text lists "
                       "the largest few, and the number and the area of the rest.",
        .remedy = "Join it to the rest, add an off-mesh connection, or drop it with `navcheck fix --drop-islands`.",
        .example = example_xml({{0, 0}, {0, 100}, {100, 0}, {100, 60}, {100, 100}, {140, 60}}, {{0, 1, 2}, {3, 4, 5}}),
        .check = check_island};
}

} // namespace navcheck
