// From points along each wall, a line is cast straight out to the other ground. What it crosses is judged by the two
// walls alone or, where the level is given, by the solid geometry under it. The nearest two walls would not do, since
// those are mostly on the two sides of a real wall, and the door is somewhere else.

#include "validate/causes.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "navmesh/agent_types.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/topology.hpp"

#include <navcheck/profile.hpp>

#include <cmath>
#include <numbers>

namespace navcheck {
namespace {

/// A ramp or a low tunnel that is longer than this is not followed.
constexpr double longest_probe = 1500;

/// A bake keeps its radius in whole cells.
double kept_radius(const Bake& bake) {
    const double radius = bake.agent.radius_or_default();
    return bake.cell_size > 0 ? std::ceil(radius / bake.cell_size - 1e-4) * bake.cell_size : radius;
}

/// How far apart a bake leaves two floors that meet: its radius on each side, and the cells at the edge.
double widest_baked_gap(const Bake& bake) {
    return 2 * kept_radius(bake) + 3 * bake.cell_size;
}

bool is_clear(const Solids::Passage& passage, const Agent& agent) {
    return passage.has_floor && !passage.headroom && passage.slope == 0 && passage.step <= agent.step_or_default();
}

Point left_of(const Point& along) {
    return Point{-along.y, along.x} * (1 / length_from_above(along));
}

Message setting_text(std::string_view name, double length) {
    const bool is_option = name.starts_with("--");
    return say("{}{}{}", name, is_option ? " " : " at ", Length{length, is_option});
}

} // namespace

double CauseFinder::Suspect::excess() const {
    if (kind == Cause::Kind::crack) {
        return 0;
    }
    const double least = std::max(std::min(measure, limit), 1.0);
    return cure == Cure::margin || cure == Cure::one_region ? 1 : std::max(measure, limit) / least;
}

CauseFinder::CauseFinder(const Document& document, const detail::Analysis& analysis, const SolidsOnDemand& solids,
                         std::function<FaceId(FaceId)> source_of)
    : document_(document), analysis_(analysis), solids_(solids), source_of_(std::move(source_of)),
      bake_(bake_of(document)), work_(analysis.work_limit()) {}

const PolygonGroup* CauseFinder::region_at(HalfEdgeId wall) const {
    const PolygonId polygon = polygon_of(document_, source_of_ ? source_of_(face_of(wall)) : face_of(wall));
    const PolygonGroup* const group = polygon ? &document_.polygons->group(polygon) : nullptr;
    return group != nullptr && (group->kind == PolygonGroup::Kind::region || !group->object.empty()) ? group : nullptr;
}

std::optional<CauseFinder::Suspect> CauseFinder::judge_by_ground(const Crossing& crossing) const {
    const double apart = length_from_above(crossing.to - crossing.from);
    const double rise = std::abs(crossing.to.z - crossing.from.z);
    const Point at = midpoint(crossing.from, crossing.to);
    const JoinTolerance& tolerance = analysis_.tolerance;
    const Agent agent = bake_.value_or(Bake{}).agent;
    const bool is_alongside = crossing.facing > 0.995;
    if (apart <= tolerance.gap && is_alongside && rise <= tolerance.level) {
        return Suspect{Cause::Kind::crack, apart, tolerance.gap, at, Suspect::Cure::join};
    }
    if (apart <= tolerance.gap && is_alongside && (!bake_ || rise <= agent.step_or_default())) {
        return Suspect{Cause::Kind::step, rise, tolerance.level, at, Suspect::Cure::join};
    }
    if (!bake_ || apart > widest_baked_gap(*bake_)) {
        return std::nullopt;
    }
    const PolygonGroup* const one = region_at(crossing.from_wall);
    const PolygonGroup* const other = region_at(crossing.to_wall);
    if (rise <= agent.step_or_default() && one != nullptr && other != nullptr &&
        (one->object.empty() ? one != other : one->object != other->object) && is_alongside && agent.radius > 0 &&
        apart >= agent.radius && apart <= widest_baked_gap(*bake_) - bake_->cell_size) {
        // The margin is measured in space.
        return Suspect{Cause::Kind::radius, std::hypot(apart, rise), agent.radius_or_default(), at,
                       one->uses_margin && other->uses_margin ? Suspect::Cure::margin : Suspect::Cure::one_region};
    }
    // Where the level is known, it says whether that is a step. A hair over the limit is an error of the floats.
    if (rise > agent.step_or_default() + 0.5 && rise + bake_->cell_size < agent.height_or_default() &&
        crossing.facing > 0.7 && (!solids_ || apart <= tolerance.gap)) {
        return Suspect{Cause::Kind::step, rise, agent.step_or_default(), at};
    }
    return std::nullopt;
}

double CauseFinder::width_of_passage(const Point& from, const Point& to, const Point& aside) {
    constexpr double stride = 2.5;
    const Solids& solids = solids_();
    const double widest = widest_baked_gap(solids.bake());
    double width = 0;
    for (const double side : {1.0, -1.0}) {
        for (int strides = 1; width <= widest; ++strides) {
            const Point shift = aside * (side * strides * stride);
            if (!is_clear(solids.between(from + shift, to + shift, work_), solids.bake().agent)) {
                break;
            }
            width += stride;
        }
    }
    // On average, each side ends half a stride beyond the last line that was clear.
    return width + stride;
}

std::optional<CauseFinder::Suspect> CauseFinder::judge_by_level(const Point& from, const Point& to) {
    const Solids& solids = solids_();
    const Agent& agent = solids.bake().agent;
    Solids::Passage worst = solids.between(from, to, work_);
    if (!worst.has_floor) {
        return std::nullopt;
    }
    const Point aside = left_of(to - from);
    const Point at = midpoint(from, to);
    if (is_clear(worst, agent)) {
        const double width = agent.radius > 0 ? width_of_passage(from, to, aside) : INFINITY;
        return width < widest_baked_gap(solids.bake()) && !work_.is_passed()
                   ? std::optional{Suspect{Cause::Kind::radius, width, 2 * agent.radius_or_default(), at}}
                   : std::nullopt;
    }
    // The whole agent must get through once the cause is gone.
    for (const double side : {1.0, -1.0}) {
        const Point shift = aside * (side * (kept_radius(solids.bake()) + solids.bake().cell_size));
        const Solids::Passage beside = solids.between(from + shift, to + shift, work_);
        if (!beside.has_floor) {
            return std::nullopt;
        }
        worst.step = std::max(worst.step, beside.step);
        worst.slope = std::max(worst.slope, beside.slope);
        if (beside.headroom) {
            worst.headroom = std::min(*beside.headroom, worst.headroom.value_or(*beside.headroom));
        }
    }
    const bool has_step = worst.step > agent.step_or_default();
    // No one remedy cures two causes, and nobody climbs more than their own height.
    if (int{has_step} + int{worst.slope != 0} + int{worst.headroom.has_value()} != 1 ||
        worst.step + solids.bake().cell_size >= agent.height_or_default()) {
        return std::nullopt;
    }
    if (worst.headroom) {
        return Suspect{Cause::Kind::headroom, *worst.headroom, agent.height_or_default(), at};
    }
    return has_step ? Suspect{Cause::Kind::step, worst.step, agent.step_or_default(), at}
                    : Suspect{Cause::Kind::slope, worst.slope, agent.slope_or_default(), at};
}

void CauseFinder::look_from(const Wall& wall, double share, const WallTree& others, const WallTree::Choice& takes,
                            Survey& survey) {
    const Point from = wall.start + (wall.end - wall.start) * share;
    const Point outwards = left_of(wall.end - wall.start);
    const auto keep = [&](std::optional<Suspect> suspect, std::uint32_t island) {
        if (suspect) {
            suspect->island = island;
            suspect->from_corner = length_from_above(wall.end - wall.start) * std::min(share, 1 - share);
            survey.suspects.push_back(*suspect);
        }
        return suspect.has_value();
    };
    const double gap = analysis_.tolerance.gap;
    const Bake bake = bake_.value_or(Bake{});
    const WallTree::Sight near{from, outwards, -gap, std::max(gap, widest_baked_gap(bake)),
                               bake.agent.height_or_default()};
    if (const auto seen = others.first_in(near, work_, takes); seen && !analysis_.links.twin(seen->wall->edge)) {
        const double facing = -dot(outwards, left_of(seen->wall->end - seen->wall->start));
        if (!keep(judge_by_ground({wall.edge, seen->wall->edge, from, seen->at, facing}), seen->wall->island) &&
            bake_ && !solids_ && std::abs(seen->at.z - from.z) <= bake.agent.step_or_default()) {
            survey.walled_off.insert(seen->wall->island);
        }
    }
    if (!solids_) {
        return;
    }
    if (const auto seen = others.first_in({from, outwards, 0, longest_probe, longest_probe}, work_, takes)) {
        keep(judge_by_level(from, seen->at), 0);
    }
    // A bake's outline bulges into a doorway, where no wall may look straight through.
    if (const auto nearest = others.gap_to(std::array{Wall{wall.edge, from, from}}, work_, takes);
        nearest && nearest->gap.length <= longest_probe && dot(nearest->gap.from - from, outwards) > 0) {
        keep(judge_by_level(from, nearest->gap.from), 0);
    }
}

std::optional<Cause> CauseFinder::between(std::span<const Wall> walls, const WallTree& others,
                                          const WallTree::Choice& takes) {
    constexpr double spacing = 25;
    constexpr double most_samples = 200;
    Survey survey;
    if (!walls.empty()) {
        bake_ = bake_of(document_, map_of(analysis_.mesh, face_of(walls.front().edge)));
    }
    for (const Wall& wall : walls) {
        // Ground that is connected there is barred, and that has a cause of its own.
        const double run = analysis_.links.twin(wall.edge) ? 0 : length_from_above(wall.end - wall.start);
        // An odd number has one in the middle.
        const int count = run > 0 ? static_cast<int>(std::min(run / spacing, most_samples)) | 1 : 0;
        for (int sample = 0; sample < count && !work_.is_passed(); ++sample) {
            look_from(wall, (sample + 0.5) / count, others, takes, survey);
        }
    }
    // Beside a stair with a railing, some rise is just over the limit, and is not what parts the two.
    std::erase_if(survey.suspects, [&](const Suspect& suspect) {
        return suspect.kind == Cause::Kind::step && suspect.cure == Suspect::Cure::bake &&
               survey.walled_off.contains(suspect.island);
    });
    // Of equal causes, that in the middle of the longest wall is the likeliest to be a way that was meant.
    const auto best = std::ranges::min_element(survey.suspects, {}, [](const Suspect& suspect) {
        return std::pair{std::round(suspect.excess() * 1e4), -suspect.from_corner};
    });
    return best != survey.suspects.end() && !work_.is_passed() ? std::optional{in_words(*best)} : std::nullopt;
}

/// `margin` is the name of the engine's setting that would join across the gap, if it has one.
static Message remedy_for_shrinking(const Document& document, std::string_view margin, double gap) {
    if (!agent_types_of(document).empty()) {
        return "Bake both floors with one surface, or lay a NavMeshLink between them.";
    }
    return say("Bake both floors as one region{}.",
               margin.empty() ? "" : say(", or raise {} to {}", margin, Length{std::ceil(gap)}));
}

Cause CauseFinder::in_words(const Suspect& suspect) const {
    const auto& [kind, measure, limit, at, cure, island, from_corner] = suspect;
    const Bake bake = cure == Suspect::Cure::bake && solids_ ? solids_().bake() : bake_.value_or(Bake{});
    const EngineProfile* const engine = document_.polygons ? document_.polygons->engine : nullptr;
    const BakeNames names = engine != nullptr && document_.polygons->bake ? engine->bake_names : BakeNames{};
    const std::string_view again = names.step == BakeNames{}.step ? "generate the ground with" : "bake with";
    // A bake counts in whole cells, so each new value has one or two to spare.
    const double cell = bake.cell_size;
    Cause cause{kind, measure, limit, at};
    if (kind == Cause::Kind::crack) {
        cause.text = measure < 0.005 ? "a crack of no width"
                                     : say("a crack that is {} wide, where edges that are up to {} apart can be joined",
                                           Length{measure}, Length{limit});
        cause.remedy = "Run `navcheck fix --join`, which closes it.";
    } else if (cure == Suspect::Cure::join) {
        cause.text =
            say("a step that is {} high and not joined, where {} counts as level", Length{measure}, Length{limit});
        cause.remedy = say("If the agent climbs that, run `navcheck fix --join --max-step {}`.",
                           Length{std::ceil(measure + 1), true});
    } else if (cure != Suspect::Cure::bake) {
        cause.text = say("the bake's radius of {}, which has shrunk two {} {} apart", Length{limit},
                         agent_types_of(document_).empty() ? "regions" : "surfaces", Length{measure});
        cause.remedy =
            remedy_for_shrinking(document_, cure == Suspect::Cure::margin ? names.margin : "", measure + cell);
    } else if (kind == Cause::Kind::step) {
        cause.text = say("a step that is {} high, where the agent climbs {}", Length{measure}, Length{limit});
        cause.remedy = say("Lower the step, lay a link over it, or {} {}.", again,
                           setting_text(names.step, std::ceil(measure + cell)));
    } else if (kind == Cause::Kind::headroom) {
        cause.text = say("headroom of {}, where the agent is {} high", Length{measure}, Length{limit});
        cause.remedy = say("Raise the ceiling there to {}{}.", Length{std::ceil(limit + 2 * cell)},
                           measure > 3 * cell
                               ? say(", or {} {}", again, setting_text(names.height, std::floor(measure - 2 * cell)))
                               : "");
    } else if (kind == Cause::Kind::slope) {
        // Recast takes a rise of more than a step across three cells for a ledge.
        const double ledge =
            std::ceil(2 * cell * std::tan(std::min(measure, 80.0) * std::numbers::pi / 180) + 2 * cell);
        cause.text =
            say("a slope of {} degrees, where the agent walks up to {}", number_text(measure), number_text(limit));
        cause.remedy =
            say("Flatten the slope, or {} {}{}{}{}.", again, names.slope, names.slope.starts_with("--") ? " " : " at ",
                std::ceil(measure + 1),
                ledge > bake.agent.step_or_default() ? " and " + setting_text(names.step, ledge) : Message{});
    } else {
        const double radius = cell > 0 ? std::floor(measure / 2 / cell - 2) * cell : measure / 2;
        cause.text = say("a passage that is {} wide, where the bake's radius of {} and its cells need {}",
                         Length{measure}, Length{limit / 2}, Length{widest_baked_gap(bake)});
        cause.remedy =
            say("Widen the passage to {}{}.", Length{widest_baked_gap(bake) + 2 * cell},
                radius >= 0 ? say(", or {} {}", again, setting_text(names.radius, radius)) : ", or use smaller cells");
    }
    return cause;
}

std::optional<Cause> cause_of(const Barriers& barriers, const Barrier& barrier, const Point& at) {
    const Filter& filter = barriers.filter();
    const Message remedy = say("If the agent can take it, give {}.", options_to_pass(barriers, std::array{barrier}));
    if (barrier.step && filter.max_step) {
        const double step = barriers.step_at(barrier.step);
        return Cause{Cause::Kind::step,
                     step,
                     *filter.max_step,
                     at,
                     say("a step that is {} high, where the agent climbs {}", Length{step}, Length{*filter.max_step}),
                     remedy};
    }
    if (barrier.face && barriers.on(barrier.face) == Bar::slope && filter.max_slope) {
        const double slope = barriers.slope_of(barrier.face);
        return Cause{Cause::Kind::slope,
                     slope,
                     *filter.max_slope,
                     at,
                     say("a slope of {} degrees, where the agent walks up to {}", number_text(slope),
                         number_text(*filter.max_slope)),
                     remedy};
    }
    return std::nullopt;
}

} // namespace navcheck
