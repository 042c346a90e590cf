# The command as WebAssembly: navcheck.wasm, and its loader navcheck.js.
add_executable(navcheck_wasm main.cpp)
navcheck_configure(navcheck_wasm)
target_link_libraries(navcheck_wasm PRIVATE navcheck_command)
set(imports "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
set_target_properties(navcheck_wasm PROPERTIES OUTPUT_NAME navcheck LINK_DEPENDS "${imports}")
# The loader is handed its binary and its files, so it has no code for Node that a bundler would trip over.
target_link_options(navcheck_wasm PRIVATE "--js-library=${imports}" -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_ES6
                    -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB
                    -sINITIAL_HEAP=8MB -sEXPORTED_RUNTIME_METHODS=FS,ENV,ERRNO_CODES,callMain
                    -sINCOMING_MODULE_JS_API=instantiateWasm,preRun -Wno-version-check)

# The preset optimises for size alone, since a page has to load it. These have the loops in which a check spends its time,
# and so has the C library, whose smallest build fills memory a byte at a time.
target_link_options(navcheck_wasm PRIVATE -Os -fno-lto)
foreach(target runtime in_base in_geometry in_navmesh in_xml in_validate in_formats)
    target_compile_options(navcheck_${target} PRIVATE -Os)
endforeach()
