/* Prints the mnemonic and the slot of each guessed placement. */
#include "lib/isa/isa.h"

#include <stdio.h>

int main(void) {
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    for (unsigned slot = 0; slot < q7_slot_count; slot++)
      if (q7_instructions[opcode].guessed_slots >> slot & 1)
        printf("%s %s_S%d\n", q7_instructions[opcode].mnemonic,
               q7_formats[q7_slots[slot].format].name, q7_slots[slot].position);
}
