# Builds a CMake project for the Q7, and runs its tests on the simulator:
#   cmake -B build --toolchain PREFIX/lib/q7/q7.cmake

get_filename_component(Q7_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR xtensa)
set(CMAKE_C_COMPILER "${Q7_PREFIX}/bin/q7-clang")
set(CMAKE_CXX_COMPILER "${Q7_PREFIX}/bin/q7-clang++")
set(CMAKE_ASM_COMPILER "${Q7_PREFIX}/bin/q7-clang")
set(CMAKE_OBJDUMP "${Q7_PREFIX}/bin/q7-objdump" CACHE FILEPATH "")
set(CMAKE_AR "${Q7_PREFIX}/lib/q7/llvm/bin/llvm-ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${Q7_PREFIX}/lib/q7/llvm/bin/llvm-ranlib" CACHE FILEPATH "")

# q7-clang knows this directory already. clangd learns of it through compile_commands.json.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-idirafter \"${Q7_PREFIX}/lib/q7/sysroot/include\"")
endforeach()

# Tests run in the build directory, and may also access the project's sources.
if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(CMAKE_CROSSCOMPILING_EMULATOR
    "${Q7_PREFIX}/bin/q7-sim" "--dir=${CMAKE_SOURCE_DIR}" "--dir=${CMAKE_BINARY_DIR}")
endif()

# The host's libraries and headers are of no use on the Q7.
list(APPEND CMAKE_FIND_ROOT_PATH "${Q7_PREFIX}/lib/q7/sysroot")
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
