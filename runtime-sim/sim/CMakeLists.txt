# A handler that starts a cache line is fetched at once, and its speed does not depend on its neighbors.
add_compile_options(-falign-functions=64)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/vector\\.c$")
add_executable(q7-sim ${sources} ../platform/engine.c)
target_link_libraries(q7-sim q7program m)

# The vector handlers are built for each level of x86-64, and one set is chosen at run time.
foreach(level 1 3 4)
  string(REPLACE "-v1" "" architecture x86-64-v${level})
  add_library(q7-sim-vector-v${level} OBJECT vector.c)
  target_compile_options(q7-sim-vector-v${level} PRIVATE -march=${architecture})
  target_compile_definitions(q7-sim-vector-v${level} PRIVATE VECTOR_HANDLERS=vector_handlers_v${level})
  target_link_libraries(q7-sim-vector-v${level} q7isa q7lanes)
  target_link_libraries(q7-sim q7-sim-vector-v${level})
endforeach()
