# libFuzzer targets, each with its own sanitized copy of the code under test. See run.sh.

function(q7_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM fuzzer_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${name}.c ${name}.cpp ${fuzzer_SOURCES})
  list(FILTER sources EXCLUDE REGEX "/(main|codes)\\.c$")
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${sources})
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz-${name} PRIVATE -O1 -gline-tables-only ${sanitizers})
  target_link_options(fuzz-${name} PRIVATE ${sanitizers})
  target_link_libraries(fuzz-${name} PRIVATE q7isa ${fuzzer_LIBRARIES})
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

q7_fuzzer(decoder SOURCES lib/isa/*.c lib/support/*.c lib/timing/*.c)
q7_fuzzer(linker SOURCES lib/isa/*.c lib/support/*.c lib/timing/*.c lib/elf/*.c lib/tools/ld/*.c lib/tools/objdump/*.c LIBRARIES elf dw)
q7_fuzzer(loader SOURCES runtime-sim/loader/*.c lib/isa/*.c lib/support/*.c lib/timing/*.c lib/elf/*.c LIBRARIES q7program)
q7_fuzzer(assembler SOURCES lib/isa/*.c lib/support/*.c lib/timing/*.c llvm-target/MC/*.cpp llvm-target/tools/Assemble.cpp
  LIBRARIES llvm)
add_dependencies(fuzz-assembler q7-as)
