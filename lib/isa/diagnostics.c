#include "lib/isa/diagnostics.h"

#include "lib/isa/encode.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void q7_append_format(q7_message *message, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *end = message->text + message->length;
  (void)vsnprintf(end, sizeof message->text - message->length, format, arguments);
  va_end(arguments);
  message->length += strlen(end);
}

static const char *get_mnemonic(q7_opcode opcode) { return q7_instructions[opcode].mnemonic; }

static q7_format_set get_formats_with_slots(q7_slot_set slots, unsigned positions) {
  q7_format_set formats = 0;
  for (q7_format_id format = 0; format < q7_format_count; format++)
    if (q7_is_bundle_format(format) && q7_get_slot_positions(slots, format) & positions)
      formats |= 1U << format;
  return formats;
}

static void append_formats(q7_message *message, unsigned formats) {
  for (const char *gap = ""; formats; formats &= formats - 1, gap = "/")
    q7_append_format(message, "%s%s", gap, q7_formats[__builtin_ctz(formats)].name);
}

void q7_append_slots(q7_message *message, q7_slot_set slots) {
  const char *gap = "";
  for (unsigned position = 0; position < Q7_MAX_SLOTS; position++) {
    q7_format_set formats = get_formats_with_slots(slots, 1U << position);
    if (!formats)
      continue;
    q7_append_format(message, "%s", gap);
    append_formats(message, formats);
    q7_append_format(message, " slot %u", position);
    gap = " or ";
  }
  if (!*gap)
    q7_append_format(message, "outside a bundle");
}

void q7_append_range(q7_message *message, const q7_range *range) {
  for (unsigned i = 0; i < range->choice_count; i++)
    q7_append_format(message, "%s%d", i ? ", " : "one of ", range->choices[i]);
  if (range->choice_count)
    return;
  if (range->step > 1)
    q7_append_format(message, "a multiple of %d ", range->step);
  q7_append_format(message, "from %d to %d", range->min, range->max);
}

void q7_append_range_error(q7_message *message, const q7_op *op, unsigned operand, int64_t value) {
  const q7_operand *kind = &q7_instructions[op->opcode].operands[operand];
  if (q7_is_code_address(kind))
    q7_append_format(message, "%s cannot reach its target: the offset is %d, but must be ",
                     get_mnemonic(op->opcode), op->operands[operand]);
  else
    q7_append_format(message, "%" PRId64 " is out of range: operand %u of %s must be ", value,
                     operand + 1, get_mnemonic(op->opcode));
  q7_append_range(message, &kind->range);
}

/* Whether the operations in the bit set `members` have a format. */
static bool can_bundle_subset(const q7_rules *rules, const q7_opcode *opcodes, unsigned members) {
  q7_opcode chosen[Q7_MAX_SLOTS];
  unsigned count = 0;
  for (; members; members &= members - 1)
    chosen[count++] = opcodes[__builtin_ctz(members)];
  return q7_assign_slots(rules, chosen, count, NULL) == Q7_LEGAL;
}

static void append_mnemonics(q7_message *message, const q7_opcode *opcodes, unsigned members) {
  for (const char *gap = ""; members; members &= members - 1, gap = " and ")
    q7_append_format(message, "%s%s", gap, get_mnemonic(opcodes[__builtin_ctz(members)]));
}

/* `competitors` are the operations that together leave no slot for `rejected`. */
static void append_slot_conflict(q7_message *message, const q7_rules *rules,
                                 const q7_opcode *opcodes, unsigned rejected,
                                 unsigned competitors) {
  q7_slot_set slots = q7_get_allowed_slots(rules, opcodes[rejected]);
  q7_format_set own = get_formats_with_slots(slots, ~0U), shared = own;
  for (unsigned rest = competitors; rest; rest &= rest - 1)
    shared &=
        get_formats_with_slots(q7_get_allowed_slots(rules, opcodes[__builtin_ctz(rest)]), ~0U);
  bool is_one = __builtin_popcount(competitors) == 1;

  q7_append_format(message, "%s fits only ", get_mnemonic(opcodes[rejected]));
  q7_append_slots(message, slots);
  if (!own) {
    q7_append_format(message, "%s; put it on a line of its own",
                     rules->slots ? " in known encodings" : "");
    return;
  }
  q7_append_format(message, shared ? ", which " : ", but ");
  append_mnemonics(message, opcodes, competitors);
  if (shared) {
    q7_append_format(message, is_one ? " also needs" : " also need");
    if (shared != own) {
      q7_append_format(message, " in ");
      append_formats(message, shared);
      q7_append_format(message, ", and no other format takes them all");
    }
  } else if (is_one) {
    q7_append_format(message, " fits only ");
    q7_append_slots(message, q7_get_allowed_slots(rules, opcodes[__builtin_ctz(competitors)]));
  } else {
    q7_append_format(message, " cannot all go in that format");
  }
  q7_append_format(message, "; move one of them to another bundle");
}

static unsigned append_memory_unit_error(q7_message *message, const q7_opcode *opcodes) {
  unsigned rejected = 0, earlier = 0;
  for (unsigned units = 0;; rejected++) {
    unsigned taken = q7_instructions[opcodes[rejected]].memory_units;
    if ((units += taken) > Q7_MEMORY_UNITS)
      break;
    earlier |= (taken ? 1U : 0U) << rejected;
  }
  q7_append_format(message,
                   "too many memory operations: %s needs more of the %d load/store units than ",
                   get_mnemonic(opcodes[rejected]), Q7_MEMORY_UNITS);
  append_mnemonics(message, opcodes, earlier);
  q7_append_format(message, " left free; move it to another bundle");
  return rejected;
}

static int count_allowed_slots(const q7_rules *rules, q7_opcode opcode) {
  int count = 0;
  for (unsigned position = 0; position < Q7_MAX_SLOTS; position++)
    count += __builtin_popcount(
        get_formats_with_slots(q7_get_allowed_slots(rules, opcode), 1U << position));
  return count;
}

unsigned q7_append_assignment_error(q7_message *message, const q7_rules *rules,
                                    const q7_opcode *opcodes, unsigned count) {
  if (count > Q7_MAX_SLOTS) {
    q7_append_format(message, "a bundle holds at most %d operations", Q7_MAX_SLOTS);
    return Q7_MAX_SLOTS;
  }
  if (q7_assign_slots(rules, opcodes, count, NULL) == Q7_TOO_MANY_ACCESSES)
    return append_memory_unit_error(message, opcodes);

  /* Keep only the operations without which the rest would fit. */
  unsigned members = (1U << count) - 1;
  for (unsigned i = count; i-- > 0;)
    if (!can_bundle_subset(rules, opcodes, members & ~(1U << i)))
      members &= ~(1U << i);
  /* Report the operation with the fewest allowed slots; the last one breaks a tie. */
  unsigned rejected = __builtin_ctz(members);
  for (unsigned i = rejected + 1; i < count; i++)
    if (members >> i & 1 &&
        count_allowed_slots(rules, opcodes[i]) <= count_allowed_slots(rules, opcodes[rejected]))
      rejected = i;

  if (!q7_instructions[opcodes[rejected]].slots)
    q7_append_format(message, "this core has no instruction %s", get_mnemonic(opcodes[rejected]));
  else if (members == 1U << rejected && !rules->slots)
    q7_append_format(message, "each format of %s has a slot that cannot stay empty",
                     get_mnemonic(opcodes[rejected]));
  else if (members == 1U << rejected)
    q7_append_format(
        message,
        "the vendor's encoding of %s is not known; drop -mvendor-encodings, or give the "
        "assembly source to the vendor's assembler",
        get_mnemonic(opcodes[rejected]));
  else
    append_slot_conflict(message, rules, opcodes, rejected, members & ~(1U << rejected));
  return rejected;
}

void q7_append_write_conflict(q7_message *message, const q7_op *ops,
                              const q7_write_conflict *conflict) {
  const q7_op *op = &ops[conflict->second];
  q7_append_format(message, "%s writes ", get_mnemonic(op->opcode));
  if (conflict->operand < 0)
    q7_append_format(message, "%s", q7_states[conflict->state].name);
  else
    q7_append_format(message, "%s%d",
                     q7_files[q7_instructions[op->opcode].operands[conflict->operand].file].prefix,
                     op->operands[conflict->operand]);
  if (conflict->first == conflict->second)
    q7_append_format(message, " twice; give each result its own register");
  else
    q7_append_format(message, ", which %s also writes; %smove one of them to another bundle",
                     get_mnemonic(ops[conflict->first].opcode),
                     conflict->operand < 0 ? "" : "change the register, or ");
}
