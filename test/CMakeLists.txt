# What the tests need in the build tree.

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/verifying-bin)
foreach(tool IN ITEMS q7-clang q7-clang++ q7-sim)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/run-with-verifiers.sh
    ${PROJECT_BINARY_DIR}/verifying-bin/${tool} SYMBOLIC)
endforeach()

add_executable(write-core lib/isa/Inputs/write_core.c)
target_link_libraries(write-core PRIVATE q7isa)
set_target_properties(write-core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

option(Q7_FUZZ "Add the libFuzzer targets of test/fuzz" OFF)
if(Q7_FUZZ)
  add_subdirectory(fuzz)
endif()
