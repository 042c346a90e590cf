# Turns the files of the viewer's page into string constants in embedded_page.hpp.
# The scripts are modules, so that tools can check them. The page has them as one script, each after those that it imports.
set(scripts data words mesh camera clearance colours raster picture drape marker marks map cover view list inspect input page saved)

function(navcheck_embed_page_file name)
    set(path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page/${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" content)
    string(REGEX REPLACE "\nimport [^\n]*" "" content "\n${content}")
    string(REPLACE "\nexport " "\n" content "${content}")
    string(SUBSTRING "${content}" 1 -1 content)
    # One literal for each file, since MSVC takes at most 16,380 characters in one.
    set(literal "R\"embedded(${content})embedded\"" PARENT_SCOPE)
endfunction()

set(embedded "#pragma once\n#include <string_view>\nnamespace navcheck {\n")
foreach(kind html css)
    navcheck_embed_page_file(page.${kind})
    string(APPEND embedded "inline constexpr std::string_view page_${kind} = ${literal};\n")
endforeach()
string(APPEND embedded "inline constexpr std::string_view page_scripts[] = {\n")
foreach(script IN LISTS scripts)
    navcheck_embed_page_file(${script}.js)
    string(APPEND embedded "${literal},\n")
endforeach()
file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_page.hpp" INPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded_page.in")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/embedded_page.in" "${embedded}};\n}\n")
