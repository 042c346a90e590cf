#include <navcheck/navcheck.h>

#include <stdio.h>

int main(int argc, char** argv) {
    navcheck_options* options = navcheck_options_new();
    navcheck_options_set(options, "max-step", "40");
    navcheck_level* level = navcheck_load_file(argc > 1 ? argv[1] : "level.xml", options);
    navcheck_level* repaired = navcheck_repair(level, options);

    const int valid = navcheck_level_status(repaired) == NAVCHECK_VALID;
    const navcheck_list list = valid ? NAVCHECK_CHANGES : NAVCHECK_REFUSALS;
    for (size_t i = 0; i < navcheck_remark_count(repaired, list); ++i) {
        puts(navcheck_remark_at(repaired, list, i)->message);
    }
    printf("%zu faces\n", navcheck_face_count(repaired));

    navcheck_level_free(repaired);
    navcheck_level_free(level);
    navcheck_options_free(options);
    return valid ? 0 : 1;
}
