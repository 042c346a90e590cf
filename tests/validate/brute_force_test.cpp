#include "navmesh/mesh_info.hpp"
#include "support/meshes.hpp"

#include <cmath>
#include <complex>
#include <set>

// Every pair is tried, with arithmetic that shares nothing with the library's.
namespace navcheck::test {
namespace {

using Flat = std::complex<double>;

Flat flat(const Vertex& at) {
    return {static_cast<double>(at.x), static_cast<double>(at.y)};
}

/// Patches that grow face by face on a small grid, and so touch, cross themselves and cross each other.
GroundMesh crowded_level(std::mt19937& random) {
    GroundMesh mesh;
    const int pitch = pick(random, 1, 4);
    const auto anywhere = [&] {
        return Vertex{pitch * pick(random, 0, 6), pitch * pick(random, 0, 6),
                      1.5F * static_cast<float>(pick(random, 0, 3))};
    };
    for (int patch = pick(random, 1, 8); patch > 0; --patch) {
        std::vector<std::array<VertexId, 2>> open;
        for (int tries = pick(random, 2, 16); tries > 0; --tries) {
            const Vertex a = open.empty() ? anywhere() : mesh.vertex(open.back()[1]);
            const Vertex b = open.empty() ? anywhere() : mesh.vertex(open.back()[0]);
            const Vertex c = anywhere();
            if (cross(a, b, c) >= 0) {
                continue;
            }
            if (open.empty()) {
                open.push_back({mesh.add_vertex(b), mesh.add_vertex(a)});
            }
            const auto [to, from] = open.back();
            const VertexId apex = mesh.add_vertex(c);
            mesh.add_face({from, to, apex});
            open.back() = {to, apex};
            open.push_back({apex, from});
            std::ranges::shuffle(open, random);
        }
    }
    return shuffled(connected(mesh), random);
}

/// The heights at a point in or on a face, or nothing.
std::optional<double> height_in(const Triangle& face, Flat point) {
    double height = 0;
    for (int k = 0; k < 3; ++k) {
        const Flat from = flat(face[(k + 1) % 3]);
        const double weight =
            (std::conj(flat(face[(k + 2) % 3]) - from) * (point - from)).imag() / static_cast<double>(cross(face));
        if (weight < -1e-9) {
            return std::nullopt;
        }
        height += weight * face[k].z;
    }
    return height;
}

bool overlap_by_corners(const Triangle& a, const Triangle& b) {
    std::vector<Flat> points;
    for (int i = 0; i < 3; ++i) {
        points.insert(points.end(), {flat(a[i]), flat(b[i])});
        for (int j = 0; j < 3; ++j) {
            const Flat along = flat(a[(i + 1) % 3]) - flat(a[i]);
            const Flat other = std::conj(flat(b[(j + 1) % 3]) - flat(b[j]));
            if ((other * along).imag() != 0) {
                points.push_back(flat(a[i]) +
                                 along * ((other * (flat(b[j]) - flat(a[i]))).imag() / (other * along).imag()));
            }
        }
    }
    std::erase_if(points, [&](Flat point) { return !height_in(a, point) || !height_in(b, point); });
    bool has_area = false;
    bool below = false;
    bool above = false;
    for (const Flat p : points) {
        const double rise = *height_in(a, p) - *height_in(b, p);
        below = below || rise <= 2 + 1e-7;
        above = above || rise >= -2 - 1e-7;
        has_area = has_area || std::ranges::any_of(points, [&](Flat q) {
                       return std::abs((std::conj(p - points[0]) * (q - points[0])).imag()) > 1e-9;
                   });
    }
    return has_area && below && above;
}

bool boxes_overlap(const Triangle& a, const Triangle& b) {
    const auto starts_before_end = [](const Triangle& p, const Triangle& q) {
        return std::min({p[0].x, p[1].x, p[2].x}) < std::max({q[0].x, q[1].x, q[2].x}) &&
               std::min({p[0].y, p[1].y, p[2].y}) < std::max({q[0].y, q[1].y, q[2].y});
    };
    return starts_before_end(a, b) && starts_before_end(b, a);
}

bool is_thin_floor(const HalfEdgeMesh& mesh, HalfEdgeId e, HalfEdgeId f) {
    const auto depth = [&](HalfEdgeId edge, HalfEdgeId corner) {
        return -static_cast<double>(cross(mesh.corner(edge), mesh.corner(next(edge)), mesh.corner(corner))) /
               std::abs(flat(mesh.corner(next(edge))) - flat(mesh.corner(edge)));
    };
    return depth(e, previous(e)) <= 2 && depth(f, previous(f)) <= 2 && depth(e, f) + depth(e, next(f)) > 0;
}

bool are_exact_partners(const HalfEdgeMesh& mesh, HalfEdgeId e, HalfEdgeId f) {
    const auto meet = [&](HalfEdgeId a, HalfEdgeId b) {
        return flat(mesh.corner(a)) == flat(mesh.corner(b)) && std::abs(mesh.corner(a).z - mesh.corner(b).z) <= 2;
    };
    return mesh.is_external(f) && meet(e, next(f)) && meet(f, next(e));
}

bool has_exact_partner(const HalfEdgeMesh& mesh, HalfEdgeId e) {
    return std::ranges::any_of(mesh.half_edge_ids(), [&](HalfEdgeId f) { return are_exact_partners(mesh, e, f); });
}

/// `f` follows `e` round a spike, or one of them is short.
bool are_harmless_neighbours(const HalfEdgeMesh& mesh, HalfEdgeId e, HalfEdgeId f) {
    const auto along = [&](HalfEdgeId edge) { return flat(mesh.corner(next(edge))) - flat(mesh.corner(edge)); };
    double angle = 0;
    for (const HalfEdgeId corner : mesh.half_edge_ids()) {
        angle += mesh.start(corner) == mesh.start(f) ? std::abs(std::arg(-along(previous(corner)) / along(corner))) : 0;
    }
    return mesh.next_external(e) == f &&
           (angle < std::numbers::pi / 2 - 1e-9 || std::abs(along(e)) < 8 || std::abs(along(f)) < 8);
}

void compare_edges(const HalfEdgeMesh& mesh, HalfEdgeId e, HalfEdgeId f, std::set<std::string>& found) {
    const Vertex a = mesh.corner(e), b = mesh.corner(next(e)), c = mesh.corner(f), d = mesh.corner(next(f));
    // In a frame where f runs from 0 along the real axis.
    const auto local = [&](const Vertex& at) { return (flat(at) - flat(c)) * std::conj(flat(d) - flat(c)); };
    const double size = std::abs(flat(d) - flat(c));
    const double end = local(d).real();
    const Flat heading = local(b) - local(a);
    const double apart = std::max(std::abs(flat(a) - flat(d)), std::abs(flat(b) - flat(c)));
    if (f < e && heading.real() < 0 && apart <= 2 && std::abs(a.z - d.z) <= 2 && std::abs(b.z - c.z) <= 2) {
        found.insert(label(apart == 0 ? "unconnected-edge" : "near-miss", e));
    }
    const auto is_beside = [&](const Vertex& at) {
        const double along = std::clamp(local(at).real(), 0.0, end);
        const double share = (along - local(a).real()) / heading.real();
        return std::abs((local(a) + heading * share).imag()) / size <= 2 + 1e-7 &&
               std::abs(a.z + (b.z - a.z) * share - c.z - (d.z - c.z) * along / end) <= 2 + 1e-7;
    };
    for (const HalfEdgeId tip : {e, next(e)}) {
        const Vertex at = mesh.corner(tip);
        if (-heading.real() > std::abs(heading.imag()) && local(at).real() > 0 && local(at).real() < end &&
            std::abs(flat(at) - flat(c)) > 2 && std::abs(flat(at) - flat(d)) > 2 && is_beside(a) && is_beside(b)) {
            found.insert(label("t-junction", mesh.start(tip)));
        }
    }
}

void compare_faces(const HalfEdgeMesh& mesh, FaceId face, std::set<std::string>& found) {
    const auto [a, b, c] = mesh.triangle(face);
    for (const FaceId other : IdRange<FaceId>{face.index()}) {
        if (overlap_by_corners({a, b, c}, mesh.triangle(other))) {
            found.insert(label("overlap", face));
        }
    }
    const auto doubled = static_cast<double>(-cross(a, b, c));
    if (doubled * doubled <
        std::max({std::norm(flat(a) - flat(b)), std::norm(flat(b) - flat(c)), std::norm(flat(c) - flat(a))})) {
        found.insert(label("sliver", face));
    }
    const Flat gradient = (double{b.z - a.z} * (flat(c) - flat(a)) - double{c.z - a.z} * (flat(b) - flat(a))) / doubled;
    if (std::abs(gradient) > 1 + 1e-9) {
        found.insert(label("steep-face", face));
    }
    for (const HalfEdgeId e : half_edges(face)) {
        const HalfEdgeId twin = mesh.twin(e);
        if (twin < e && std::max(std::abs(mesh.corner(e).z - mesh.corner(next(twin)).z),
                                 std::abs(mesh.corner(next(e)).z - mesh.corner(twin).z)) > 2) {
            found.insert(label("step-height", e));
        }
        for (const HalfEdgeId f : mesh.half_edge_ids()) {
            if (!twin && mesh.is_external(f) && face_of(f) != face && !are_harmless_neighbours(mesh, e, f) &&
                !are_harmless_neighbours(mesh, f, e) && !is_thin_floor(mesh, e, f) &&
                (are_exact_partners(mesh, e, f) || !(has_exact_partner(mesh, e) || has_exact_partner(mesh, f)))) {
                compare_edges(mesh, e, f, found);
            }
        }
    }
}

/// The first face of each island, and its area.
std::map<FaceId, std::int64_t> flood_islands(const HalfEdgeMesh& mesh) {
    std::vector<FaceId> first(mesh.face_ids().begin(), mesh.face_ids().end());
    for (std::size_t round = 0; round < mesh.face_count(); ++round) {
        for (const FaceId face : mesh.face_ids()) {
            for (const FaceId other : mesh.neighbours(face)) {
                first[face.index()] = std::min(first[face.index()], first[other.index()]);
            }
        }
    }
    std::map<FaceId, std::int64_t> areas;
    for (const FaceId face : mesh.face_ids()) {
        areas[first[face.index()]] -= cross(mesh.triangle(face));
    }
    return areas;
}

} // namespace

TEST(Overlap, AgreesWithBruteForceOnAWideRampThatCrossesItself) {
    constexpr int across = 12;
    constexpr int along = 32;
    // The ramp's end lies on its start, cuts through it, or passes over it.
    for (const auto& [rise, tilt, overlaps] : {std::tuple{0.0F, 0.0F, true}, {0.5F, 8.0F, true}, {3.0F, 0.0F, false}}) {
        GroundMesh ramp;
        for (int step = 0; step <= along; ++step) {
            for (int lane = 0; lane <= across; ++lane) {
                const Flat at = std::polar(900.0 + 80 * lane, 0.215 * step);
                ramp.add_vertex({static_cast<int>(at.real()), static_cast<int>(at.imag()),
                                 static_cast<float>(step) * (rise - tilt * static_cast<float>(lane) / 100)});
                if (const int here = step * (across + 1) + lane; step > 0 && lane > 0) {
                    const auto id = [&](int back) { return VertexId{static_cast<std::uint32_t>(here - back)}; };
                    ramp.add_face({id(0), id(across + 1), id(across + 2)});
                    ramp.add_face({id(0), id(across + 2), id(1)});
                }
            }
        }
        std::mt19937 random{7};
        ramp = shuffled(connected(ramp), random);
        std::set<std::string> expected;
        for (const FaceId face : ramp.face_ids()) {
            for (const FaceId other : IdRange<FaceId>{face.index()}) {
                if (boxes_overlap(ramp.triangle(face), ramp.triangle(other)) &&
                    overlap_by_corners(ramp.triangle(face), ramp.triangle(other))) {
                    expected.insert(label("overlap", face));
                }
            }
        }
        EXPECT_EQ(!expected.empty(), overlaps);
        EXPECT_THAT(errors_of(ramp), IsEmpty());
        EXPECT_EQ(labels(run_rule(ramp, "overlap", {.max_findings = 0})), Names(expected.begin(), expected.end()));
    }
}

RC_GTEST_PROP(Properties, TheWarningsAgreeWithBruteForce, ()) {
    std::mt19937 random = seeded();
    GroundMesh ground = crowded_level(random);
    RC_PRE(ground.face_count() > 0U);
    ground.set_corner_height(HalfEdgeId{random() % ground.corners().size()}, 4.5);
    RC_LOG() << xml_of(ground);
    ValidateOptions options{.max_step = 2, .max_slope = 45};
    options.rules.enable("sliver");
    options.rules.disable("connection-order");
    options.rules.disable("island");
    const Loaded loaded = load({ground}, options);
    RC_ASSERT(bool{loaded});
    std::set<std::string> expected;
    for (const FaceId face : ground.face_ids()) {
        compare_faces(loaded.mesh(), face, expected);
    }
    // With a step or a slope the agent has more islands, which the tests of filters hold to brute force.
    const Report unfiltered = validate({ground});
    auto islands = flood_islands(loaded.mesh());
    const std::int64_t largest =
        std::ranges::max_element(islands, {}, [](const auto& island) { return island.second; })->second;
    for (const Finding& finding : unfiltered.findings) {
        if (finding.rule == "island") {
            RC_ASSERT(islands.erase(finding.subject.face) == 1U);
        }
    }
    RC_ASSERT(islands.size() == 1U && islands.begin()->second == largest);
    RC_ASSERT(labels(loaded.report()) == Names(expected.begin(), expected.end()));
}

} // namespace navcheck::test
