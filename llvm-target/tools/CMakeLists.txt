add_executable(q7-as Assembler.cpp Assemble.cpp)
target_link_libraries(q7-as PRIVATE Q7Target)

add_library(Q7Plugin MODULE Plugin.cpp)
target_link_libraries(Q7Plugin PRIVATE Q7Target)
add_executable(q7-llc llc.c)
target_compile_definitions(q7-llc PRIVATE Q7_LLC="${Q7_LLVM_ROOT}/bin/llc")
target_link_libraries(q7-llc PRIVATE q7isa)
add_dependencies(q7-llc Q7Plugin)
