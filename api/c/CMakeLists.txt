file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(navcheck_c SHARED ${sources})
navcheck_configure(navcheck_c)
navcheck_publish(c)
# Linked at one remove, so that the installed navcheck::c does not ask for navcheck::navcheck and its libraries.
add_library(navcheck_c_needs INTERFACE)
target_link_libraries(navcheck_c_needs INTERFACE navcheck::navcheck)
target_link_libraries(navcheck_c PRIVATE navcheck_c_needs)
# The number changes only when a program that was built before would no longer run.
set_target_properties(navcheck_c PROPERTIES SOVERSION 1)
target_compile_definitions(navcheck_c PRIVATE NAVCHECK_BUILDING_C_LIBRARY NAVCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(navcheck_c PROPERTIES OUTPUT_NAME navcheck INTERFACE_COMPILE_FEATURES "" WINDOWS_EXPORT_ALL_SYMBOLS OFF
                      CXX_VISIBILITY_PRESET hidden DISABLE_PRECOMPILE_HEADERS ON)
if(WIN32)
    # MinGW would call it libnavcheck.dll, and MSVC give its symbols the file name of the command's.
    set_target_properties(navcheck_c PROPERTIES PREFIX "" PDB_NAME navcheck_c)
elseif(APPLE)
    target_link_options(navcheck_c PRIVATE "LINKER:-exported_symbol,_navcheck_*")
elseif(UNIX)
    # Hidden visibility alone would still export the standard library's templates.
    target_link_options(navcheck_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
