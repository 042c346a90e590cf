// The rule about ground that is cut off, with the likely cause.

#include "base/say.hpp"
#include "validate/agent_islands.hpp"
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
        } else {
            findings.add_hint(
                {"start-off-mesh",
                 fmt::format("no face{} lies over or under --start {}, so the largest island is taken as the main one",
                             barriers.bars_ground() ? " that the agent uses" : "", point_text(*start))});
        }
    }
    std::vector<std::uint32_t> mains(of_map.size());
    std::ranges::transform(of_map, mains.begin(), [](const auto& entry) { return entry.second; });
    return mains;
}

/// Says why each island is cut off.
class IslandDescriber {
public:
    IslandDescriber(detail::Analysis& analysis, IslandSurvey& survey, std::span<const std::uint32_t> main)
        : analysis_(analysis), survey_(survey), from_main_{survey.reached_from(main, Following::forwards)},
          to_main_{survey.reached_from(main, Following::backwards)}, causes_(survey.facts().size()),
          work_(analysis.work_limit()) {
        const Joins& joins = analysis.joins();
        note_joins(joins.unconnected_edges, "unconnected-edge");
        note_joins(joins.near_misses, "near-miss");
        note_joins(joins.t_junctions, "t-junction");
    }

    [[nodiscard]] bool is_cut_off(std::uint32_t island) const {
        return !from_main_.islands[island] || !to_main_.islands[island];
    }
    [[nodiscard]] bool ran_out_of_work() const { return work_.is_passed(); }

    Remark describe(std::uint32_t island) {
        const IslandFacts& facts = survey_.facts()[island];
        const bool is_reached = from_main_.islands[island];
        Remark remark{say("the island of {} at {}, with an area of {}, {} the main island",
                          count_text(facts.faces, "face"), facts.first_face, Area{facts.area},
                          is_reached ? "has no way back to" : "cannot be reached from")};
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
        if (const Join* const join = causes_[island].join) {
            const GroundMesh& mesh = analysis_.mesh;
            remark.detail =
                say("the likely cause is the {} at {}", causes_[island].rule,
                    join->corner ? to_point(mesh.corner(join->corner)) : between_edges(mesh, join->edge, join->other));
            remark.related = {join->edge, join->other};
        }
        return remark;
    }

private:
    struct Ground {
        std::vector<bool> islands;
        std::optional<WallTree> walls{};
    };
    struct Cause {
        const Join* join = nullptr;
        std::string_view rule;
        const Overlap* overlap = nullptr;
    };

    void note_joins(std::span<const Join> joins, std::string_view rule) {
        for (const Join& join : joins) {
            const std::array sides{survey_.island_of(face_of(join.edge)), survey_.island_of(face_of(join.other))};
            for (const std::uint32_t side : sides) {
                if (sides[0] != sides[1] && causes_[side].join == nullptr) {
                    causes_[side] = {&join, rule};
                }
            }
        }
    }

    const Overlap* overlap_of(std::uint32_t island) {
        if (!std::exchange(knows_overlaps_, true)) {
            for (const Overlap& overlap : analysis_.overlaps().found) {
                const std::uint32_t later = survey_.island_of(overlap.face);
                const std::uint32_t earlier = survey_.island_of(overlap.earlier);
                Cause& cause = causes_[from_main_.islands[later] ? earlier : later];
                if (from_main_.islands[later] != from_main_.islands[earlier] && cause.overlap == nullptr) {
                    cause.overlap = &overlap;
                }
            }
        }
        return causes_[island].overlap;
    }

    std::optional<WallGap> gap_of(std::uint32_t island, Ground& ground) {
        if (!ground.walls) {
            ground.walls.emplace(survey_.walls_of(ground.islands));
        }
        return ground.walls->gap_to(survey_.walls_of(island), work_);
    }

    detail::Analysis& analysis_;
    IslandSurvey& survey_;
    Ground from_main_;
    Ground to_main_;
    std::vector<Cause> causes_;
    bool knows_overlaps_ = false;
    WorkLimit work_;
};

/// For each island that has any, one thing at its border that the filter bars.
std::map<std::uint32_t, Barrier> barriers_beside(const IslandSurvey& survey, const Barriers& barriers,
                                                 std::span<const Link> links) {
    std::map<std::uint32_t, Barrier> found;
    const HalfEdgeMesh& mesh = barriers.mesh();
    for (const HalfEdgeId edge : barriers.bars_ground() ? mesh.half_edge_ids() : IdRange<HalfEdgeId>{0}) {
        if (const HalfEdgeId twin = mesh.twin(edge);
            twin && survey.island_of(face_of(edge)) != survey.island_of(face_of(twin))) {
            found.try_emplace(survey.island_of(face_of(edge)),
                              barriers.is_too_high(edge) ? Barrier{.step = edge} : Barrier{face_of(twin)});
        }
    }
    for (const Link& link : links) {
        if (link.to.face && !link.is_seam && !barriers.filter().admits(link)) {
            found.try_emplace(survey.island_of(link.to.face), Barrier{.link = &link});
        }
    }
    return found;
}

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
    IslandDescriber describer{analysis, survey, main_islands(check_of(context).findings, survey, barriers)};
    const std::map<std::uint32_t, Barrier> shut_by = barriers_beside(survey, barriers, links);
    std::vector<std::uint32_t> cut_off;
    for (std::uint32_t island = 0; island < survey.facts().size(); ++island) {
        if (!found.is_barred[island] && describer.is_cut_off(island)) {
            cut_off.push_back(island);
        }
    }
    check_of(context).findings.report_largest_first(
        "island", std::move(cut_off), [&](std::uint32_t island) { return survey.facts()[island].area; },
        [&](std::uint32_t island) { return survey.facts()[island].first_face; },
        [&](std::uint32_t island) {
            Remark remark = describer.describe(island);
            if (const auto barrier = shut_by.find(island); barrier != shut_by.end()) {
                remark.message += "; beside it is " + barrier_text(context.document(), barriers, barrier->second) +
                                  ", which the agent does not use";
            }
            return remark;
        });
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
                       "ground, or a join rule that touches the island, is given as the likely cause. Text lists the "
                       "largest first.",
        .remedy = "Join it to the rest, add an off-mesh connection, or drop it with `navcheck fix --drop-islands`.",
        .example = example_xml({{0, 0}, {0, 100}, {100, 0}, {100, 60}, {100, 100}, {140, 60}}, {{0, 1, 2}, {3, 4, 5}}),
        .check = check_island};
}

} // namespace navcheck
