#include <navcheck/navcheck.h>

#include <stdio.h>
#include <string.h>

static int failures = 0;
#define EXPECT(condition) (void)((condition) || (++failures, fprintf(stderr, "line %d: %s\n", __LINE__, #condition)))

static void repairs_and_saves_the_callers_arrays(navcheck_options* options) {
    const navcheck_vertex vertices[] = {{0, 0, 0}, {0, 9, 0}, {9, 9, 2.5F}, {9, 0, 0}};
    const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    navcheck_level* level = navcheck_load_arrays(vertices, 4, corners, NULL, 2, options);
    navcheck_level* fixed = navcheck_repair(level, options);
    char message[20];
    float heights[6];
    int32_t types[2];

    EXPECT(navcheck_level_status(level) == NAVCHECK_INVALID && navcheck_twins(level) == NULL);
    EXPECT(strcmp(navcheck_remark_at(level, NAVCHECK_FINDINGS, 1)->name, "multiple-fans") == 0);
    EXPECT(navcheck_remark_at(level, NAVCHECK_FINDINGS, 1)->position[2] == 2.5);
    EXPECT(strcmp(navcheck_remark_at(level, NAVCHECK_HINTS, 0)->name, "no-connections") == 0);
    EXPECT(navcheck_save(level, "c-test.tok", NULL, message, sizeof message) == 0 && strlen(message) == 19);

    EXPECT(navcheck_twins(fixed)[2] == 3 && navcheck_twins(fixed)[0] == NAVCHECK_NONE);
    EXPECT(navcheck_corners(fixed)[5] == 3 && navcheck_source_faces(fixed)[1] == 1 &&
           navcheck_vertices(fixed)[1].y == 9);
    navcheck_copy_corner_heights(fixed, heights);
    navcheck_copy_attribute(fixed, NAVCHECK_SURFACE_TYPE, -7, types);
    EXPECT(heights[4] == 2.5F && types[1] == -7);
    EXPECT(navcheck_save(fixed, "c-test.navbin", NULL, NULL, 0) == 1);
    navcheck_level_free(level);
    navcheck_level_free(fixed);
    level = navcheck_load_file("c-test.navbin", NULL);
    EXPECT(navcheck_vertex_count(level) == 4 && remove("c-test.navbin") == 0);
    navcheck_level_free(level);
}

static void reads_exports_only_on_request(navcheck_options* options) {
    const char lua[] = "return {vertices = {{0,0,0}, {0,0,1}, {1,0,0}}, indices = {0,1,2}}";
    const float positions[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
    const uint32_t indices[] = {0, 1, 2};
    navcheck_level* level = navcheck_load_bytes(lua, strlen(lua), options);
    EXPECT(navcheck_level_status(level) == NAVCHECK_UNREADABLE);
    navcheck_level_free(level);
    EXPECT(navcheck_options_set(options, "level-exports", "true") == NULL &&
           navcheck_options_set(options, "scale", "7") == NULL);
    level = navcheck_load_bytes(lua, strlen(lua), options);
    EXPECT(navcheck_vertices(level)[2].x == 7 && navcheck_remark_count(level, NAVCHECK_NOTES) == 1);
    navcheck_level_free(level);
    level = navcheck_import_triangles(positions, 3, indices, 1, options);
    EXPECT(navcheck_vertices(level)[1].y == -7);
    navcheck_level_free(level);
}

static void survives_misuse(navcheck_options* options) {
    navcheck_level* level = navcheck_load_file(NULL, NULL);
    navcheck_level* fixed = navcheck_repair(level, NULL);
    EXPECT(navcheck_level_status(fixed) == NAVCHECK_UNREADABLE && navcheck_level_status(NULL) == NAVCHECK_UNREADABLE);
    EXPECT(navcheck_remark_at(level, NAVCHECK_FINDINGS, 1) == NULL && navcheck_face_count(NULL) == 0);
    EXPECT(strstr(navcheck_options_set(options, "gap", "wide"), "wide") != NULL);
    EXPECT(navcheck_options_set(options, "colour", "1") != NULL &&
           navcheck_options_set(options, "flip", "yes") != NULL);
    EXPECT(navcheck_options_set(NULL, "gap", "1") != NULL && strlen(navcheck_version()) >= 5);
    navcheck_level_free(level);
    navcheck_level_free(fixed);
}

int main(void) {
    navcheck_options* options = navcheck_options_new();
    repairs_and_saves_the_callers_arrays(options);
    reads_exports_only_on_request(options);
    survives_misuse(options);
    navcheck_options_free(options);
    return failures != 0;
}
