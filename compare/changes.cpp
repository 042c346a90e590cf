#include "compare/changes.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "compare/patch.hpp"
#include "compare/patch_remarks.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"
#include "routes/route_text.hpp"
#include "routes/survey.hpp"
#include "routes/walked_mesh.hpp"

#include <navcheck/document.hpp>
#include <navcheck/settings.hpp>
#include <navcheck/source_layout.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

/// A glob may match other markers in the two meshes, and a marker may have moved.
std::string identity_of(const RouteAnswer& answer) {
    const auto place_text = [](const RoutePlace& asked, const AnsweredEnd& end) {
        return fmt::format("{} {} {} {} {}", asked.x, asked.y, asked.z.value_or(0), in_quotes(asked.name), end.name);
    };
    return fmt::format("{}\n{}\n{}\n{}", answer.asked.origin, answer.radius,
                       place_text(answer.asked.start, answer.start), place_text(answer.asked.goal, answer.goal));
}

/// Answers the required routes on both meshes, and gives a remark on the newer for each that has grown by more than a
/// tenth. One that was open and no longer is, or could not be compared, gets a note.
std::vector<Remark> find_longer_routes(const WalkedMesh& older, const WalkedMesh& newer, const RunSettings& settings,
                                       std::span<const compare::Patch> lost_ground, std::vector<Message>& notes) {
    std::vector<Remark> remarks;
    if (routes_asked(settings).empty()) {
        return remarks;
    }
    // The comparison has said already which links it leaves out.
    std::vector<Message> repeated_notes;
    std::multimap<std::string, RouteAnswer> before;
    for (RouteAnswer& answer : answer_routes(older, settings, repeated_notes)) {
        before.emplace(identity_of(answer), std::move(answer));
    }
    NearestWalls walls{newer.given()};
    for (const RouteAnswer& now : answer_routes(newer, settings, repeated_notes)) {
        const auto match = before.lower_bound(identity_of(now));
        const bool is_known = match != before.end() && match->first == identity_of(now);
        const RouteAnswer then = is_known ? std::move(before.extract(match).mapped()) : RouteAnswer{};
        if (!now.broken_rule().empty()) {
            notes.push_back(
                say("the required route {} {}{}; `navcheck check` fails on that", route_name(now),
                    then.status == RouteStatus::open && now.status != RouteStatus::open ? "was open, and now " : "",
                    route_verdict(now)));
        }
        if (then.status != RouteStatus::open || now.status != RouteStatus::open ||
            now.length <= 1.1 * then.length + 0.5) {
            continue;
        }
        const compare::Patch* const cause =
            compare::first_patch_on(then.points, then.radius, lost_ground, settings.import.agent.step_or_default());
        Remark& remark =
            remarks.emplace_back(Remark{.message = say("the route {} has grown from {} to {}", route_name(now),
                                                       Length{then.length}, Length{now.length}),
                                        .subject = now.start.subject,
                                        .position = now.start.at,
                                        .area = 0});
        if (cause != nullptr) {
            remark.detail = say("it used to run over an area of {} that is lost", Area{cause->area});
            remark.subject = walls.face_near(cause->middle);
            remark.position = cause->middle;
            remark.area = cause->area;
        }
    }
    return remarks;
}

std::span<const SourceMaterial> materials_of(const Document& document) {
    return document.import_record && document.import_record->layout ? document.import_record->layout->materials
                                                                    : std::span<const SourceMaterial>{};
}

/// An export's materials are numbered in order of first use, so a new order of its faces gives them other types. This
/// gives what the older mesh's types stand for among the newer one's, where that is not themselves.
std::map<std::int32_t, std::int64_t> renumbered_surfaces(const Document& older, const Document& newer) {
    std::map<std::string_view, std::int32_t> new_types;
    for (const SourceMaterial& material : materials_of(newer)) {
        if (material.is_numbered_by_order && !material.name.empty()) {
            new_types.emplace(material.name, material.surface_type);
        }
    }
    std::map<std::int32_t, std::int64_t> renumbered;
    std::set<std::int32_t> claimed;
    for (const SourceMaterial& material : materials_of(older)) {
        if (const auto same = new_types.find(material.name); material.is_numbered_by_order && same != new_types.end()) {
            renumbered.emplace(material.surface_type, same->second);
            claimed.insert(same->second);
        }
    }
    // A material that is gone must not pass for the one that has inherited its number.
    for (const SourceMaterial& material : materials_of(older)) {
        if (claimed.contains(material.surface_type)) {
            renumbered.emplace(material.surface_type, INT64_MAX);
        }
    }
    std::erase_if(renumbered, [](const auto& entry) { return entry.first == entry.second; });
    return renumbered;
}

/// The type of a face, with the name of its material if it has one.
std::string surface_text(const Document& document, FaceId face) {
    const std::optional<std::int32_t> type = document.mesh.attribute(face, FaceAttribute::surface_type);
    const std::span<const SourceMaterial> materials = materials_of(document);
    const auto has_type = [&](const SourceMaterial& material) {
        return material.surface_type == type && !material.name.empty();
    };
    if (std::ranges::count_if(materials, has_type) != 1) {
        return std::to_string(type.value_or(0));
    }
    return fmt::format("{} ({})", type.value_or(0), in_quotes(std::ranges::find_if(materials, has_type)->name));
}

/// Recast drops an island of under 8 by 8 cells, unless it touches the border of a tile. So two bakes of one level
/// differ by such scraps. This takes the patches that lie on one out of those of a tiled bake, and gives their area.
/// An island that has an off-mesh connection is no scrap.
double drop_tile_scraps(const Document& as_read, const compare::Version& version,
                        std::vector<compare::Patch>& patches) {
    const double least_kept = as_read.polygons && as_read.polygons->bake ? as_read.polygons->bake->scrap_area : 0;
    if (patches.empty() || !version.can_be_walked || least_kept == 0) {
        return 0;
    }
    const Islands islands = find_islands(version.mesh, version.links);
    std::vector<double> areas(islands.count);
    for (const FaceId face : version.mesh.face_ids()) {
        areas[islands.of_face[face.index()]] += area_from_above(version.mesh.triangle(face));
    }

    for (const Link& link : version.connections) {
        areas[islands.of_face[link.from.face.index()]] = least_kept;
        areas[islands.of_face[link.to.face.index()]] = least_kept;
    }
    double dropped = 0;
    std::erase_if(patches, [&](const compare::Patch& patch) {
        const bool is_scrap = patch.area < least_kept && areas[islands.of_face[patch.face.index()]] < least_kept;
        dropped += is_scrap ? patch.area : 0;
        return is_scrap;
    });
    return dropped;
}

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
            notes_.push_back(say("{} has errors, so it was compared as `navcheck fix` would write it", name));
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
