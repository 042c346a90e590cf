include(GNUInstallDirs)

set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
endif()

if(NAVCHECK_SANITIZE)
    add_compile_options(-fsanitize=${NAVCHECK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS NAVCHECK_SANITIZED)
    add_link_options(-fsanitize=${NAVCHECK_SANITIZE})
    # A C program needs the C++ half of the sanitizers too, for the library that it calls.
    add_link_options($<$<LINK_LANG_AND_ID:C,Clang>:--driver-mode=g++>)
endif()
if(NAVCHECK_BUILD_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

# What all of the project's own code is compiled with.
function(navcheck_set_flags target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE "${PROJECT_SOURCE_DIR}")
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /Zc:preprocessor)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        # Fused multiply-adds would make rounded coordinates, and so output files, differ between machines.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off)
        if(CMAKE_SIZEOF_VOID_P EQUAL 4)
            # There an index of 32 bits is as wide as an iterator's step, and each sum of the two would be reported.
            target_compile_options(${target} PRIVATE -Wno-sign-conversion)
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
            # GCC 12 reports overlapping copies inside std::string that cannot happen (its bug 105329).
            target_compile_options(${target} PRIVATE -Wno-restrict)
            # It also drops the rounding when it joins two casts from double to float and back.
            target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
        endif()
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${NAVCHECK_STRICT})
endfunction()

# The same for all but the runtime, which may not need fmt.
function(navcheck_configure target)
    navcheck_set_flags(${target})
    target_link_libraries(${target} PRIVATE fmt::fmt)
    if(TARGET navcheck_headers AND NOT target STREQUAL "navcheck_headers")
        target_precompile_headers(${target} REUSE_FROM navcheck_headers)
        # A program can share them with the libraries only if it is compiled as they are.
        target_compile_options(${target} PRIVATE -fPIC)
    endif()
endfunction()

# Most units are small, and would spend half of their time on these.
function(navcheck_precompile_headers)
    file(CONFIGURE OUTPUT headers.cpp CONTENT "")
    add_library(navcheck_headers OBJECT "${PROJECT_BINARY_DIR}/headers.cpp")
    navcheck_configure(navcheck_headers)
    target_precompile_headers(navcheck_headers PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <memory>
                              <optional> <set> <span> <string> <variant> <vector> <fmt/format.h>)
endfunction()

# Makes the target navcheck_<name> known as navcheck::<name>, here and once installed.
function(navcheck_publish name)
    set(target navcheck_${name})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        add_executable(navcheck::${name} ALIAS ${target})
    else()
        add_library(navcheck::${name} ALIAS ${target})
        set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    endif()
    if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
    endif()
    if(NAVCHECK_INSTALL AND NOT NAVCHECK_GAME_ONLY)
        install(TARGETS ${target} EXPORT navcheck-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
        install(EXPORT navcheck-${name} NAMESPACE navcheck:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/navcheck")
    endif()
endfunction()

# For tests, fuzzers and benchmarks, which share their helpers.
function(navcheck_configure_check target)
    navcheck_configure(${target})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/fuzz")
endfunction()
