# navcheck_add_mesh(<target> SOURCE <file> OUTPUT <file> [FIX] [OPTIONS <argument>...] [DEPENDS <file>...])
#
# Converts SOURCE, or with FIX repairs it, whenever it or a DEPENDS file changes. A mesh with errors fails the build.
function(navcheck_add_mesh target)
    cmake_parse_arguments(PARSE_ARGV 1 mesh "FIX" "SOURCE;OUTPUT" "OPTIONS;DEPENDS")
    if(NOT mesh_SOURCE OR NOT mesh_OUTPUT OR mesh_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "navcheck_add_mesh(${target}) needs SOURCE <file> OUTPUT <file>")
    endif()
    get_filename_component(source "${mesh_SOURCE}" ABSOLUTE)
    get_filename_component(output "${mesh_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(output_folder "${output}" DIRECTORY)

    # Any navcheck.toml above the source may change the result. The glob notices one that comes or goes, and the list
    # of them is a dependency too, since a file that is gone, or came with an old date, makes nothing out of date.
    set(configs "")
    set(folder "${source}")
    get_filename_component(parent "${folder}" DIRECTORY)
    while(NOT parent STREQUAL folder)
        string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${parent}")
        string(REGEX REPLACE "/$" "" pattern "${pattern}")
        file(GLOB found CONFIGURE_DEPENDS "${pattern}/navcheck.toml")
        list(APPEND configs ${found})
        set(folder "${parent}")
        get_filename_component(parent "${folder}" DIRECTORY)
    endwhile()
    set(config_list "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-navcheck-configs.txt")
    file(CONFIGURE OUTPUT "${config_list}" CONTENT "@configs@\n" @ONLY)
    list(APPEND mesh_DEPENDS "${config_list}" ${configs})

    # The text report reads like GCC's, which every other IDE understands.
    set(format text)
    if(MSVC OR CMAKE_GENERATOR MATCHES "Visual Studio")
        set(format msvc)
    endif()
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
        COMMAND navcheck::tool $<IF:$<BOOL:${mesh_FIX}>,fix,convert> "${source}" -o "${output}" --format ${format} ${mesh_OPTIONS}
        DEPENDS "${source}" navcheck::tool ${mesh_DEPENDS}
        COMMENT "Baking ${mesh_SOURCE}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS "${output}" SOURCES "${source}")
endfunction()
