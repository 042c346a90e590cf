#include <navcheck/navcheck.h>

#include <math.h>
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

static void patches_an_engines_file_in_place(void) {
    const char faulty[] = "mesh\n3\n4 2\n0 0\n4.50 0\n4.50 4\n0 4\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 0 0\n";
    char mended[sizeof faulty + 8] = "";
    FILE* file = fopen("c-test.mesh", "wb");
    navcheck_level* level = NULL;
    navcheck_level* fixed = NULL;
    EXPECT(fputs(faulty, file) >= 0 && fclose(file) == 0);
    level = navcheck_load_file("c-test.mesh", NULL);
    fixed = navcheck_repair(level, NULL);
    EXPECT(navcheck_save_in_place(level, NULL, NULL, 0) == 0 && navcheck_save_in_place(fixed, NULL, NULL, 0) == 1);
    navcheck_level_free(level);
    navcheck_level_free(fixed);
    file = fopen("c-test.mesh", "rb");
    EXPECT(fread(mended, 1, sizeof mended, file) == strlen(faulty) && fclose(file) == 0 && remove("c-test.mesh") == 0);
    EXPECT(strstr(mended, "4.50 4\n0 4\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n") != NULL);
}

static void heeds_the_agents_layers(void) {
    const double quay[] = {100, -100, 100};
    const double boat[] = {1100, -100, 0};
    navcheck_options* options = navcheck_options_new();
    navcheck_level* level = NULL;
    navcheck_walker* walker = NULL;
    EXPECT(navcheck_options_set_for_route(options, "layers", "1") != NULL);
    EXPECT(navcheck_options_add_route(options, "Quay", "1100,-100,0", NAN, NAN, 0) == NULL);
    EXPECT(navcheck_options_set_for_route(options, "not-layers", "3") == NULL);
    level = navcheck_load_file(NAVCHECK_ROOT "/tests/data/version-2.navbin", options);
    EXPECT(navcheck_route_at(level, 0)->status == NAVCHECK_ROUTE_BLOCKED);
    EXPECT(strcmp(navcheck_route_at(level, 0)->options_to_pass, "no --not-layers") == 0);
    walker = navcheck_walker_new(level, options);
    EXPECT(navcheck_find_route(walker, quay, boat, 0)->status == NAVCHECK_ROUTE_OPEN);
    navcheck_walker_free(walker);
    EXPECT(navcheck_options_set(options, "not-layers", "2") == NULL);
    walker = navcheck_walker_new(level, options);
    EXPECT(navcheck_find_route(walker, quay, boat, 0)->status == NAVCHECK_ROUTE_BLOCKED &&
           !navcheck_stand(walker, boat, NULL));
    navcheck_walker_free(walker);
    navcheck_level_free(level);
    navcheck_options_free(options);
}

static void reads_a_unity_scene(void) {
    navcheck_options* options = navcheck_options_new();
    navcheck_level* level = NULL;
    EXPECT(navcheck_options_add_route(options, "Player", "Chest", NAN, NAN, 0) == NULL);
    EXPECT(navcheck_options_set_for_route(options, "agent-type", "Humanoid") == NULL);
    level = navcheck_load_file(NAVCHECK_ROOT "/examples/keep/Assets/Keep.unity", options);
    EXPECT(navcheck_route_at(level, 0)->status == NAVCHECK_ROUTE_BLOCKED);
    EXPECT(strcmp(navcheck_route_at(level, 0)->obstacle, "Gate") == 0);
    EXPECT(strcmp(navcheck_route_at(level, 0)->agent_type, "Humanoid") == 0);
    navcheck_level_free(level);
    navcheck_options_free(options);
}

static void runs_code_only_on_request(navcheck_options* options) {
    const char lua[] = "return {vertices = {{0,0,0}, {0,0,1}, {1,0,0}}, indices = {0,1,2}}";
    const char obj[] = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";
    const float positions[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
    const uint32_t indices[] = {0, 1, 2};
    navcheck_level* level = navcheck_load_bytes(lua, strlen(lua), options);
    EXPECT(navcheck_level_status(level) == NAVCHECK_UNREADABLE);
    navcheck_level_free(level);
    level = navcheck_load_bytes(obj, strlen(obj), NULL);
    EXPECT(navcheck_level_status(level) == NAVCHECK_VALID);
    navcheck_level_free(level);
    EXPECT(navcheck_options_set(options, "level-exports", "false") == NULL);
    level = navcheck_load_bytes(obj, strlen(obj), options);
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

/* Two floors of one face, the second 5 higher by its corner heights, with a link from the first. */
static navcheck_level* two_floors(size_t link_count, uint32_t last_corner) {
    const navcheck_vertex vertices[] = {{0, 0, 0}, {0, 100, 0}, {100, 0, 0}, {200, 0, 0}, {200, 50, 0}, {250, 0, 0}};
    const float heights[] = {NAN, NAN, NAN, 5, 5, 5};
    const int32_t types[] = {-1, 7};
    const navcheck_link link = {{50, 10, 3}, {210, 10, 0}};
    uint32_t corners[] = {0, 1, 2, 3, 4, 5};
    navcheck_mesh_input mesh;
    memset(&mesh, 0, sizeof mesh);
    corners[5] = last_corner;
    mesh.size = sizeof mesh;
    mesh.vertices = vertices;
    mesh.vertex_count = 6;
    mesh.corners = corners;
    mesh.corner_heights = heights;
    mesh.face_count = 2;
    mesh.attributes[NAVCHECK_SURFACE_TYPE] = types;
    mesh.absent = -1;
    mesh.links = &link;
    mesh.link_count = link_count;
    return navcheck_load_mesh(&mesh, NULL);
}

static void takes_and_gives_the_whole_mesh(void) {
    navcheck_level* level = two_floors(1, 5);
    navcheck_level* broken = two_floors(0, 9);
    navcheck_level* stranded = two_floors(1, 9);
    navcheck_link link;
    float heights[6];
    int32_t types[2];
    EXPECT(navcheck_copy_links(level, &link, 1) == 1 && link.from[2] == 0 && link.to[2] == 5);
    EXPECT(navcheck_face_count(broken) == 0 && navcheck_level_geometry(broken)->corners[5] == 9);
    navcheck_copy_geometry_heights(broken, heights);
    navcheck_copy_geometry_attribute(broken, NAVCHECK_SURFACE_TYPE, 99, types);
    EXPECT(heights[0] == 0 && heights[4] == 5 && isnan(heights[5]) && types[0] == 99 && types[1] == 7);
    EXPECT(navcheck_finding_count(broken, "vertex-index") == 1 && !navcheck_level_passes(broken));
    EXPECT(navcheck_walker_new(broken, NULL) == NULL && navcheck_level_geometry(stranded) == NULL);
    EXPECT(strstr(navcheck_remark_at(stranded, NAVCHECK_FINDINGS, 0)->message, "link 0") != NULL);
    navcheck_level_free(level);
    navcheck_level_free(broken);
    navcheck_level_free(stranded);
}

static void walks_and_compares(void) {
    const double near_end[] = {10, 10, NAN};
    const double far_end[] = {220, 10, 5};
    navcheck_options* options = navcheck_options_new();
    navcheck_level* linked = two_floors(1, 5);
    navcheck_level* apart = two_floors(0, 5);
    navcheck_level* changes = navcheck_diff(linked, apart, NULL);
    navcheck_walker* walker = navcheck_walker_new(linked, NULL);
    navcheck_level* answered = NULL;
    navcheck_ground_point point;
    size_t corners = 0;
    size_t lost = 0;
    navcheck_level_free(linked);

    EXPECT(navcheck_find_route(walker, near_end, far_end, 0)->length == 210);
    EXPECT(navcheck_find_route(walker, near_end, far_end, 0)->legs[1].is_link == 1);
    EXPECT(navcheck_find_route(walker, far_end, near_end, 0)->status == NAVCHECK_ROUTE_BLOCKED);
    EXPECT(navcheck_cast_ray(walker, near_end, far_end, &point) == 0 && fabs(point.at[0] - 90) < 0.01);
    EXPECT(navcheck_ground_at(walker, far_end, &point) == 1 && point.face == 1);
    EXPECT(fabs(navcheck_clearance_at(walker, near_end) - 10) < 0.01);

    EXPECT(navcheck_finding_count(changes, NULL) == 2 && navcheck_finding_count(changes, "link-lost") == 1);
    lost = strcmp(navcheck_remark_at(changes, NAVCHECK_FINDINGS, 0)->name, "route-lost") == 0 ? 0 : 1;
    EXPECT(navcheck_remark_at(changes, NAVCHECK_FINDINGS, lost)->area == 1250);
    EXPECT(navcheck_remark_ground(changes, lost, 0, &corners)[2] == 5 && corners == 3);
    EXPECT(navcheck_options_add_route(options, "10,10", "220,10", NAN, NAN, 0) == NULL);
    answered = navcheck_answer_routes(apart, options);
    EXPECT(navcheck_route_at(answered, 0)->gap.to[0] == 200 && navcheck_route_at(answered, 1) == NULL);
    EXPECT(strcmp(navcheck_route_at(answered, 0)->broken_rule, "route-blocked") == 0);
    navcheck_walker_free(walker);
    navcheck_level_free(apart);
    navcheck_level_free(changes);
    navcheck_level_free(answered);
    navcheck_options_free(options);
}

static void writes_into_memory(void) {
    navcheck_level* level = two_floors(0, 5);
    const navcheck_level* levels[1];
    navcheck_bytes* file = navcheck_encode(level, "tok", NULL);
    navcheck_level* again = navcheck_load_bytes(navcheck_bytes_data(file), navcheck_bytes_size(file), NULL);
    navcheck_bytes* report = NULL;
    navcheck_bytes* refused = NULL;
    levels[0] = again;
    report = navcheck_report(levels, 1, "sarif", NULL);
    refused = navcheck_report(levels, 1, "pdf", NULL);
    EXPECT(navcheck_face_count(again) == 2 && strstr(navcheck_bytes_data(report), "\"island\"") != NULL);
    EXPECT(navcheck_bytes_data(refused) == NULL && strstr(navcheck_bytes_message(refused), "pdf") != NULL);
    EXPECT(strcmp(navcheck_rule_at(0)->name, "empty-mesh") == 0 && navcheck_rule_at(1000) == NULL);
    navcheck_bytes_free(file);
    navcheck_bytes_free(report);
    navcheck_bytes_free(refused);
    navcheck_level_free(level);
    navcheck_level_free(again);
}

static int has_text(navcheck_bytes* bytes, const char* words) {
    const char* text = navcheck_bytes_data(bytes) != NULL ? navcheck_bytes_data(bytes) : navcheck_bytes_message(bytes);
    const int found = strstr(text, words) != NULL;
    navcheck_bytes_free(bytes);
    return found;
}

static int reports(const navcheck_level* level, const char* format, const navcheck_options* options,
                   const char* words) {
    return has_text(navcheck_report(&level, 1, format, options), words);
}

static void imports_polygons_and_finds_points_on_them(void) {
    const double positions[] = {0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0, 3, 0, 0};
    const uint32_t indices[] = {0, 1, 2, 3, 3, 2, 4};
    const uint32_t sizes[] = {4, 3};
    const int32_t given_types[] = {12, 0};
    const double outside[] = {-30, -50, 40};
    const double marker[] = {50, -60, NAN};
    navcheck_level* level = navcheck_import_polygons(positions, 5, indices, 7, sizes, given_types, 2, NULL);
    navcheck_walker* walker = navcheck_walker_new(level, NULL);
    navcheck_ground_point found;
    double placed[15];
    int32_t types[3];
    navcheck_copy_geometry_positions(level, placed);
    navcheck_copy_attribute(level, NAVCHECK_SURFACE_TYPE, -1, types);
    EXPECT(navcheck_face_count(level) == 3 && placed[6] == 200 && placed[7] == -200 && placed[12] == 300);
    EXPECT(types[0] == 12 && types[1] == 12 && types[2] == 0);
    EXPECT(navcheck_nearest_ground(walker, outside, &found) && found.at[0] == 0 && found.at[1] == -50);
    EXPECT(navcheck_stand(walker, marker, &found) && found.at[1] == -60 && found.at[2] == 0);
    navcheck_walker_free(walker);
    navcheck_level_free(level);
}

static void draws_and_describes(void) {
    navcheck_options* options = navcheck_options_new();
    navcheck_level* level = two_floors(1, 5);
    navcheck_level* absent = navcheck_load_file("c-test-absent.xml", NULL);
    navcheck_level* unasked = navcheck_answer_routes(level, options);
    navcheck_level* answered = NULL;
    EXPECT(reports(level, "svg", NULL, "<svg") && reports(level, "html", NULL, "<canvas"));
    EXPECT(reports(level, "info", NULL, "1 connection") && reports(level, "info-json", NULL, "\"faces\": 2"));
    EXPECT(reports(absent, "info", NULL, "no mesh to describe") &&
           reports(unasked, "text", NULL, "no route to answer"));
    EXPECT(has_text(navcheck_encode(level, "pdf", NULL), "not a format"));
    EXPECT(navcheck_options_add_route(options, "10,10", "220,10", -1, NAN, 0) != NULL);
    EXPECT(navcheck_options_add_route(options, "10,10", "220,10", NAN, 500, 1) != NULL);
    EXPECT(navcheck_options_add_route(options, "10,10", "220,10", NAN, NAN, 0) == NULL);
    answered = navcheck_answer_routes(level, options);
    EXPECT(reports(answered, "gltf", NULL, "route from (10, 10"));
    EXPECT(navcheck_options_set(options, "color", "always") == NULL && reports(level, "text", options, "\x1b["));
    EXPECT(navcheck_options_set(options, "quiet", "true") == NULL && !reports(level, "text", options, "valid"));
    navcheck_level_free(level);
    navcheck_level_free(absent);
    navcheck_level_free(unasked);
    navcheck_level_free(answered);
    navcheck_options_free(options);
}

static void writes_a_baseline_and_takes_it_from_a_configuration(void) {
    navcheck_options* options = navcheck_options_new();
    navcheck_level* unsaved = two_floors(0, 5);
    const navcheck_level* levels[1];
    navcheck_level* level = NULL;
    navcheck_level* accepted = NULL;
    FILE* config = fopen("c-test.toml", "w");
    EXPECT(fputs("baseline = 'c-test-accepted.toml'\n", config) >= 0 && fclose(config) == 0);
    EXPECT(navcheck_save(unsaved, "c-test.xml", NULL, NULL, 0));
    levels[0] = unsaved;
    EXPECT(has_text(navcheck_write_baseline(levels, 1, "c-test-accepted.toml"), "read from files"));
    levels[0] = level = navcheck_load_file("c-test.xml", NULL);
    navcheck_bytes_free(navcheck_write_baseline(levels, 1, "c-test-accepted.toml"));
    EXPECT(navcheck_options_configure(options, "c-test.xml", "c-test.toml") == NULL);
    accepted = navcheck_check(level, options);
    EXPECT(navcheck_finding_count(level, "island") == 1 && navcheck_finding_count(accepted, "island") == 0);
    EXPECT(remove("c-test.toml") == 0 && remove("c-test.xml") == 0 && remove("c-test-accepted.toml") == 0);
    EXPECT(navcheck_options_set(options, "baseline", "c-test-accepted.toml") != NULL);
    navcheck_level_free(unsaved);
    navcheck_level_free(level);
    navcheck_level_free(accepted);
    navcheck_options_free(options);
}

static void loads_tiles(void) {
    const char* paths[] = {NAVCHECK_ROOT "/fuzz/corpus/detour/recast.mmtile", "c-test-absent.mmtile"};
    navcheck_level* whole = navcheck_load_tiles(paths, 1, NULL);
    navcheck_level* lacking = navcheck_load_tiles(paths, 2, NULL);
    EXPECT(navcheck_level_status(whole) == NAVCHECK_VALID && reports(whole, "info", NULL, "detour"));
    EXPECT(navcheck_level_status(lacking) == NAVCHECK_UNREADABLE && reports(lacking, "text", NULL, paths[1]));
    navcheck_level_free(whole);
    navcheck_level_free(lacking);
}

int main(void) {
    navcheck_options* options = navcheck_options_new();
    repairs_and_saves_the_callers_arrays(options);
    patches_an_engines_file_in_place();
    heeds_the_agents_layers();
    reads_a_unity_scene();
    runs_code_only_on_request(options);
    survives_misuse(options);
    takes_and_gives_the_whole_mesh();
    walks_and_compares();
    writes_into_memory();
    imports_polygons_and_finds_points_on_them();
    draws_and_describes();
    writes_a_baseline_and_takes_it_from_a_configuration();
    loads_tiles();
    navcheck_options_free(options);
    return failures != 0;
}
