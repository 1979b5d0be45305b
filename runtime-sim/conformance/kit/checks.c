/* Selects the checks, runs them in order, and counts their mismatches. */
#include "kit.h"

static const char *selected_prefix;
static int mismatch_count;

int kit_is_selected(const char *name) { return kit_has_prefix(name, selected_prefix); }

int kit_is_selected_exactly(const char *name) {
  return kit_is_selected(name) && kit_has_prefix(selected_prefix, name);
}

int kit_begin_check(const char *category, const char *name) {
  if (!kit_is_selected(name))
    return 0;
  kit_append_text(category);
  kit_append_word(name);
  return 1;
}

void kit_end_check(int has_passed) {
  mismatch_count += !has_passed;
  kit_append_text("\n");
}

int kit_run_checks(char *buffer, size_t capacity, const char *prefix) {
  if (!capacity)
    return -1;
  kit_set_buffer(buffer, capacity);
  mismatch_count = 0;
  selected_prefix = prefix;
#ifdef __Q7__
  kit_append_text("q7-conformance 1 q7-clang\n");
#else
  kit_append_text("q7-conformance 1 vendor\n");
#endif
  kit_check_semantics();
  kit_check_latencies();
#ifdef KIT_HAS_PEER
  kit_main_check_calls();
  kit_peer_check_calls();
#endif
  kit_append_values();
  kit_append_text("end\n");
  return kit_get_free_bytes() ? mismatch_count : -1;
}
