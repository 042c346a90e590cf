#include "comparing/changes.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "comparing/longer_routes.hpp"
#include "comparing/patch_remarks.hpp"
#include "comparing/surface_names.hpp"
#include "comparing/tile_scraps.hpp"
#include "navmesh/refusal.hpp"
#include "validate/analysis.hpp"

#include <fmt/ranges.h>

namespace navcheck {
namespace {

constexpr double usual_diff_tolerance = 2;

class Comparison {
public:
    Comparison(const Side& older, const Side& newer, const RunSettings& settings, Findings& findings,
               std::vector<Message>& notes)
        : settings_(settings), rules_(findings.options().rules), older_(older.level, {older.checks}),
          newer_(newer.level, {newer.checks}), walls_(newer.level), findings_(findings), notes_(notes) {}

    std::optional<Message> make() && {
        const double cell = std::max(cell_size_of(older_.given().ground()), cell_size_of(newer_.given().ground()));
        const compare::DiffOptions options{
            .max_step = settings_.validation.max_step.value_or(settings_.import.agent.step_or_default()),
            .tolerance = settings_.tolerance.value_or(std::max(usual_diff_tolerance, 2 * cell)),
            .agent = {settings_.radius.value_or(0), settings_.reach},
            .max_work = settings_.validation.max_work,
            .compares_routes = rules_.is_on("route-lost") || rules_.is_on("route-gained"),
            .uses_a_thread = settings_.import.threads != 1};
        if (!settings_.tolerance && options.tolerance > usual_diff_tolerance) {
            notes_.push_back(say("strips narrower than {}, which is two cells, are ignored; --tolerance changes that",
                                 Length{options.tolerance}));
        }
        compare::Version before = version_of(older_, "the old mesh");
        before.renumbered_surfaces = renumbered_surfaces(older_.given().ground(), newer_.given().ground());
        if (!before.renumbered_surfaces.empty()) {
            notes_.emplace_back("the materials come in another order, and so get other surface types; they were "
                                "compared by name, and --surface NAME=N keeps their types fixed");
        }
        const compare::Version after = version_of(newer_, "the new mesh");
        auto [lost, gained] = compare::find_differences(before, after, options);
        if (!settings_.tolerance && older_.given().ground().format == newer_.given().ground().format) {
            note_scraps(drop_tile_scraps(older_.given().ground(), before, lost.ground) +
                            drop_tile_scraps(newer_.given().ground(), after, gained.ground),
                        options.tolerance);
        }
        if (rules_.is_on("route-longer") && before.can_be_walked && after.can_be_walked) {
            findings_.report_largest_first("route-longer",
                                           find_longer_routes(older_, newer_, settings_, lost.ground, notes_));
        }
        add_lost(std::move(lost));
        add_gained(std::move(gained));
        return why_not_walked_;
    }

private:
    void note_scraps(double area, double tolerance) {
        if (area > 0) {
            notes_.push_back(say("an area of {} has changed on islands of under 8 by 8 cells, which a bake "
                                 "keeps only at the border of a tile; --tolerance {} lists it",
                                 Area{area}, number_text(tolerance)));
        }
    }

    compare::Version version_of(const WalkedMesh& side, std::string_view name) {
        compare::Version version{side.walked().ground().mesh, side.walked().twins(), side.refusals().empty()};
        if (side.is_repaired()) {
            notes_.push_back(fmt::format("{} has errors, so it was compared as `navcheck fix` would write it", name));
        }
        if (version.can_be_walked) {
            std::vector<Message> notes;
            version.connections = side.links(settings_.reach.value_or(default_reach), notes);
            std::ranges::for_each(notes, [&](const Message& note) { notes_.push_back(say("{}: {}", name, note)); });
        } else if (version.mesh.face_count() != 0 && std::ranges::any_of(diff_rules, [&](std::string_view rule) {
                       return rule.starts_with("route") && rules_.is_on(rule);
                   })) {
            why_not_walked_ = say("routes cannot be compared, since {} has errors that `navcheck fix` refuses: {}",
                                  name, side.refusals().front().message);
        }
        return version;
    }

    /// `wordings` are in the order of `Severed`.
    Remark route_remark(compare::CutOff cut_off, const std::array<std::string_view, 3>& wordings,
                        std::string_view crossed, FaceId face) const {
        const Point middle = cut_off.patch.middle;
        Remark remark = remark_on(std::move(cut_off.patch), wordings[static_cast<std::size_t>(cut_off.severed)], face);
        if (settings_.radius > 0) {
            remark.message += say(", for an agent that is {} wide", Length{2 * settings_.radius.value_or(0)});
        }
        remark.detail = say("{} {}; the middle of that ground is at {}",
                            cut_off.crosses_by_link ? "an off-mesh connection" : "the way", crossed, middle);
        remark.position = cut_off.crossing.at;
        return remark;
    }

    /// Reports the remark that `describe` makes of each item.
    template <class Item, class Describe>
    void report_each(std::string_view rule, std::vector<Item>& items, Describe describe) {
        std::vector<Remark> remarks(items.size());
        std::ranges::transform(items, remarks.begin(), describe);
        findings_.report_largest_first(rule, std::move(remarks));
    }

    void add_lost(compare::Surplus lost) {
        report_each("ground-lost", lost.ground, [&](compare::Patch& patch) {
            const FaceId face = walls_.face_near(patch.middle);
            return remark_on(std::move(patch), "an area of {} is lost", face);
        });
        report_each("surface-changed", lost.surfaces, [&](compare::Patch& patch) {
            const FaceId face = newer_.source_of(patch.other);
            const std::string before = surface_text(older_.given().ground(), older_.source_of(patch.face));
            Remark remark = remark_on(std::move(patch), "an area of {} has another surface type", face);
            remark.detail = say("there it was {}, and is {}", before, surface_text(newer_.given().ground(), face));
            return remark;
        });
        report_each("route-lost", lost.routes, [&](compare::CutOff& cut_off) {
            const FaceId face = walls_.face_near(cut_off.crossing.at);
            return route_remark(std::move(cut_off),
                                {"an area of {} is cut off from the rest",
                                 "an area of {} can no longer be reached from the rest",
                                 "an area of {} no longer leads to the rest"},
                                "used to cross here", face);
        });
    }

    void add_gained(compare::Surplus gained) {
        report_each("ground-gained", gained.ground, [&](compare::Patch& patch) {
            const FaceId face = newer_.source_of(patch.face);
            return remark_on(std::move(patch), "an area of {} is new", face);
        });
        report_each("route-gained", gained.routes, [&](compare::CutOff& joined) {
            const FaceId face = newer_.source_of(joined.crossing.face);
            return route_remark(std::move(joined),
                                {"an area of {} is now joined to the rest",
                                 "an area of {} can now be reached from the rest",
                                 "an area of {} now leads to the rest"},
                                "crosses here", face);
        });
    }

    const RunSettings& settings_;
    const RuleSet& rules_;
    WalkedMesh older_;
    WalkedMesh newer_;
    NearestWalls walls_;
    Findings& findings_;
    std::vector<Message>& notes_;
    std::optional<Message> why_not_walked_;
};

} // namespace

std::optional<Message> report_changes(const Side& older, const Side& newer, const RunSettings& settings,
                                      Findings& findings, std::vector<Message>& notes) {
    return Comparison{older, newer, settings, findings, notes}.make();
}

} // namespace navcheck
