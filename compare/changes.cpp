#include "compare/changes.hpp"
#include "base/say.hpp"
#include "base/text.hpp"
#include "compare/differences.hpp"
#include "compare/patch.hpp"
#include "compare/patch_remarks.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/islands.hpp"

#include "compare/required_routes.hpp"
#include "navmesh/link_text.hpp"
#include "routes/survey.hpp"
#include "routes/surveyor.hpp"
#include "validate/filters.hpp"

#include <navcheck/document.hpp>
#include <navcheck/settings.hpp>
#include <navcheck/source_layout.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace navcheck {
namespace {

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
        return surface_type_text(document, type.value_or(0));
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

/// One side of a diff, with the ground of the run's agent if it can be walked.
struct WalkedSide {
    WalkedSide(const Side& side, const RunSettings& settings, std::string_view name, std::vector<Message>& notes)
        : mesh(side.level, {side.checks}) {
        if (mesh.is_repaired()) {
            notes.push_back(say("{} has errors, so it was compared as `navcheck fix` would write it", name));
        }
        if (!mesh.refusals().empty()) {
            return;
        }
        std::vector<Message> own;
        surveyor.emplace(mesh, side.checks.rules.profile(), settings, own);
        if (const std::vector<RequiredRoute> routes = routes_asked(settings); !routes.empty()) {
            answers = surveyor->answer_all(routes, {mesh, side.level, surveyor->reach()});
        }
        ground = &surveyor->ground_for(surveyor->filter_of({}));
        if (!ground->is_whole()) {
            const auto area_of = [](const GroundMesh& faces) {
                double area = 0;
                std::ranges::for_each(faces.face_ids(),
                                      [&](FaceId face) { area += area_from_above(faces.triangle(face)); });
                return area;
            };
            own.push_back(say("left out an area of {} that the agent does not use; --layers chooses another agent",
                              Area{area_of(mesh.walked().ground().mesh) - area_of(ground->mesh())}));
        }
        std::ranges::for_each(own, [&](const Message& note) { notes.push_back(say("{}: {}", name, note)); });
    }

    [[nodiscard]] const Document& given() const { return mesh.given().ground(); }
    [[nodiscard]] FaceId source_of(FaceId face) const { return ground != nullptr ? ground->source_of(face) : face; }
    [[nodiscard]] compare::Version version() const {
        if (ground == nullptr) {
            return {given().mesh, mesh.given().twins(), false};
        }
        return {ground->mesh(),
                ground->twins(),
                true,
                {ground->filtered().links().begin(), ground->filtered().links().end()}};
    }

    WalkedMesh mesh;
    std::optional<Surveyor> surveyor;
    std::vector<RouteAnswer> answers;
    AgentGround* ground = nullptr;
};

class Comparison {
public:
    Comparison(const Side& older, const Side& newer, const RunSettings& settings, Findings& findings,
               std::vector<Message>& notes)
        : settings_(settings), rules_(findings.options().rules), older_(older, settings, "the old mesh", notes),
          newer_(newer, settings, "the new mesh", notes), walls_(newer.level), findings_(findings), notes_(notes) {}

    std::optional<Message> make() && {
        const double cell = std::max(cell_size_of(older_.given()), cell_size_of(newer_.given()));
        const compare::DiffOptions options{
            .max_step = settings_.validation.max_step.value_or(settings_.import.agent.step_or_default()),
            .tolerance = settings_.tolerance.value_or(std::max(usual_diff_tolerance, 2 * cell)),
            .agent = agent_for(newer_.mesh.given(), settings_, settings_.radius.value_or(0)),
            .max_work = settings_.validation.max_work,
            .compares_routes =
                rules_.is_on("route-lost") || rules_.is_on("route-gained") || rules_.is_on("route-longer"),
            .least_detour = rules_.is_on("route-longer") ? std::optional{least_detour()} : std::nullopt,
            .uses_a_thread = settings_.import.threads != 1,
            .progress = settings_.progress.begin("comparing")};
        if (!settings_.tolerance && options.tolerance > usual_diff_tolerance) {
            notes_.push_back(say("strips narrower than {}, which is two cells, are ignored; --tolerance changes that",
                                 Length{options.tolerance}));
        }
        compare::Version before = version_of(older_, "the old mesh");
        before.renumbered_surfaces = renumbered_surfaces(older_.given(), newer_.given());
        if (!before.renumbered_surfaces.empty()) {
            notes_.emplace_back("the materials come in another order, and so get other surface types; they were "
                                "compared by name, and --surface NAME=N keeps their types fixed");
        }
        const compare::Version after = version_of(newer_, "the new mesh");
        auto [lost, gained, detours] = compare::find_differences(before, after, options);
        if (!settings_.tolerance && older_.given().format == newer_.given().format) {
            note_scraps(drop_tile_scraps(older_.given(), before, lost.ground) +
                            drop_tile_scraps(newer_.given(), after, gained.ground),
                        options.tolerance);
        }
        RouteChanges routes;
        if (before.can_be_walked && after.can_be_walked) {
            routes = compare_answers(older_.answers, newer_.answers, lost.ground, options.max_step, walls_, notes_);
            add_links("link-lost", "is gone", compare::links_only_in(before, after, options));
            add_links("link-gained", "is new", compare::links_only_in(after, before, options));
        }
        add_longer(std::move(routes.longer), detours, lost.ground, options.max_step);
        add_lost(std::move(lost), std::move(routes.lost));
        add_gained(std::move(gained));
        return why_not_walked_;
    }

private:
    void note_scraps(double area, double tolerance) {
        if (area > 0) {
            notes_.push_back(say("an area of {} has changed on islands of under 8 by 8 cells, which a bake "
                                 "keeps only at the border of a tile; --tolerance {} lists it",
                                 Area{area}, Length{tolerance, true}));
        }
    }

    /// 10 metres, or 500 pixels.
    [[nodiscard]] double least_detour() const {
        const std::optional<double> pixel = pixel_size(newer_.given());
        return pixel ? 500 * *pixel : 1000;
    }

    void add_links(std::string_view rule, std::string_view change, std::span<const Link> links) {
        const auto key_of = [](const Point& from, const Point& to) {
            return std::array{from.x, from.y, from.z, to.x, to.y, to.z};
        };
        std::map<std::array<double, 6>, std::size_t> listed;
        std::vector<Remark> remarks;
        for (const Link& link : links) {
            if (const auto back = listed.find(key_of(link.to.at, link.from.at)); back != listed.end()) {
                remarks[back->second].message += ", and so is the way back";
                listed.erase(back);
            } else if (!link.is_seam) {
                listed.emplace(key_of(link.from.at, link.to.at), remarks.size());
                remarks.push_back({.message = say("{} {}", link_text(link), change),
                                   .subject = walls_.face_near(link.from.at),
                                   .position = link.from.at,
                                   .area = 0});
            }
        }
        findings_.report_largest_first(rule, std::move(remarks));
    }

    /// A detour over lost ground at which a required route has grown is the same news.
    void add_longer(std::vector<Remark> remarks, std::span<const compare::Detour> detours,
                    std::span<const compare::Patch> lost, double max_step) {
        const std::size_t required = remarks.size();
        for (const compare::Detour& detour : detours) {
            const compare::Patch* const cause =
                required != 0 ? compare::first_patch_on(detour.ends, 0, lost, max_step) : nullptr;
            if (cause == nullptr || std::ranges::none_of(std::span{remarks}.first(required), [&](const Remark& remark) {
                    return remark.position == cause->middle;
                })) {
                remarks.push_back({.message = say("the way from {} to {} has grown from {} to {}", detour.ends[0],
                                                  detour.ends[1], Length{detour.before}, Length{detour.after}),
                                   .detail = "it used to cross here",
                                   .subject = walls_.face_near(detour.at),
                                   .position = detour.at,
                                   .area = detour.lost_area});
            }
        }
        findings_.report_largest_first("route-longer", std::move(remarks));
    }

    compare::Version version_of(const WalkedSide& side, std::string_view name) {
        compare::Version version = side.version();
        if (!version.can_be_walked && version.mesh.face_count() != 0 &&
            std::ranges::any_of(
                diff_rules, [&](std::string_view rule) { return rule.starts_with("route") && rules_.is_on(rule); })) {
            why_not_walked_ = say("routes cannot be compared, since {} has errors that `navcheck fix` refuses: {}",
                                  name, side.mesh.refusals().front().message);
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

    /// Reports the remark that `describe` makes of each item, with any further `remarks`.
    template <class Item, class Describe>
    void report_each(std::string_view rule, std::vector<Item>& items, Describe describe,
                     std::vector<Remark> remarks = {}) {
        std::ranges::transform(items, std::back_inserter(remarks), describe);
        findings_.report_largest_first(rule, std::move(remarks));
    }

    void add_lost(compare::Surplus lost, std::vector<Remark> broken_routes) {
        report_each("ground-lost", lost.ground, [&](compare::Patch& patch) {
            const FaceId face = walls_.face_near(patch.middle);
            return remark_on(std::move(patch), "an area of {} is lost", face);
        });
        report_each("surface-changed", lost.surfaces, [&](compare::Patch& patch) {
            const FaceId face = newer_.source_of(patch.other);
            const std::string before = surface_text(older_.given(), older_.source_of(patch.face));
            Remark remark = remark_on(std::move(patch), "an area of {} has another surface type", face);
            remark.detail = say("there it was {}, and is {}", before, surface_text(newer_.given(), face));
            return remark;
        });
        report_each(
            "route-lost", lost.routes,
            [&](compare::CutOff& cut_off) {
                const FaceId face = walls_.face_near(cut_off.crossing.at);
                return route_remark(std::move(cut_off),
                                    {"an area of {} is cut off from the rest",
                                     "an area of {} can no longer be reached from the rest",
                                     "an area of {} no longer leads to the rest"},
                                    "used to cross here", face);
            },
            std::move(broken_routes));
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
    WalkedSide older_;
    WalkedSide newer_;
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
