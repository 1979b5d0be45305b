# The conformance kit's sources, in share/q7/conformance, and q7-conformance, which reads its reports.

add_executable(q7-conformance main.c report.c)
target_link_libraries(q7-conformance q7isa q7support)

add_executable(q7-kit-generator generator/main.c generator/cases.c generator/probes.c)
target_link_libraries(q7-kit-generator q7isa q7support)
set_target_properties(q7-kit-generator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(kit ${PROJECT_BINARY_DIR}/share/q7/conformance)
file(MAKE_DIRECTORY ${kit})
file(GLOB kit_sources CONFIGURE_DEPENDS kit/*)
foreach(source IN LISTS kit_sources)
  configure_file(${source} ${kit} COPYONLY)
endforeach()

# An unchanged OUTPUT keeps its time stamp, so that the digests are not computed again.
function(q7_generate_kit_file output part)
  add_custom_command(OUTPUT ${output} DEPENDS q7-kit-generator macros.txt VERBATIM
    COMMAND q7-kit-generator ${part} < macros.txt > ${part}.txt
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${part}.txt ${output})
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/clang-builtins/include/xtensa/tie/*.h)
add_custom_command(OUTPUT macros.txt DEPENDS ${headers} q7-header VERBATIM
  COMMAND q7-clang -E -dM -xc -include xtensa/tie/xt_ivpn.h /dev/null -o macros.txt)
q7_generate_kit_file(${kit}/cases.def cases)
q7_generate_kit_file(${kit}/probes.def probes)
q7_generate_kit_file(${CMAKE_CURRENT_BINARY_DIR}/unrestricted_cases.def unrestricted-cases)

# The expected digests come from native emulation, and so from neither the back end nor q7-sim.
file(GLOB_RECURSE semantics CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/semantics/*.[ch] ../native/*.[ch])
add_custom_command(OUTPUT ${kit}/expected.def VERBATIM
  DEPENDS ${kit}/cases.def ${kit_sources} generator/print_digests.c ${headers} ${semantics}
          ${Q7_GENERATED}/q7_lanes.inc
  COMMAND q7-clang --host -fno-strict-aliasing -DKIT_IS_REFERENCE -o print-digests ${kit}/cases.c
          ${kit}/rounds.c ${kit}/text.c ${CMAKE_CURRENT_SOURCE_DIR}/generator/print_digests.c
  COMMAND ./print-digests > expected.txt
  COMMAND ${CMAKE_COMMAND} -E rename expected.txt ${kit}/expected.def)
add_custom_target(conformance-kit ALL DEPENDS ${kit}/expected.def ${kit}/probes.def unrestricted_cases.def)
add_dependencies(conformance-kit q7-clang q7host q7lanes)

# q7-sim with one seeded mutation, for the tests of the conformance kit.
add_executable(q7-sim-mutant ${PROJECT_SOURCE_DIR}/test/runtime-sim/conformance/Inputs/mutate.c
  $<TARGET_OBJECTS:q7-sim>)
target_link_libraries(q7-sim-mutant q7program q7-sim-vector-v1 m)
target_link_options(q7-sim-mutant PRIVATE LINKER:--wrap=q7_compute_def_use
  LINKER:--wrap=vector_handlers_v1,--wrap=vector_handlers_v3,--wrap=vector_handlers_v4)
set_target_properties(q7-sim-mutant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
