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

    # Any navcheck.toml above the source may change the result.
    set(folder "${source}")
    get_filename_component(parent "${folder}" DIRECTORY)
    while(NOT parent STREQUAL folder)
        if(EXISTS "${parent}/navcheck.toml")
            list(APPEND mesh_DEPENDS "${parent}/navcheck.toml")
        endif()
        set(folder "${parent}")
        get_filename_component(parent "${folder}" DIRECTORY)
    endwhile()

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
