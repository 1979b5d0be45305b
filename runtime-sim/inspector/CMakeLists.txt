q7_tablegen(q7_notes.inc q7-tblgen -gen-notes)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(q7-bundles ${sources} ${Q7_GENERATED}/q7_notes.inc)
target_link_libraries(q7-bundles q7program m)
target_compile_options(q7-bundles PRIVATE -Wno-c23-extensions) # for #embed

add_custom_target(reference COMMAND q7-bundles --reference=${PROJECT_SOURCE_DIR}/docs/reference
  COMMENT "Writing docs/reference" VERBATIM)
