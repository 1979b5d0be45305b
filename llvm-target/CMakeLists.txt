set(generated)
foreach(table IN ITEMS instr-info:InstrInfo register-info:RegisterInfo subtarget:SubtargetInfo
                       dag-isel:DAGISel)
  string(REPLACE ":" ";" table ${table})
  list(GET table 0 action)
  list(GET table 1 name)
  q7_tablegen(Q7Gen${name}.inc ${Q7_LLVM_ROOT}/bin/llvm-tblgen -gen-${action})
  list(APPEND generated ${Q7_GENERATED}/Q7Gen${name}.inc)
endforeach()

q7_tablegen(q7_opcode_families.inc q7-tblgen -gen-opcode-families)
list(APPEND generated ${Q7_GENERATED}/q7_opcode_families.inc)

# The bitcode of libm's kernels, as an array initializer for InlineMathCalls.cpp.
set(kernel_directory ${PROJECT_SOURCE_DIR}/runtime-sim/libc/math/kernels)
file(GLOB kernel_sources CONFIGURE_DEPENDS ${kernel_directory}/*.[ch] ${kernel_directory}/*.def)
add_custom_command(OUTPUT ${Q7_GENERATED}/q7_math_kernels.inc DEPENDS ${kernel_sources} VERBATIM
  COMMAND ${Q7_LLVM_ROOT}/bin/clang --target=xtensa -O2 -ffreestanding -ffp-contract=off -fno-slp-vectorize
          -Wall -Wextra -Werror -c -emit-llvm ${kernel_directory}/bitcode.c -o math_kernels.bc
  COMMAND od -An -v -tu1 math_kernels.bc | sed -E "s/[0-9]+/&,/g" > ${Q7_GENERATED}/q7_math_kernels.inc)
list(APPEND generated ${Q7_GENERATED}/q7_math_kernels.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /llvm-target/tools/)
add_library(Q7Target SHARED ${sources} ${generated})
target_link_libraries(Q7Target PUBLIC llvm q7isa q7support)
q7_precompile(Q7Target llvm/Analysis/AliasAnalysis llvm/Analysis/LoopInfo
  llvm/Analysis/ScalarEvolutionExpressions llvm/Analysis/TargetTransformInfo llvm/Analysis/ValueTracking
  llvm/CodeGen/MachineFunctionPass llvm/CodeGen/MachineInstrBuilder llvm/CodeGen/MachineRegisterInfo
  llvm/CodeGen/SelectionDAG llvm/CodeGen/TargetInstrInfo llvm/CodeGen/TargetLowering llvm/IR/IRBuilder
  llvm/IR/PatternMatch llvm/MC/MCContext llvm/MC/MCStreamer llvm/Support/FormatVariadic)
target_link_options(Q7Target PRIVATE -Wl,-Bsymbolic)

add_subdirectory(tools)
