// A patch goes in passes. Each edits the polygons, puts that into the bytes, and reads those back as any file is read.
// So it is the engine's own joining that shows whether a way has been cut, and a pass that finds nothing to do proves
// that a second `fix` would not either.

#include "formats/patching/patch_level.hpp"
#include "base/text.hpp"
#include "formats/engines.hpp"
#include "formats/patching/steps.hpp"
#include "formats/patching/store_edits.hpp"
#include "formats/table.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/link_text.hpp"
#include "navmesh/origins.hpp"
#include "navmesh/polygon_geometry.hpp"
#include "repair/steps.hpp"
#include "validate/check.hpp"

#include <navcheck/source_layout.hpp>

namespace navcheck {

namespace patching {
namespace {

/// For each polygon of the patched files, the one of the editor's mesh that it came from.
std::vector<PolygonId> sources_after(const Editor& editor, std::span<const StoreEdits> edits) {
    const PolygonMesh& mesh = editor.mesh;
    std::vector<const StoreEdits*> of_group(mesh.groups.size());
    for (const StoreEdits& edited : edits) {
        std::ranges::for_each(edited.store->groups, [&](std::size_t group) { of_group[group] = &edited; });
    }
    std::vector<PolygonId> sources;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
        if (of_group[group] == nullptr) {
            std::ranges::copy(mesh.polygons_of(group), std::back_inserter(sources));
            continue;
        }
        const std::uint32_t shift =
            mesh.groups[group].first.index() - mesh.groups[of_group[group]->store->groups.front()].first.index();
        for (const PolygonId id : of_group[group]->order) {
            const auto changed = editor.changed().find(id);
            sources.emplace_back((changed != editor.changed().end() ? changed->second.source : id).index() + shift);
        }
    }
    return sources;
}

/// Holds the mesh after a pass to the ways that the one before it had.
class WayCheck {
public:
    WayCheck(const PolygonMesh& before, const PolygonMesh& after, std::span<const PolygonId> sources)
        : before_(before), after_(after), sources_(sources), old_(sure_islands(before)), new_(polygon_islands(after)) {}

    /// Calls `lose(from, to, its link or null)` for each way that is gone.
    template <class Lose>
    void run(const Editor& editor, Lose lose) {
        // For the first polygon of each old island.
        std::vector<PolygonId> heirs(before_.states.size());
        std::set<std::uint32_t> cut_off;
        for (const PolygonId polygon : after_.polygon_ids()) {
            if (const PolygonId source = sources_[polygon.index()]; after_.is_ground(polygon)) {
                PolygonId& heir = heirs[old_.find(source.index())];
                heir = heir ? heir : polygon;
                if (new_.find(heir.index()) != new_.find(polygon.index()) &&
                    cut_off.insert(new_.find(polygon.index())).second) {
                    lose(source, sources_[heir.index()], nullptr);
                }
            }
        }
        const auto key_of = [](const Link& link, std::uint32_t from, std::uint32_t to) {
            return std::tuple{link.name, link.id, from, to};
        };
        std::multiset<decltype(key_of({}, 0, 0))> kept;
        for (const Link& link : after_.links) {
            kept.insert(key_of(link, new_.find(link.from_polygon.index()), new_.find(link.to_polygon.index())));
        }
        for (const Link& link : before_.links) {
            const PolygonId from = heirs[old_.find(link.from_polygon.index())];
            const PolygonId to = heirs[old_.find(link.to_polygon.index())];
            const auto found =
                from && to ? kept.find(key_of(link, new_.find(from.index()), new_.find(to.index()))) : kept.end();
            if (found != kept.end()) {
                kept.erase(found);
            } else if (!editor.is_dropped(link.from_polygon) &&
                       !(link.both_ways && editor.is_dropped(link.to_polygon))) {
                lose(link.from_polygon, link.to_polygon, &link);
            }
        }
    }

private:
    /// A stored neighbour that only one side names is a fault, and no way that anybody meant.
    static DisjointSets sure_islands(const PolygonMesh& mesh) {
        DisjointSets islands =
            polygon_islands(mesh, [](const EdgeContact& contact) { return contact.kind != EdgeContact::Kind::stray; });
        for (const auto& [one, other] : estranged_neighbours(mesh)) {
            islands.unite(one.index(), other.index());
        }
        return islands;
    }

    const PolygonMesh& before_;
    const PolygonMesh& after_;
    std::span<const PolygonId> sources_;
    DisjointSets old_;
    DisjointSets new_;
};

/// Mending the joins logs what it makes of each edge. Some of its walls have been connected since, and between regions
/// its connections are only a plan for the ground.
void log_joins(std::vector<Change> changes, const Editor& editor, PatchLog& log) {
    std::erase_if(changes, [&](const Change& change) {
        const auto* const edge = std::get_if<PolygonEdgeId>(&change.message.arguments().front().value);
        if (edge == nullptr || editor.store_of(editor.mesh.owner(*edge)) == nullptr) {
            return edge != nullptr;
        }
        const Side side = editor.side_for(*edge);
        const Piece piece = editor.piece(side.piece);
        const std::size_t k = piece.find(side.seam);
        const bool is_wall = k < piece.size() && !piece[k].is_border && !editor.across(side);
        return change.action == "drop-connection" ? !is_wall : k == piece.size() || !editor.across(side);
    });
    log.changes.insert(log.changes.begin(), changes.begin(), changes.end());
}

class Patcher {
public:
    Patcher(const SharedLevel& level, InputFiles files, const ImportOptions& reading, const RepairOptions& options)
        : input_(*level->file().polygons), code_(*input_.engine->code), reading_(reading), options_(options),
          done_{{}, level, std::move(files)} {}

    PatchedLevel run() && {
        constexpr int most_passes = 8;
        refuse_bad_corners();
        const bool has_cells = std::ranges::any_of(input_.groups, is_cell);
        for (int pass = 0;
             has_cells && pass < most_passes && refusals_.empty() && make_pass(&Patcher::mend_tiles, false); ++pass) {
        }
        for (int pass = 0; pass < most_passes && refusals_.empty() && make_pass(&Patcher::mend, pass == 0); ++pass) {
        }
        if ((options_.drop_islands || options_.min_area > 0) && refusals_.empty() && !mesh().states.empty()) {
            make_pass(&Patcher::drop_islands, false);
        }
        if (refusals_.empty()) {
            refuse_errors_left();
        }
        const std::size_t most = options_.validation.max_findings;
        if (!refusals_.empty()) {
            refusals_.resize(most == 0 ? refusals_.size() : std::min(most, refusals_.size()));
            return {{.refusals = std::move(refusals_)}, nullptr, {}};
        }
        for (Change& change : changes_) {
            if (++done_.result.change_counts[change.action] <= most || most == 0) {
                done_.result.changes.push_back(std::move(change));
            }
        }
        done_.files.state = InputFiles::State::patched;
        return std::move(done_);
    }

private:
    using Steps = void (Patcher::*)(Editor& editor, bool is_first, PatchLog& log);

    static bool is_cell(const PolygonGroup& group) { return group.kind == PolygonGroup::Kind::cell; }
    [[nodiscard]] const PolygonMesh& mesh() const { return *done_.level->file().polygons; }

    void refuse_bad_corners() {
        PatchLog log{input_, {}};
        for (const PolygonId polygon : input_.polygon_ids()) {
            if (input_.state(polygon) == PolygonState::bad_corner ||
                input_.state(polygon) == PolygonState::outside_tile) {
                log.refuse("unknown-place", polygon, "{} has a bad corner, and where it belongs cannot be guessed",
                           log.name(polygon));
            }
        }
        refusals_ = std::move(log.refusals);
    }

    /// Only what is wrong with a tile itself, since other cells and other scenes have it too.
    void mend_tiles(Editor& editor, bool /*is_first*/, PatchLog& log) {
        mend_with({options_.validation}, editor, false, log);
    }
    void mend(Editor& editor, bool is_first, PatchLog& log) { mend_with(options_, editor, is_first, log); }

    void mend_with(const RepairOptions& options, Editor& editor, bool is_first, PatchLog& log) {
        const ValidateOptions& checks = options.validation;
        const JoinTolerance tolerance{checks.gap, std::max(checks.gap, checks.max_step.value_or(0))};
        const double step = checks.max_step.value_or(default_tallest_step);
        drop_non_polygons(editor, log);
        orient_polygons(editor, log);
        rejoin_neighbours(editor, estranged_neighbours(mesh()), tolerance, log);
        mend_shapes(editor, step, log);
        if (options.join) {
            cut_back_overlaps(editor, tolerance, log);
            join_walls(editor, tolerance, log);
            mend_shapes(editor, step, log);
        }
        // Each pass would allow the same drift once more.
        if (checks.min_edge > 0 && is_first) {
            collapse_short_sides(editor, *checks.min_edge, log);
        }
        editor.storage.mend(editor, mesh(), log);
        if (!editor.may_go_on()) {
            log.refusals.push_back(
                {{"the limit of work was reached, so the polygons are too tangled to be mended"}, "too-tangled"});
        }
    }

    void drop_islands(Editor& editor, bool /*is_first*/, PatchLog& log) {
        PolygonId start;
        if (const std::optional<Point>& at = options_.validation.start) {
            const Document& ground = done_.level->ground();
            const FaceId face = nearest_faces(ground.mesh, std::array{*at}).front();
            if (!face) {
                log.refusals.push_back(
                    {{say("no ground lies over or under --start {}, so which ground to keep is not known", *at)},
                     "start-off-mesh"});
                return;
            }
            start = PolygonId{source_numbers(ground).polygons[face.index()]};
        }
        drop_polygon_islands(editor, start, options_, log);
    }

    /// False if it changed no byte.
    bool make_pass(Steps steps, bool is_first) {
        // How many passes it takes is not known. Two are usual, and each gets half of what is left.
        const Progress progress = progress_.part(1 - share_left_, 1 - share_left_ / 2);
        share_left_ /= 2;
        const SharedLevel before = done_.level;
        const PolygonMesh& given = mesh();
        std::optional<MendedPolygons> mended = code_.mend(given);
        const std::unique_ptr<Storage> storage = code_.storage(mended ? mended->mesh : given);
        std::erase_if(storage->stores, [&](const Store& store) {
            return std::ranges::any_of(store.groups, [&](std::size_t group) { return is_cell(given.groups[group]); }) !=
                   (steps == &Patcher::mend_tiles);
        });
        Editor editor{*storage};
        PatchLog log{input_, sources_};
        progress.reach(0.2);
        (this->*steps)(editor, is_first, log);
        progress.reach(0.5);
        const std::vector<StoreEdits> edits = gather_edits(editor, given.bad_neighbours);
        refusals_ = std::move(log.refusals);
        if (!refusals_.empty() || !storage->patch(editor, edits, done_.files)) {
            return false;
        }
        if (mended) {
            log_joins(std::move(mended->changes), editor, log);
        }
        progress.reach(0.6);
        read_back();
        std::vector<PolygonId> sources = sources_after(editor, edits);
        if (refusals_.empty()) {
            check_ways(given, editor, sources, log);
        }
        std::ranges::move(log.changes, std::back_inserter(changes_));
        std::ranges::for_each(
            sources, [&](PolygonId& polygon) { polygon = sources_.empty() ? polygon : sources_[polygon.index()]; });
        sources_ = std::move(sources);
        return true;
    }

    void read_back() {
        const std::vector<Source> sources = done_.files.sources();
        Result<Document> file = guarded([&] { return row_of(code_.format).read({sources, code_.format, reading_}); });
        if (!file) {
            refusals_.push_back({{"the mended file would not load: " + file.failure().message}, "still-invalid"});
            return;
        }
        done_.level = level_of(std::move(*file));
    }

    void check_ways(const PolygonMesh& given, const Editor& editor, std::span<const PolygonId> sources, PatchLog& log) {
        WayCheck{given, mesh(), sources}.run(editor, [&](PolygonId from, PolygonId to, const Link* link) {
            const Message way =
                link != nullptr ? link_text(*link) : say("the way from {} to {}", log.name(from), log.name(to));
            if (options_.drop_links) {
                log.change(link != nullptr ? "drop-link" : "cut-route", from, "lost {}", way);
            } else {
                refusals_.push_back(
                    log.entry(lost_link, from, say("the repair would lose {}; --drop-links accepts that", way)));
            }
        });
    }

    void refuse_errors_left() {
        ValidateOptions gates{.rules = RuleSet{*input_.engine},
                              .max_findings =
                                  std::ranges::any_of(input_.groups, is_cell) ? options_.validation.max_findings : 1};
        gates.rules.disable("all");
        std::ranges::for_each(input_.engine->gates, [&](const Gate& gate) { gates.rules.enable(gate.rule); });
        for (const Finding& error : run_rules(*done_.level, gates).findings) {
            Change refusal{{.message = "this cannot be mended by a small edit: " + error.message,
                            .detail = error.detail,
                            .position = error.position},
                           code_.misfit.empty() ? "still-invalid" : std::string{code_.misfit}};
            if (!error.place.cell.empty() && !error.tile_fault) {
                refusal.message =
                    say("no edit of a tile cures this, so erase cell ({}) in {}, or one of the others: {}",
                        error.place.cell, in_quotes(error.place.region), error.message);
                refusal.action = "tile-cells";
            }
            if (error.rule == "empty-mesh") {
                refusal = {{"no polygon has area from above, so there is no ground to keep"}, "nothing-left"};
            }
            refusals_.push_back(std::move(refusal));
        }
    }

    const PolygonMesh& input_;
    const detail::EngineCode& code_;
    const ImportOptions& reading_;
    const RepairOptions& options_;
    Progress progress_ = options_.validation.progress.begin("repairing");
    double share_left_ = 1;
    PatchedLevel done_;
    /// For each polygon of the level so far, the input's. It is empty while they are the same.
    std::vector<PolygonId> sources_;

    std::vector<Change> changes_;
    std::vector<Change> refusals_;
};

} // namespace
} // namespace patching

bool can_patch(Format format, const EngineProfile& engine) {
    return engine.code != nullptr && engine.code->storage != nullptr && engine.code->format == format;
}

PatchedLevel patch_level(const SharedLevel& level, InputFiles files, const ImportOptions& reading,
                         const RepairOptions& options) {
    PatchedLevel done = patching::Patcher{level, std::move(files), reading, options}.run();
    locate_all(level->file(), done.result.changes);
    locate_all(level->file(), done.result.refusals);
    return done;
}

} // namespace navcheck
