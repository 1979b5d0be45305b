# Compiler settings and helpers that every directory shares.

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

# The build tree has the layout of an install, so the tools find their files the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/q7)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(Q7_SYSROOT ${PROJECT_BINARY_DIR}/lib/q7/sysroot)
set(Q7_GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${Q7_GENERATED})

# Without a build type, the build is optimized and has assertions.
string(TOUPPER "${CMAKE_BUILD_TYPE}" Q7_BUILD_TYPE)
if(Q7_BUILD_TYPE STREQUAL "")
  add_compile_options(-O2)
elseif(NOT DEFINED CMAKE_CXX_FLAGS_${Q7_BUILD_TYPE} AND NOT Q7_BUILD_TYPE STREQUAL "NONE")
  message(FATAL_ERROR "Unknown CMAKE_BUILD_TYPE '${CMAKE_BUILD_TYPE}': use Release, Debug or no value")
endif()
add_compile_options(-Wall -Wextra -Werror)
add_compile_definitions(_GNU_SOURCE Q7_VERSION="${PROJECT_VERSION}")
add_link_options(-fuse-ld=lld-22)
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${Q7_GENERATED})

set(Q7_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where LLVM 22 and clang 22 are installed")
if(NOT EXISTS ${Q7_LLVM_ROOT}/include/llvm/CodeGen)
  message(FATAL_ERROR "No LLVM 22 headers in ${Q7_LLVM_ROOT}: install llvm-22-dev")
endif()

add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${Q7_LLVM_ROOT}/include)
target_link_libraries(llvm INTERFACE ${Q7_LLVM_ROOT}/lib/libLLVM.so)
target_compile_options(llvm INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fvisibility-inlines-hidden>)

file(GLOB_RECURSE Q7_RECORDS CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/TableGen/*.td)

# Runs a TableGen back end over the machine description. OUTPUT is relative to Q7_GENERATED.
function(q7_tablegen output tool)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${Q7_GENERATED})
  add_custom_command(OUTPUT ${output}
    COMMAND ${tool} ${ARGN} --write-if-changed -o ${output} -I ${Q7_LLVM_ROOT}/include
            -I ${PROJECT_SOURCE_DIR}/TableGen ${PROJECT_SOURCE_DIR}/TableGen/Q7.td
    DEPENDS ${tool} ${Q7_RECORDS} VERBATIM)
endfunction()

# LLVM's headers take three quarters of each file's compile time. A compiler cache does better
# without this, as it cannot share a precompiled header between build trees.
function(q7_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    list(TRANSFORM ARGN REPLACE ".+" "<\\0.h>" OUTPUT_VARIABLE headers)
    target_precompile_headers(${target} PRIVATE ${headers})
  endif()
endfunction()
