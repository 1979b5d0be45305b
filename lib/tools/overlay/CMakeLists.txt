file(GLOB sources CONFIGURE_DEPENDS export/*.c)
add_executable(q7-export-overlay ${sources})
target_link_libraries(q7-export-overlay PRIVATE q7elf)

file(GLOB sources CONFIGURE_DEPENDS import/*.c)
add_executable(q7-import-core ${sources})
target_link_libraries(q7-import-core PRIVATE q7elf llvm)

# q7-import-core compiles overlays with the headers, and q7-export-overlay copies from these files.
foreach(name IN ITEMS ansidecl.h prelude.inc xtensa-isa.h xtensa-isa-internal.h)
  configure_file(include/${name} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/overlay/${name} COPYONLY)
endforeach()
