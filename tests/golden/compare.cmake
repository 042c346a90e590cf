# Starts the real program for each case below, and compares what it prints with expected/NAME, byte for byte.
#
#   cmake -DTOOL=<navcheck> [-DUPDATE=ON] -P compare.cmake
#
# UPDATE rewrites the files. The wording of a message may change between releases, and the shape of a report may not.
cmake_minimum_required(VERSION 3.25)

function(golden name exit_code)
    set(expected_file "${CMAKE_CURRENT_LIST_DIR}/expected/${name}")
    execute_process(COMMAND ${EMULATOR} "${TOOL}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
                    OUTPUT_VARIABLE printed ERROR_VARIABLE errors RESULT_VARIABLE result)
    string(REGEX REPLACE "(\"name\": ?\"navcheck\", ?\"version\": ?\")[0-9.]+" "\\1VERSION" printed "${printed}")
    if(UPDATE)
        file(WRITE "${expected_file}" "${printed}")
    endif()
    file(READ "${expected_file}" expected)
    if(NOT result STREQUAL exit_code OR NOT printed STREQUAL expected)
        list(JOIN ARGN " " arguments)
        message(SEND_ERROR "${name}: `navcheck ${arguments}` exited with ${result} and printed\n${printed}${errors}")
    endif()
endfunction()

foreach(format text json sarif junit github msvc)
    golden(check.${format} 2 levels --no-config --format ${format})
    golden(fix.${format} 2 fix levels --no-config --dry-run --join --format ${format})
endforeach()
golden(coloured.text 1 levels/faulty.xml --no-config --color always --max-findings 1 --ignore orphan-vertex)
golden(quiet.text 1 levels/sound.xml levels/old --no-config --quiet)
golden(configured.json 1 levels/old --config version-1.toml --format json)
golden(required-routes.text 1 ../../examples/bank.gltf --config version-1-routes.toml)
golden(own-units.text 1 ../../examples --config version-2.toml)
golden(accepted.text 0 levels/old/rooms.obj --no-config --baseline baseline.toml --fail-on note)
golden(not-converted.json 1 convert levels/faulty.xml -o never.tok --no-config --format json)
golden(not-converted.text 1 convert levels/faulty.xml -o never.tok --no-config --max-findings 1)
golden(converted.xml 0 convert levels/old/rooms.obj -o - --no-config)
golden(fixed.obj 0 fix levels/faulty.xml -o - --to obj --no-config)
golden(info.text 0 info levels/old/rooms.obj --no-config)
golden(info.json 0 info levels/old/rooms.obj --no-config --format json)
golden(view.html 0 view levels/faulty.xml -o - --no-config)
golden(explain.text 0 explain near-miss)
foreach(format text json)
    golden(route.${format} 1 route ../../examples/courtyard.xml --no-config --format ${format} --start 100,500
           --goal 1700,800 --goal Nobody)
endforeach()
