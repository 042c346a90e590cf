include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/navcheck")
foreach(component core engines report pipeline)
    install(EXPORT navcheck-${component} NAMESPACE navcheck:: DESTINATION "${config_dir}")
endforeach()
if(NAVCHECK_WITH_IMPORTERS)
    install(EXPORT navcheck-ingest NAMESPACE navcheck:: DESTINATION "${config_dir}")
endif()
if(NAVCHECK_WITH_DETOUR)
    install(EXPORT navcheck-detour NAMESPACE navcheck:: DESTINATION "${config_dir}")
endif()
get_property(navcheck_optional_uses GLOBAL PROPERTY navcheck_optional_uses)
if(NAVCHECK_WITH_TOML)
    list(APPEND navcheck_optional_uses report:toml)
endif()
configure_file(cmake/navcheck-config.cmake.in navcheck-config.cmake @ONLY)
write_basic_package_version_file(navcheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/navcheck-config.cmake" "${PROJECT_BINARY_DIR}/navcheck-config-version.cmake"
              cmake/navcheck-add-mesh.cmake cmake/navcheck-find-extras.cmake
        DESTINATION "${config_dir}")

file(RELATIVE_PATH pkgconfig_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
function(navcheck_pkgconfig name interface requires libraries)
    configure_file(cmake/navcheck.pc.in ${name}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
navcheck_pkgconfig(navcheck "C" "" "-lnavcheck")
navcheck_pkgconfig(navcheck-cpp "C++20" "fmt pugixml"
    "-lnavcheck_api -lnavcheck_runtime -lnavcheck_repair -lnavcheck_validate -lnavcheck_query -lnavcheck_xml -lnavcheck_io -lnavcheck_navmesh")

install(FILES LICENSE README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
# Where Debian's policy wants it.
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The navcheck authors")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libboost-dev, libfmt-dev, libpugixml-dev")
    include(CPack)
endif()
