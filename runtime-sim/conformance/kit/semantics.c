/* Compares each case's digests with those of the tool chain's model. */
#include "kit.h"

/* More than the values of one round take. */
enum { ROUND_TEXT_BYTES = 16 * 1024 };

/* Returns the first round whose digest differs within `mask`, or -1. */
static int find_mismatch(const kit_case *test, uint32_t mask) {
  for (int round = 0; round < KIT_ROUND_COUNT; round++)
    if ((kit_run_round(test, round, 0) ^ test->expected[round]) & mask)
      return round;
  return -1;
}

static void append_round(const kit_case *test, int round) {
  if (kit_get_free_bytes() < ROUND_TEXT_BYTES || !kit_begin_check("values", test->name))
    return;
  kit_append_number(round);
  kit_append_text("\n");
  kit_run_round(test, round, 1);
}

static int has_mismatch;

void kit_check_semantics(void) {
  has_mismatch = 0;
  for (const kit_case *test = kit_cases; test->kind != KIT_END; test++) {
    if (!kit_begin_check(test->kind == KIT_CONSTANT ? "constant" : "semantics", test->name))
      continue;
    int differs = test->kind == KIT_COMPARED && find_mismatch(test, UINT32_MAX) >= 0;
    if (test->kind == KIT_CONSTANT)
      kit_append_number(test->expected[0]);
    else if (test->kind != KIT_COMPARED)
      kit_append_word(test->kind == KIT_MISSING ? "missing" : "recorded");
    else if (differs)
      kit_append_word(find_mismatch(test, ~(uint32_t)KIT_FLAGS_MASK) < 0 ? "flags" : "fail");
    else
      kit_append_word("pass");
    has_mismatch |= differs;
    kit_end_check(!differs);
  }
}

/* The values come last, so that a full buffer loses no verdict. */
void kit_append_values(void) {
  for (const kit_case *test = kit_cases; test->kind != KIT_END; test++) {
    if (test->kind != KIT_COMPARED || !kit_is_selected(test->name))
      continue;
    int round = has_mismatch ? find_mismatch(test, UINT32_MAX) : -1;
    if (round >= 0)
      append_round(test, round);
  }
  for (int round = 0; round < KIT_ROUND_COUNT; round++)
    for (const kit_case *test = kit_cases; test->kind != KIT_END; test++)
      if (test->kind == KIT_RECORDED || (test->run && kit_is_selected_exactly(test->name)))
        append_round(test, round);
}
