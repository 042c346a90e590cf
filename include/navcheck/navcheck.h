/* The C interface of navcheck, in libnavcheck. C99.
 *
 * Strings and paths are UTF-8. No call throws. A level never changes once it is made, so any number of threads may
 * read one; options may be shared too while nobody sets them. A pointer that comes from a level lasts as long as it.
 * Structs that the library hands out may gain members at their end. */
#ifndef NAVCHECK_NAVCHECK_H
#define NAVCHECK_NAVCHECK_H

/* NOLINTBEGIN(modernize-use-using) */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(NAVCHECK_BUILDING_C_LIBRARY)
#define NAVCHECK_API __declspec(dllexport)
#elif defined(_WIN32)
#define NAVCHECK_API __declspec(dllimport)
#else
#define NAVCHECK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* An index that names nothing. */
#define NAVCHECK_NONE UINT32_C(0xffffffff)

typedef struct navcheck_options navcheck_options;
/* A mesh, valid or not, with its report. */
typedef struct navcheck_level navcheck_level;
/* A report, a picture or a mesh's file, in memory. */
typedef struct navcheck_bytes navcheck_bytes;
/* Answers questions about one level, for one thread. */
typedef struct navcheck_walker navcheck_walker;

typedef enum navcheck_status { NAVCHECK_VALID = 0, NAVCHECK_INVALID = 1, NAVCHECK_UNREADABLE = 2 } navcheck_status;
typedef enum navcheck_severity { NAVCHECK_ERROR = 0, NAVCHECK_WARNING = 1, NAVCHECK_NOTE = 2 } navcheck_severity;
typedef enum navcheck_attribute {
    NAVCHECK_SURFACE_TYPE = 0,
    NAVCHECK_SECTION_ID = 1,
    NAVCHECK_USER_DATA = 2
} navcheck_attribute;
typedef enum navcheck_list {
    NAVCHECK_FINDINGS = 0,
    NAVCHECK_HINTS = 1,
    NAVCHECK_CHANGES = 2,
    NAVCHECK_REFUSALS = 3,
    NAVCHECK_NOTES = 4
} navcheck_list;

typedef struct navcheck_vertex {
    int32_t x;
    int32_t y;
    float z;
} navcheck_vertex;

typedef enum navcheck_route_status {
    NAVCHECK_ROUTE_OPEN = 0,
    NAVCHECK_ROUTE_TOO_NARROW = 1,
    NAVCHECK_ROUTE_BLOCKED = 2,
    NAVCHECK_ROUTE_OFF_MESH = 3,
    NAVCHECK_ROUTE_TOO_FAR = 4
} navcheck_route_status;

/* A face, one of its edges, or a vertex. Each may be NAVCHECK_NONE. */
typedef struct navcheck_subject {
    uint32_t face;
    uint32_t edge;
    uint32_t vertex;
} navcheck_subject;

/* Two points, in mesh units. */
typedef struct navcheck_segment {
    double from[3];
    double to[3];
} navcheck_segment;

/* A one-way off-mesh connection. */
typedef navcheck_segment navcheck_link;

/* An entry of any of the lists. */
typedef struct navcheck_remark {
    /* The rule, the hint's id, or the repair's action. */
    const char* name;
    const char* message;
    const char* detail;
    /* Its name in a source that has no lines, or empty. */
    const char* part;
    /* A navcheck_severity. */
    int32_t severity;
    /* Each may be NAVCHECK_NONE. */
    uint32_t face;
    uint32_t edge;
    uint32_t vertex;
    /* From 1; 0 when there is none. */
    uint64_t line;
    uint64_t column;
    /* In bytes; -1 when there is none. */
    int64_t offset;
    /* NaN when there is none. */
    double position[3];
    /* The same in an export's own axes and units. This and the other numbers below are NaN when there is none. */
    double source_position[3];
    double area;
    double width;
    /* The nearest walls of two pieces of ground that are not connected. */
    navcheck_segment gap;
    /* Other parts that are involved. */
    const navcheck_subject* related;
    size_t related_count;
    /* The source's line, as it is there. */
    const char* excerpt;
    /* In another engine's file: the name of the tile or region, and the polygon's number there. */
    const char* tile;
    const char* region;
    uint32_t polygon;
    /* For a comparison, how many convex polygons navcheck_remark_ground() has. */
    size_t ground_count;
    /* For an island: from the nearest ground of any other. */
    navcheck_segment nearest;
    /* For an island or a blocked route: "crack", "radius", "step", "headroom" or "slope", and what would open the way.
     * Both are empty if that cannot be told. */
    const char* cause;
    const char* remedy;
    /* For Unity: the path of the object in its scene, and the agent type by its name or else its id. */
    const char* object;
    const char* agent_type;
} navcheck_remark;

typedef struct navcheck_rule {
    const char* name;
    const char* summary;
    const char* explanation;
    const char* remedy;
    /* A navcheck_severity. */
    int32_t severity;
    int32_t is_on_by_default;
} navcheck_rule;

/* A part of a route that is all walked, or else is one link. */
typedef struct navcheck_leg {
    int32_t is_link;
    /* The numbers of the route's points at which it starts and ends. */
    size_t first;
    size_t last;
    double length;
    /* That of the link; or else empty. */
    const char* name;
} navcheck_leg;

/* Lengths are in mesh units, from above. A number that it does not have is NaN. */
typedef struct navcheck_route {
    /* A navcheck_route_status. */
    int32_t status;
    /* Empty for coordinates. */
    const char* start_name;
    const char* goal_name;
    /* The rule that it breaks, if it is a required one; or else empty. */
    const char* broken_rule;
    /* The ends on the ground. */
    navcheck_segment ends;
    double radius;
    double length;
    /* x, y, z for the ends and each turn. */
    const double* points;
    size_t point_count;
    /* The diameter of the widest agent that can make the trip, and the two points on walls that set it. */
    double width;
    navcheck_segment narrowest;
    /* When blocked: the nearest walls of the two sides. A walker leaves it out. */
    navcheck_segment gap;
    const navcheck_leg* legs;
    size_t leg_count;
    /* How far, in space, the start and the goal are from where they were given. */
    double moved[2];
    /* When the agent's filter blocks it: what bars it, and the options that would let it through; or else empty. A
     * walker leaves them out. */
    const char* barred_by;
    const char* options_to_pass;
    /* The polygons or nodes that the engine's search needs, if that has a limit; or else 0. */
    size_t search_need;
    /* As in a remark. A walker leaves it out. */
    const char* cause;
    /* For Unity: its agent type, if the project has several, and the path of the obstacle that blocks or narrows it. */
    const char* agent_type;
    const char* obstacle;
} navcheck_route;

/* A mesh as its file has it, right or wrong: a corner may name a vertex that does not exist. */
typedef struct navcheck_geometry {
    const navcheck_vertex* vertices;
    size_t vertex_count;
    /* Three of each for each face. A twin is NAVCHECK_NONE at a wall, and where a connection is broken. */
    const uint32_t* corners;
    const uint32_t* twins;
    size_t face_count;
} navcheck_geometry;

/* A ground mesh to load. Zero it, and set `size` to its sizeof. Whatever is NULL is left out. */
typedef struct navcheck_mesh_input {
    size_t size;
    const navcheck_vertex* vertices;
    size_t vertex_count;
    /* Three for each face: its vertices, clockwise; the faces that it is connected to; and the heights that replace
     * the vertices' own, or NaN. */
    const uint32_t* corners;
    const uint32_t* connections;
    const float* corner_heights;
    size_t face_count;
    /* By navcheck_attribute, one value for each face. A face whose value is `absent` has none. */
    const int32_t* attributes[3];
    int32_t absent;
    /* Each end goes to the face over or under it that is nearest in height. */
    const navcheck_link* links;
    size_t link_count;
} navcheck_mesh_input;

typedef struct navcheck_ground_point {
    double at[3];
    uint32_t face;
} navcheck_ground_point;

NAVCHECK_API const char* navcheck_version(void);

/* NULL when memory has run out. Wherever options are taken, NULL stands for the defaults. */
NAVCHECK_API navcheck_options* navcheck_options_new(void);
NAVCHECK_API void navcheck_options_free(navcheck_options* options);
/* Sets an option as the command takes it, without the dashes: ("gap", "4"), ("ignore", "island"), ("join", "true").
 * Lua, and the formats that run Assimp, are read only after ("level-exports", "true"); "false" refuses every export.
 * After ("task", "check") a level is
 * judged as `navcheck check` does it, by its own engine's rules; by default it is held to all that saving needs.
 * Each call heeds the options of the command that it stands for, and no others.
 * Returns NULL, or why it cannot, which lasts until the options are next set or freed. */
NAVCHECK_API const char* navcheck_options_set(navcheck_options* options, const char* name, const char* value);

/* Takes the options, routes and baseline that a navcheck.toml gives a mesh: `config` or, if that is NULL, the nearest
 * one above `mesh_path`. They are applied over what has been set, so call it first. Returns as navcheck_options_set. */
NAVCHECK_API const char* navcheck_options_configure(navcheck_options* options, const char* mesh_path,
                                                    const char* config);
/* Requires a route, as a [[route]] does. A place is "X,Y", "X,Y,Z" or a name. `radius` and `max_length` may be NaN. */
NAVCHECK_API const char* navcheck_options_add_route(navcheck_options* options, const char* start, const char* goal,
                                                    double radius, double max_length, int must_be_blocked);
/* Gives the route that was added last an option of its own agent: "layers", "not-layers", "not-surfaces", "max-step",
 * "max-slope", "search-limit" or "agent-type". Returns as navcheck_options_set. */
NAVCHECK_API const char* navcheck_options_set_for_route(navcheck_options* options, const char* name, const char* value);

/* Gives a file that a level names, such as a glTF buffer, in place of any on disk. `name` is its path from the level's
 * folder or, for a scene, from the project's. The bytes are copied. Returns NULL, or why it cannot. */
NAVCHECK_API const char* navcheck_options_add_companion(navcheck_options* options, const char* name, const void* bytes,
                                                        size_t size);

/* These return NULL only when memory has run out; bad input gives a level with findings. The input is not kept. */
NAVCHECK_API navcheck_level* navcheck_load_file(const char* path, const navcheck_options* options);
NAVCHECK_API navcheck_level* navcheck_load_bytes(const void* bytes, size_t size, const navcheck_options* options);
/* A ground mesh in mesh units: three clockwise corners for each face and, unless NULL, three connected faces. */
NAVCHECK_API navcheck_level* navcheck_load_arrays(const navcheck_vertex* vertices, size_t vertex_count,
                                                  const uint32_t* corners, const uint32_t* connections,
                                                  size_t face_count, const navcheck_options* options);
/* The same with heights, attributes and links. */
NAVCHECK_API navcheck_level* navcheck_load_mesh(const navcheck_mesh_input* mesh, const navcheck_options* options);
/* Detour files that together are one map. */
NAVCHECK_API navcheck_level* navcheck_load_tiles(const char* const* paths, size_t count,
                                                 const navcheck_options* options);
/* Level geometry, placed, welded and connected like an export: x, y, z for each position and three indices for each
 * triangle. */
NAVCHECK_API navcheck_level* navcheck_import_triangles(const float* positions, size_t position_count,
                                                       const uint32_t* indices, size_t triangle_count,
                                                       const navcheck_options* options);
/* The same in doubles. Unless NULL, `sizes` has the number of corners of each polygon, and `surface_types` its type. */
NAVCHECK_API navcheck_level* navcheck_import_polygons(const double* positions, size_t position_count,
                                                      const uint32_t* indices, size_t index_count,
                                                      const uint32_t* sizes, const int32_t* surface_types,
                                                      size_t polygon_count, const navcheck_options* options);
/* A new level with the same mesh, judged under other options. */
NAVCHECK_API navcheck_level* navcheck_check(const navcheck_level* level, const navcheck_options* options);
/* The same, answering only the routes, as `navcheck route` does. It passes if all are open. */
NAVCHECK_API navcheck_level* navcheck_answer_routes(const navcheck_level* level, const navcheck_options* options);
/* The newer mesh, with the findings of `navcheck diff`. It passes if there is none. */
NAVCHECK_API navcheck_level* navcheck_diff(const navcheck_level* older, const navcheck_level* newer,
                                           const navcheck_options* options);
/* A new level: valid, with its changes, or else invalid, with the refusals. */
NAVCHECK_API navcheck_level* navcheck_repair(const navcheck_level* level, const navcheck_options* options);
NAVCHECK_API void navcheck_level_free(navcheck_level* level);

/* Everything below takes a NULL level as an unreadable one. */
NAVCHECK_API navcheck_status navcheck_level_status(const navcheck_level* level);
/* 1 if the command would exit with 0: the level is valid, keeps its routes, and has nothing that "fail-on" names. */
NAVCHECK_API int navcheck_level_passes(const navcheck_level* level);
/* How much a rule found, or all of them for NULL, however few "max-findings" keeps. */
NAVCHECK_API size_t navcheck_finding_count(const navcheck_level* level, const char* rule);
NAVCHECK_API size_t navcheck_remark_count(const navcheck_level* level, navcheck_list list);
/* NULL past the end. */
NAVCHECK_API const navcheck_remark* navcheck_remark_at(const navcheck_level* level, navcheck_list list, size_t index);

/* x, y, z for each corner of one polygon of a finding's ground. NULL past the end. */
NAVCHECK_API const double* navcheck_remark_ground(const navcheck_level* level, size_t finding, size_t polygon,
                                                  size_t* corner_count);
/* The answers to the routes that the options asked for. NULL past the end. */
NAVCHECK_API const navcheck_route* navcheck_route_at(const navcheck_level* level, size_t index);
/* Every rule, of every engine. NULL past the end. */
NAVCHECK_API const navcheck_rule* navcheck_rule_at(size_t index);

/* Of any level that could be read, valid or not; or else NULL. */
NAVCHECK_API const navcheck_geometry* navcheck_level_geometry(const navcheck_level* level);
/* These fill in arrays for that geometry. This one gives x, y, z for each vertex. */
NAVCHECK_API void navcheck_copy_geometry_positions(const navcheck_level* level, double* positions);
/* As navcheck_copy_corner_heights, with NaN where a vertex does not exist. */
NAVCHECK_API void navcheck_copy_geometry_heights(const navcheck_level* level, float* heights);
NAVCHECK_API void navcheck_copy_geometry_attribute(const navcheck_level* level, navcheck_attribute attribute,
                                                   int32_t absent, int32_t* values);
/* As navcheck_copy_source_polygons and navcheck_copy_source_vertices. Either may be NULL. */
NAVCHECK_API int navcheck_copy_geometry_sources(const navcheck_level* level, uint32_t* polygons, uint32_t* vertices);
/* Gives the number of off-mesh connections, and fills in at most `capacity` of them. */
NAVCHECK_API size_t navcheck_copy_links(const navcheck_level* level, navcheck_link* links, size_t capacity);

/* 0 and NULL unless the level is valid for PathEngine. Half-edge 3f + k is edge k of face f. */
NAVCHECK_API size_t navcheck_vertex_count(const navcheck_level* level);
NAVCHECK_API size_t navcheck_face_count(const navcheck_level* level);
NAVCHECK_API const navcheck_vertex* navcheck_vertices(const navcheck_level* level);
/* For each half-edge, its start vertex. */
NAVCHECK_API const uint32_t* navcheck_corners(const navcheck_level* level);
/* For each half-edge, the one across it, or NAVCHECK_NONE. */
NAVCHECK_API const uint32_t* navcheck_twins(const navcheck_level* level);
/* For each face of a repaired level, the face that it came from; otherwise NULL. */
NAVCHECK_API const uint32_t* navcheck_source_faces(const navcheck_level* level);
/* Fill in, for each face, the number of the source's polygon that it came from and, for each vertex, the source's
 * vertex, through import and repair alike. What the library made itself gets NAVCHECK_NONE. They return 0 only when
 * memory has run out. */
NAVCHECK_API int navcheck_copy_source_polygons(const navcheck_level* level, uint32_t* polygons);
NAVCHECK_API int navcheck_copy_source_vertices(const navcheck_level* level, uint32_t* vertices);
/* Fills in the height of each corner, steps included: three for each face. */
NAVCHECK_API void navcheck_copy_corner_heights(const navcheck_level* level, float* heights);
/* Fills in one value for each face, and `absent` where the face has none. */
NAVCHECK_API void navcheck_copy_attribute(const navcheck_level* level, navcheck_attribute attribute, int32_t absent,
                                          int32_t* values);

/* Writes a valid level, in the format of the option "to" or else of the extension, whole or not at all. Returns 1 on
 * success. `message`, unless NULL, gets why it failed or what the format left behind, cut to `message_size`. */
NAVCHECK_API int navcheck_save(const navcheck_level* level, const char* path, const navcheck_options* options,
                               char* message, size_t message_size);
/* The same over the file that the level was loaded from, as `--in-place` does, and only if that changes it. After a
 * repair of a Godot scene it also writes the files that hold the scene's faulty meshes. */
NAVCHECK_API int navcheck_save_in_place(const navcheck_level* level, const navcheck_options* options, char* message,
                                        size_t message_size);

/* These return NULL only when memory has run out. */
/* The file that navcheck_save would write, in a format such as "tok" or "detour". */
NAVCHECK_API navcheck_bytes* navcheck_encode(const navcheck_level* level, const char* format,
                                             const navcheck_options* options);
/* One report on some levels: "text", "json", "sarif", "junit", "github" or "msvc". For one level there are also the
 * pictures "svg", "html", "glb" and "gltf", and `navcheck info` as "info" and "info-json". */
NAVCHECK_API navcheck_bytes* navcheck_report(const navcheck_level* const* levels, size_t count, const char* format,
                                             const navcheck_options* options);
/* Accepts the present warnings and notes of levels that were loaded from files. Only its message tells anything. */
NAVCHECK_API navcheck_bytes* navcheck_write_baseline(const navcheck_level* const* levels, size_t count,
                                                     const char* path);
/* NULL if it failed. A zero follows the bytes, and is not counted. */
NAVCHECK_API const char* navcheck_bytes_data(const navcheck_bytes* bytes);
NAVCHECK_API size_t navcheck_bytes_size(const navcheck_bytes* bytes);
/* Why it failed, or else what the format left behind; or empty. */
NAVCHECK_API const char* navcheck_bytes_message(const navcheck_bytes* bytes);
NAVCHECK_API void navcheck_bytes_free(navcheck_bytes* bytes);

/* NULL unless the level's mesh is valid for PathEngine, as a repaired one is. It may outlive the level. It takes the
 * options of an agent, such as "layers" and "reach", and sees only that agent's ground. The first route takes time for
 * the whole mesh. */
NAVCHECK_API navcheck_walker* navcheck_walker_new(const navcheck_level* level, const navcheck_options* options);
NAVCHECK_API void navcheck_walker_free(navcheck_walker* walker);
/* Each takes x, y, z, and returns 0 if there is no such ground. The first finds the floor straight over or under the
 * point, the second the nearest in space, and the third where a marker stands; there z may be NaN. */
NAVCHECK_API int navcheck_ground_at(const navcheck_walker* walker, const double* point, navcheck_ground_point* found);
NAVCHECK_API int navcheck_nearest_ground(const navcheck_walker* walker, const double* point,
                                         navcheck_ground_point* found);
NAVCHECK_API int navcheck_stand(const navcheck_walker* walker, const double* point, navcheck_ground_point* found);
/* The rest stand their points as markers. This goes straight along the ground, and returns 1 if it arrives, 0 if a wall
 * stops it at `end`, and -1 if the start is off the mesh. */
NAVCHECK_API int navcheck_cast_ray(const navcheck_walker* walker, const double* start, const double* towards,
                                   navcheck_ground_point* end);
/* The distance to the nearest wall. NaN off the mesh. */
NAVCHECK_API double navcheck_clearance_at(navcheck_walker* walker, const double* point);
/* The shortest way for an agent, links included. It lasts until the walker's next route. NULL for a radius that is
 * negative or not finite, or when memory has run out. */
NAVCHECK_API const navcheck_route* navcheck_find_route(navcheck_walker* walker, const double* start, const double* goal,
                                                       double radius);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using) */

#endif
