cmake_minimum_required(VERSION 3.25)

# The lane semantics use clang's vector built-ins.
set(CMAKE_C_COMPILER clang-22 CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-22 CACHE STRING "")
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
  set(CMAKE_${language}_FLAGS_DEBUG "-O0 -g" CACHE STRING "")
endforeach()
project(q7 VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Compiler, assembler, linker and simulator for the Vision Q7 DSP")

include(cmake/Toolchain.cmake)
include(cmake/UnpackPackages.cmake)

add_subdirectory(TableGen)
add_subdirectory(lib)
add_subdirectory(llvm-target)
add_subdirectory(clang-builtins)
add_subdirectory(runtime-sim)
add_subdirectory(test)

include(cmake/Install.cmake)
