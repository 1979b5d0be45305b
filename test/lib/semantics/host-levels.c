// The simulator compiles the semantics for three levels of x86-64, and some take a different path
// on each. Every operation must give the same bits on all the levels that this machine runs.
// REQUIRES: long
// DEFINE: %{level} = x86-64
// DEFINE: %{run} = clang-22 -O2 -march=%{level} -DLEVEL='"%{level}"' -I"%root" \
// DEFINE:   -I"%build/generated" "%s" "%build/lib/semantics/libq7lanes.a" "%build/lib/libq7isa.a" \
// DEFINE:   -o "%t" && timeout 120 "%t" > "%t.%{level}"
// DEFINE: %{compare} = test ! -s "%t.%{level}" || diff "%t.x86-64" "%t.%{level}"
// RUN: %{run} && FileCheck "%s" < "%t.x86-64"
// REDEFINE: %{level} = x86-64-v3
// RUN: %{run}
// RUN: %{compare}
// REDEFINE: %{level} = x86-64-v4
// RUN: %{run}
// RUN: %{compare}
// CHECK: ivp_zalign

#include "Inputs/native.h"
#include "lib/isa/isa.h"

#ifndef LEVEL
#define LEVEL "x86-64"
#endif

static uint64_t hash;

static void mix(const void *data, size_t size) {
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
}

static void fill(void *data, size_t size, int round) {
  for (size_t i = 0; i < size; i++)
    ((uint8_t *)data)[i] =
        round % 4 == 0 && i % 2 ? 0x40 : draw_random_word() >> (round % 4 == 1 ? 27 : 0);
}

static void check(q7_opcode opcode, void (*run)(q7_context *, void *const[])) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  if (instruction->evidence == Q7_EVIDENCE_UNKNOWN)
    return;
  hash = 0;
  for (int round = 0; round < 100; round++) {
    static q7_context unit;
    static q7_accumulator registers[Q7_MAX_OPERANDS];
    void *operands[Q7_MAX_OPERANDS];
    for (int i = 0; i < instruction->operand_count; i++) {
      const q7_operand *operand = &instruction->operands[i];
      operands[i] = &registers[i];
      fill(registers[i].lanes24, sizeof registers[i].lanes24, round);
      registers[i].width = draw_random_word() % 3;
      if (operand->file == Q7_IMMEDIATE)
        registers[i].lanes24[0] =
            operand->range.min + draw_random_word() % (operand->range.max - operand->range.min + 1);
      if (operand->is_pointer && !instruction->is_aligning)
        registers[i].lanes24[0] &= -64;
    }
    fill(memory, sizeof memory, round);
    unit.flags = round / 4 % 2 ? Q7_INEXACT : 0;
    unit.rounding = round % 7 ? Q7_NEAREST : round / 7 % 4;
    run(&unit, operands);
    mix(registers, instruction->operand_count * sizeof *registers);
    mix(&unit, offsetof(q7_context, repacked));
    mix(memory, sizeof memory);
  }
  printf("%s %016lx\n", instruction->mnemonic, hash);
}

static __attribute__((noinline)) void check_all(void) {
#define CHECK_OPERATION(name) check(Q7_OP_##name, q7_run_##name);
  Q7_LANE_OPERATIONS(CHECK_OPERATION)
}

int main(void) {
  if (__builtin_cpu_supports(LEVEL))
    check_all();
}
