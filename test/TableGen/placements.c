// The four core groups have as many instructions and placements as the public reference counts.
// Its 889 leaves out the one placement of ivp_bxorabssubu2nx8.
// RUN: clang-22 -I"%root" -I"%build/generated" "%s" "%build/lib/libq7isa.a" -o "%t"
// RUN: "%t" | FileCheck "%s" --match-full-lines
// CHECK: compares, flags and predicated forms: 54 instructions, 890 placements
// CHECK: packs: 42 instructions, 217 placements
// CHECK: masks: 27 instructions, 189 placements
// CHECK: shifts: 24 instructions, 266 placements

#include "lib/isa/isa.h"

#include <regex.h>
#include <stdio.h>

#define SHAPE "(2nx8|nx16|n_2x32)"

static void count(const char *group, const char *pattern) {
  regex_t names;
  regcomp(&names, pattern, REG_EXTENDED | REG_NOSUB);
  int instructions = 0, placements = 0;
  for (int opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    if (regexec(&names, q7_instructions[opcode].mnemonic, 0, NULL, 0) == 0) {
      instructions++;
      placements += __builtin_popcountll(q7_instructions[opcode].slots);
    }
  regfree(&names);
  printf("%s: %d instructions, %d placements\n", group, instructions, placements);
}

int main(void) {
  count("compares, flags and predicated forms",
        "^ivp_((eq|neq|l[te]u?|b[a-z]+)" SHAPE "|(add|sub|neg|min|max)[su]?" SHAPE "t)$");
  count("packs", "^ivp_pack");
  count("masks", "^ivp_((and|or|xor|not|andnot|ornot|join|m|mova|ext0i)b1?|movba1|bn?orfs2n|"
                 "movvfs|movfsv|popc2nx8|count.*)$");
  count("shifts", "^ivp_((sll|srl|sra|rotr)i?|nsau?)" SHAPE "$");
}
