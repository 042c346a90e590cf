# Builds for 64-bit Windows on Debian, against the libraries that scripts/cross-libraries makes.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

get_filename_component(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}/../../build/cross/mingw/prefix" ABSOLUTE)
set(CMAKE_PREFIX_PATH /)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

# The program and the DLL need nothing beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/../../scripts/wine")

# GNU ld takes minutes over the many sections of the unoptimised tests, and Debian's g++ will start no other linker.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE navcheck_libgcc)
get_filename_component(navcheck_libgcc "${navcheck_libgcc}" DIRECTORY)
set(NAVCHECK_TEST_LINKER "clang++-16 --target=x86_64-w64-mingw32 -fuse-ld=lld-16 -pthread -L${navcheck_libgcc}")
