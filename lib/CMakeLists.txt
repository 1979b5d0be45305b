q7_tablegen(q7_enums.inc q7-tblgen -gen-enums)
q7_tablegen(q7_tables.inc q7-tblgen -gen-tables)
q7_tablegen(q7_intrinsics.inc q7-tblgen -gen-intrinsics)
q7_tablegen(q7_codes.inc q7-tblgen -gen-codes -provisional-encodings ${Q7_PROVISIONAL_ENCODINGS})
add_custom_command(OUTPUT ${Q7_GENERATED}/q7_codes.inc APPEND DEPENDS ${Q7_PROVISIONAL_ENCODINGS})

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(q7support STATIC ${sources})

file(GLOB sources CONFIGURE_DEPENDS isa/*.c timing/*.c)
add_library(q7isa STATIC ${sources} ${Q7_GENERATED}/q7_enums.inc ${Q7_GENERATED}/q7_tables.inc
  ${Q7_GENERATED}/q7_codes.inc ${Q7_GENERATED}/q7_intrinsics.inc)

add_subdirectory(semantics)

file(GLOB sources CONFIGURE_DEPENDS elf/*.c)
add_library(q7elf STATIC ${sources})
target_link_libraries(q7elf PUBLIC elf q7isa q7support)

file(GLOB sources CONFIGURE_DEPENDS tools/ld/*.c)
add_executable(q7-ld ${sources})
target_link_libraries(q7-ld PRIVATE q7elf q7isa)

file(GLOB sources CONFIGURE_DEPENDS tools/objdump/*.c)
add_executable(q7-objdump ${sources})
target_link_libraries(q7-objdump PRIVATE q7elf dw)

add_subdirectory(tools/overlay)
