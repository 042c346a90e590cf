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
} navcheck_remark;

NAVCHECK_API const char* navcheck_version(void);

/* NULL when memory has run out. Wherever options are taken, NULL stands for the defaults. */
NAVCHECK_API navcheck_options* navcheck_options_new(void);
NAVCHECK_API void navcheck_options_free(navcheck_options* options);
/* Sets an option as the command takes it, without the dashes: ("gap", "4"), ("ignore", "island"), ("join", "true").
 * Level exports, which can run Lua, are read only after ("level-exports", "true").
 * Returns NULL, or why it cannot, which lasts until the options are next set or freed. */
NAVCHECK_API const char* navcheck_options_set(navcheck_options* options, const char* name, const char* value);

/* Gives a file that a level names, such as a glTF buffer, in place of any on disk. `name` is its path from the level's
 * folder or, for Godot, from the project's. The bytes are copied. Returns NULL, or why it cannot. */
NAVCHECK_API const char* navcheck_options_add_companion(navcheck_options* options, const char* name, const void* bytes,
                                                        size_t size);

/* These return NULL only when memory has run out; bad input gives a level with findings. The input is not kept. */
NAVCHECK_API navcheck_level* navcheck_load_file(const char* path, const navcheck_options* options);
NAVCHECK_API navcheck_level* navcheck_load_bytes(const void* bytes, size_t size, const navcheck_options* options);
/* A ground mesh in mesh units: three clockwise corners for each face and, unless NULL, three connected faces. */
NAVCHECK_API navcheck_level* navcheck_load_arrays(const navcheck_vertex* vertices, size_t vertex_count,
                                                  const uint32_t* corners, const uint32_t* connections,
                                                  size_t face_count, const navcheck_options* options);
/* Level geometry, placed, welded and connected like an export: x, y, z for each position and three indices for each
 * triangle. */
NAVCHECK_API navcheck_level* navcheck_import_triangles(const float* positions, size_t position_count,
                                                       const uint32_t* indices, size_t triangle_count,
                                                       const navcheck_options* options);
/* A new level: valid, with its changes, or else invalid, with the refusals. */
NAVCHECK_API navcheck_level* navcheck_repair(const navcheck_level* level, const navcheck_options* options);
NAVCHECK_API void navcheck_level_free(navcheck_level* level);

/* Everything below takes a NULL level as an unreadable one. */
NAVCHECK_API navcheck_status navcheck_level_status(const navcheck_level* level);
NAVCHECK_API size_t navcheck_remark_count(const navcheck_level* level, navcheck_list list);
/* NULL past the end. */
NAVCHECK_API const navcheck_remark* navcheck_remark_at(const navcheck_level* level, navcheck_list list, size_t index);

/* 0 and NULL unless the level is valid. Half-edge 3f + k is edge k of face f. */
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using) */

#endif
