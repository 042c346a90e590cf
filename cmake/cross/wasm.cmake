# Builds WebAssembly with the Emscripten that scripts/build-web installs, against what scripts/cross-libraries makes.
get_filename_component(navcheck_build "${CMAKE_CURRENT_LIST_DIR}/../../build" ABSOLUTE)
set(CMAKE_FIND_ROOT_PATH "${navcheck_build}/cross/wasm/prefix")
file(GLOB navcheck_emscripten "${navcheck_build}/emscripten/sdk/lib/emscripten-*")
include("${navcheck_emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# A refusal is an exception, and so is an error in Lua.
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
# Each test program that was linked would have Emscripten build another variant of its C++ library.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
