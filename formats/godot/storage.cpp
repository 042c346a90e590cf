// What Godot allows a patch to do, and the cure for its edge errors. Godot stores no neighbours, so an edit must leave
// the two sides of each seam on one key. Where more than two edges have a key, either an edge that is shorter than a
// cell is collapsed, or an end of one of them is moved to another cell, with all that is joined to it there. In 3D that
// is up or down before sideways, which leaves the floor as it was from above. Every edit is counted in all regions that
// share the mesh.

#include "formats/godot/godot.hpp"
#include "formats/godot/key_counts.hpp"
#include "formats/godot/patch_file.hpp"
#include "formats/patching/steps.hpp"
#include "geometry/vectors.hpp"

namespace navcheck::godot {
namespace {

using namespace patching;

/// In mesh units.
constexpr double slight_length = 4;

class GodotStorage final : public Storage {
public:
    explicit GodotStorage(const PolygonMesh& polygons)
        : Storage(polygons), origin_(*origin_of(polygons)), grid_(origin_.settings, origin_.version) {
        has_steps = false;
        std::map<const StoredMesh*, std::size_t> numbers;
        for (std::size_t group = 0; group < origin_.regions.size(); ++group) {
            const std::size_t number =
                numbers.try_emplace(origin_.regions[group].mesh.get(), numbers.size()).first->second;
            stores.resize(numbers.size());
            stores[number].groups.push_back(group);
        }
        for (Store& store : stores) {
            // It is edited through a region in which it is walked on, and lies as it is stored if there is one.
            const auto rank = [&](std::size_t group) {
                const PlacedRegion& region = origin_.regions[group];
                const auto is_ground = [&](PolygonId polygon) { return mesh.is_ground(polygon); };
                return std::tuple{!region.is_chosen, std::ranges::none_of(mesh.polygons_of(group), is_ground),
                                  mesh.groups[group].lists_backwards, in_doubles(region.world).mirrors(),
                                  region.world.y.y < 0.5F};
            };
            const auto best = std::ranges::min_element(store.groups, {}, rank);
            std::rotate(store.groups.begin(), best, best + 1);
            const PlacedRegion& first = origin_.regions[store.groups.front()];
            store.first_vertex = first.first_vertex;
            store.vertex_count = static_cast<std::uint32_t>(first.mesh->vertices.size());
            store.is_apart = first.mesh->file.has_value();
        }
        std::erase_if(stores, [&](const Store& store) { return !origin_.regions[store.groups.front()].is_chosen; });
    }

    [[nodiscard]] Point stored(const Store& store, std::uint32_t vertex) const override {
        return as_point(origin_.regions[store.groups.front()].mesh->vertices[vertex - store.first_vertex]);
    }
    [[nodiscard]] Point placed(std::size_t group, const Point& own) const override {
        return as_point(origin_.regions[group].world(to_vector(own)));
    }
    [[nodiscard]] Point unplaced(std::size_t group, const Point& world) const override {
        return as_point(to_vector(undo(in_doubles(origin_.regions[group].world), world)));
    }

    bool admit(const Editor& editor, const Rewrite& rewrite) override {
        if (!editor.all_sides(rewrite, [&](const Piece& piece, std::size_t k, const Piece& beyond) {
                return is_joined(editor, piece, k, beyond);
            })) {
            return false;
        }
        const int before = counts().new_errors();
        count(editor, rewrite, 1);
        const int change = counts().new_errors() - before;
        if (change < (aim_ == Aim::no_new_error ? 1 : 0) && (aim_ != Aim::own_keys || has_own_keys(editor, rewrite))) {
            return true;
        }
        count(editor, rewrite, -1);
        return false;
    }

    void take(const Editor& editor, const Rewrite& rewrite) override { count(editor, rewrite, 1); }

    void mend(Editor& editor, const PolygonMesh& given, PatchLog& log) override {
        std::set<SeamId> suspects;
        for (const RefusedEdge& refused : origin_of(given)->refused_edges) {
            const auto is_in_region = [&](PolygonEdgeId edge) {
                return &mesh.group(mesh.owner(edge)) == &mesh.group(mesh.owner(refused.edge));
            };
            // A tile is in other cells too, so it is not bent to suit how some of them are laid.
            if (editor.store_of(mesh.owner(refused.edge)) == nullptr ||
                (mesh.group(mesh.owner(refused.edge)).kind == PolygonGroup::Kind::cell &&
                 !std::ranges::all_of(refused.holders, is_in_region))) {
                continue;
            }
            // Between regions, the two that Godot has joined stay so.
            for (const PolygonEdgeId edge : {refused.edge, refused.holders[0], refused.holders[1]}) {
                if (is_in_region(edge)) {
                    suspects.insert(editor.side_for(edge).seam);
                }
            }
        }
        // The shortest moves are tried everywhere before any longer one.
        for (const Aim aim : {Aim::own_keys, Aim::fewer_errors, Aim::parting}) {
            aim_ = aim;
            for (const double cells : {0.25, 0.5, 1.01, 2.01, 3.01}) {
                for (bool has_mended = true; has_mended && editor.may_go_on();) {
                    has_mended = false;
                    for (const SeamId seam : std::vector<SeamId>{suspects.begin(), suspects.end()}) {
                        has_mended = mend_seam(editor, seam, cells, suspects, log) || has_mended;
                    }
                }
            }
        }
        aim_ = Aim::no_new_error;
    }

    bool patch(const Editor& editor, std::span<const StoreEdits> edits, InputFiles& files) const override {
        files.extension = origin_.extension;
        std::map<std::filesystem::path, std::vector<EditedResource>> by_file;
        std::map<std::filesystem::path, Source> sources;
        for (const StoreEdits& edited : edits) {
            const StoredMesh& resource = *origin_.regions[edited.store->groups.front()].mesh;
            by_file[resource.name].push_back({resource.resource, &edited});
            if (resource.file) {
                sources.emplace(resource.name, *resource.file);
            }
        }
        bool has_changed = false;
        for (const auto& [name, resources] : by_file) {
            const auto known = std::ranges::find(files.others, name, &InputFiles::File::name);
            InputFiles::File& file = name.empty() ? files.inputs.front()
                                     : known != files.others.end()
                                         ? *known
                                         : files.others.emplace_back(InputFiles::File{sources.at(name), {}, name});
            const std::string before = file.bytes();
            has_changed = file.replace(before, patched_file(before, resources, editor)) || has_changed;
        }
        std::erase_if(files.others, [](const InputFiles::File& file) { return !file.patched; });
        return has_changed;
    }

private:
    enum class Aim : std::uint8_t {
        no_new_error,
        fewer_errors,
        /// As well as that, no edge that moves is joined to one that it was not.
        own_keys,
        /// Fewer errors, though corners that were joined only by their cell may part.
        parting,
    };

    KeyCounts& counts() { return counts_ ? *counts_ : counts_.emplace(mesh, origin_); }

    [[nodiscard]] PointKey key_at(const Editor& editor, const Piece& piece, std::size_t k, std::size_t group) const {
        return grid_.key(as_godot_has_it(mesh, editor.world(piece, k, group)));
    }
    [[nodiscard]] EdgeKey key_of(const Editor& editor, const Piece& piece, std::size_t k, std::size_t group) const {
        return std::minmax({key_at(editor, piece, k, group), key_at(editor, piece, k + 1, group)});
    }

    /// Counts the edges of a rewrite in place of those that it replaces or, with a sign of -1, takes that back.
    void count(const Editor& editor, const Rewrite& rewrite, int sign) {
        for (const auto& [id, after] : rewrite) {
            if (!takes_part(mesh.state(after.source))) {
                continue;
            }
            const Piece before = editor.is_live(id) ? editor.piece(id) : Piece{};
            for (const std::size_t group : editor.store_of(after.source)->groups) {
                if (!origin_.joins(group)) {
                    continue;
                }
                editor.spend(before.size() + after.size());
                for (std::size_t k = 0; k < before.size(); ++k) {
                    counts().add(group, key_of(editor, before, k, group), -sign);
                }
                for (std::size_t k = 0; k < after.size(); ++k) {
                    counts().add(group, key_of(editor, after, k, group), sign);
                }
            }
        }
    }

    [[nodiscard]] bool is_joined(const Editor& editor, const Piece& piece, std::size_t k, const Piece& beyond) const {
        return beyond.size() == 0 || std::ranges::any_of(editor.store_of(piece.source)->groups, [&](std::size_t group) {
                   return key_of(editor, piece, k, group) == key_of(editor, beyond, beyond.find(piece[k].seam), group);
               });
    }

    [[nodiscard]] bool has_own_keys(const Editor& editor, const Rewrite& rewrite) {
        return editor.all_sides(rewrite, [&](const Piece& piece, std::size_t k, const Piece& beyond) {
            const bool has_moved = editor.is_on_trial(piece[k].vertex) || editor.is_on_trial(piece[k + 1].vertex);
            return !has_moved || std::ranges::all_of(editor.store_of(piece.source)->groups, [&](std::size_t group) {
                return counts().rivals(group, key_of(editor, piece, k, group)) <= (beyond.size() == 0 ? 1 : 2);
            });
        });
    }

    /// A group in which too many edges have the key of a side, if there is one.
    [[nodiscard]] std::optional<std::size_t> crowded_group(const Editor& editor, const Side& side) {
        const Piece piece = editor.piece(side.piece);
        for (const std::size_t group : editor.store_of(piece.source)->groups) {
            editor.spend(1);
            if (counts().rivals(group, key_of(editor, piece, piece.find(side.seam), group)) > 2) {
                return group;
            }
        }
        return std::nullopt;
    }

    bool mend_seam(Editor& editor, SeamId seam, double cells, std::set<SeamId>& suspects, PatchLog& log) {
        const Side side{std::ranges::min(editor.owners(seam)), seam};
        const std::optional<std::size_t> group = side.piece ? crowded_group(editor, side) : std::nullopt;
        if (!group) {
            suspects.erase(seam);
            return false;
        }
        const std::array ends{fan_at(editor, side), fan_at(editor, side_after(editor, side))};
        const bool is_mended =
            std::ranges::any_of(ends, [&](const Fan& fan) { return collapse_at(editor, fan, *group, cells, log); }) ||
            std::ranges::any_of(ends, [&](const Fan& fan) { return move(editor, fan, cells, log); });
        for (const Fan& fan : is_mended ? std::span<const Fan>{ends} : std::span<const Fan>{}) {
            // A collapse passes seams on to the sides round it.
            for (const Side& corner : fan.corners) {
                std::ranges::for_each(editor.piece(corner.piece).ring,
                                      [&](const Corner& other) { suspects.insert(other.seam); });
            }
        }
        return is_mended;
    }

    /// A collapse leaves no sliver for the next move of the region to crush, so it is preferred to a move as long.
    bool collapse_at(Editor& editor, const Fan& fan, std::size_t group, double cells, PatchLog& log) {
        const double reach = std::max(cells * grid_.cell() * mesh.placement.scale, slight_length);
        for (const Side& corner : fan.corners) {
            const Piece piece = editor.piece(corner.piece);
            const std::size_t k = piece.find(corner.seam) + piece.size();
            for (const std::size_t from : {k, k - 1}) {
                const double size = length(editor.at(piece, from + 1) - editor.at(piece, from));
                if (size > reach || key_at(editor, piece, from, group) != key_at(editor, piece, from + 1, group)) {
                    continue;
                }
                // The earlier vertex stays if it can.
                const bool is_backwards = piece[from].vertex < piece[from + 1].vertex;
                for (const bool way : {is_backwards, !is_backwards}) {
                    const Rewrite rewrite = collapse(editor, {corner.piece, piece[from].seam}, way);
                    // A ledge that is narrower than a cell has a short edge too.
                    const double cell = grid_.cell() * mesh.placement.scale;
                    if ((size <= slight_length || std::abs(area_gained(editor, rewrite)) <= cell * cell / 2) &&
                        editor.try_apply(rewrite, Demand::no_new_fault)) {
                        log.change("merge-vertices", piece.source,
                                   "merged two corners of {} that were {} apart, in one cell of Godot's grid",
                                   log.name(piece.source), Length{size});
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /// Gives a seam of its own to each side that a move takes off the key of the side beyond it.
    void part_seams(Editor& editor, Rewrite& rewrite) const {
        std::set<std::pair<const Piece*, std::size_t>> parted;
        static_cast<void>(editor.all_sides(rewrite, [&](const Piece& piece, std::size_t k, const Piece& beyond) {
            if (!is_joined(editor, piece, k, beyond)) {
                parted.emplace(&piece, k);
            }
            return true;
        }));
        for (auto& [id, piece] : rewrite) {
            for (std::size_t k = 0; k < piece.size(); ++k) {
                piece[k].seam = parted.contains({&piece, k}) ? editor.new_seam() : piece[k].seam;
            }
        }
    }

    bool move(Editor& editor, Fan fan, double cells, PatchLog& log) {

        const PolygonId source = editor.piece(fan.corners.front().piece).source;
        const Point from = ends_of(editor, fan.corners.front())[0];
        const bool is_flat = mesh.placement.axes != Axes::space;
        std::erase_if(fan.corners, [&](const Side& corner) {
            return aim_ == Aim::parting && from_above(ends_of(editor, corner)[0]) != from_above(from);
        });
        for (const auto axis : {&Point::z, &Point::x, &Point::y}) {
            const double distance = cells * (axis == &Point::z ? grid_.height() : grid_.cell()) * mesh.placement.scale;
            for (const double to : {from.*axis + distance, from.*axis - distance}) {
                // A border may be all that joins two regions, so it moves only as a last resort.
                if ((axis == &Point::z && is_flat) || (fan.is_pinned && aim_ == Aim::own_keys)) {
                    continue;
                }
                Rewrite rewrite;
                move_fan(
                    editor, fan,
                    [&](Point at) {
                        at.*axis = to;
                        return at;
                    },
                    rewrite);
                if (aim_ == Aim::parting) {
                    part_seams(editor, rewrite);
                }
                if (editor.try_apply(rewrite, Demand::no_new_fault)) {
                    log.change("move-vertex", source, "moved a corner of {} by {}, into another cell of Godot's grid",
                               log.name(source), Length{distance});
                    return true;
                }
            }
        }
        return false;
    }

    const Origin& origin_;
    Grid grid_;
    /// Made for the first edit.
    std::optional<KeyCounts> counts_;
    Aim aim_ = Aim::no_new_error;
};

} // namespace

std::unique_ptr<Storage> storage_of(const PolygonMesh& mesh) {
    return std::make_unique<GodotStorage>(mesh);
}

} // namespace navcheck::godot
