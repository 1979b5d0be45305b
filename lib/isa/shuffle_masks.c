#include "lib/isa/shuffle_masks.h"

#include <stdio.h>

/* Each gives the source of element i, of the 2 * count in high:low. */
typedef int source_function(int i, int count, int n);
enum { KEEP = -1 };

#define SOURCE(name, value)                                                                        \
  static int name(int i, int count, int n) {                                                       \
    (void)i, (void)count, (void)n;                                                                 \
    return value;                                                                                  \
  }

SOURCE(rotate_right, i + n)
SOURCE(rotate_left, i + count - n)
SOURCE(interleave_low, i / n % 2 * count + i / n / 2 * n + i % n)
SOURCE(interleave_high, interleave_low(i, count, n) + count / 2)
SOURCE(interleave_even, i % 2 * count + (i & ~1))
SOURCE(interleave_odd, interleave_even(i, count, n) + 1)
SOURCE(select_alternate, 2 * i + n)
SOURCE(select_even_groups, i / n * 2 * n + i % n)
SOURCE(select_odd_groups, select_even_groups(i, count, n) + n)
SOURCE(select_low_halves, i < count / 2 ? i : i + count / 2)
SOURCE(select_high_halves, select_low_halves(i, count, n) + count / 2)
SOURCE(reverse_lanes, count - 1 - i)
SOURCE(double_low, i / 2)
SOURCE(double_high, (count + i) / 2)
SOURCE(repeat_first_four, i % 4)
SOURCE(repeat_lane, n)

/* Three channels take two steps, n. One register holds two of them and another the third. */
SOURCE(split_pairs, 32 * n + i / 2 * 3 + i % 2)
SOURCE(split_thirds, !n ? 3 * (i % 32) + 2 : i < 32 ? KEEP : 3 * i - 62)
static int get_merged_source(int j, int first) {
  return j % 3 < 2 ? 2 * (j / 3 - first) + j % 3 : 64 + j / 3;
}
SOURCE(merge_ends, get_merged_source(128 * n + i, 32 * n))
SOURCE(merge_middle, !n       ? get_merged_source(64 + i % 32, 0)
                     : i < 32 ? KEEP
                              : get_merged_source(64 + i, 32))

enum { ALL = 64 };

static const struct pattern {
  q7_opcode opcode;
  const char *name; /* a format for n */
  int min_n, max_n; /* of n; no more than the elements of a vector */
  bool doubles;     /* n goes up in powers of two */
  bool is_bytes_only;
  source_function *results[2];
} patterns[] = {
    {Q7_OP_IVP_SEL2NX8I, "ROTATE_RIGHT_%d", 1, ALL, .results = {rotate_right}},
    {Q7_OP_IVP_SEL2NX8I, "ROTATE_LEFT_%d", 1, ALL, .results = {rotate_left}},
    {Q7_OP_IVP_SEL2NX8I, "INTERLEAVE_%d_LO", 1, 4, true, .results = {interleave_low}},
    {Q7_OP_IVP_SEL2NX8I, "INTERLEAVE_%d_HI", 1, 4, true, .results = {interleave_high}},
    {Q7_OP_IVP_SEL2NX8I, "INTERLEAVE_%d_EVEN", 1, 1, .results = {interleave_even}},
    {Q7_OP_IVP_SEL2NX8I, "INTERLEAVE_%d_ODD", 1, 1, .results = {interleave_odd}},
    {Q7_OP_IVP_SEL2NX8I, "EXTRACT_1_OF_2_OFF_%d", 0, 1, .results = {select_alternate}},
    {Q7_OP_IVP_SEL2NX8I, "DEINTERLEAVE_%d_EVEN", 1, 4, true, .results = {select_even_groups}},
    {Q7_OP_IVP_SEL2NX8I, "DEINTERLEAVE_%d_ODD", 1, 4, true, .results = {select_odd_groups}},
    {Q7_OP_IVP_SEL2NX8I, "EXTRACT_LO_HALVES", .results = {select_low_halves}},
    {Q7_OP_IVP_SEL2NX8I, "EXTRACT_HI_HALVES", .results = {select_high_halves}},
    {Q7_OP_IVP_SHFL2NX8I, "REVERSE_%d", 1, 1, .results = {reverse_lanes}},
    {Q7_OP_IVP_SHFL2NX8I, "DOUBLE_%d_LO", 1, 1, .results = {double_low}},
    {Q7_OP_IVP_SHFL2NX8I, "DOUBLE_%d_HI", 1, 1, .results = {double_high}},
    {Q7_OP_IVP_SHFL2NX8I, "REP_0X4", .results = {repeat_first_four}},
    {Q7_OP_IVP_SHFL2NX8I, "REP_%dX1", 0, 9, .results = {repeat_lane}},
    {Q7_OP_IVP_DSEL2NX8I, "INTERLEAVE_%d", 1, 4, true,
     .results = {interleave_high, interleave_low}},
    {Q7_OP_IVP_DSEL2NX8I, "DEINTERLEAVE_%d", 1, 4, true,
     .results = {select_odd_groups, select_even_groups}},
    {Q7_OP_IVP_DSEL2NX8I,
     "DEINTERLEAVE_C3_STEP_%d",
     0,
     0,
     false,
     true,
     {split_thirds, split_pairs}},
    {Q7_OP_IVP_DSEL2NX8I, "INTERLEAVE_C3_STEP_%d", 0, 0, false, true, {merge_middle, merge_ends}},
    {Q7_OP_IVP_DSEL2NX8I_H,
     "DEINTERLEAVE_C3_STEP_%d",
     1,
     1,
     false,
     true,
     {split_thirds, split_pairs}},
    {Q7_OP_IVP_DSEL2NX8I_H, "INTERLEAVE_C3_STEP_%d", 1, 1, false, true, {merge_middle, merge_ends}},
};
enum { PATTERN_COUNT = sizeof patterns / sizeof *patterns };

/* A number's hexadecimal digits are: 1 + the index in `patterns`, the bytes of an element, and two
 * for n. */
static int encode_pattern_number(int index, int bytes, int n) {
  return (index + 1) << 12 | bytes << 8 | n;
}

static bool is_valid_pattern(const struct pattern *pattern, int bytes, int n) {
  bool is_size =
      bytes == 1 || (!pattern->is_bytes_only && (bytes == 2 || bytes == 4 || bytes == 8));
  return is_size && n >= pattern->min_n && n <= pattern->max_n &&
         n * bytes < Q7_VECTOR_BYTES + (pattern->max_n == ALL) &&
         !(pattern->doubles && (n & (n - 1)));
}

const char *q7_get_pattern_family(q7_opcode opcode) {
  return opcode == Q7_OP_IVP_SEL2NX8I                                       ? "IVP_SELI"
         : opcode == Q7_OP_IVP_SHFL2NX8I                                    ? "IVP_SHFLI"
         : opcode == Q7_OP_IVP_DSEL2NX8I || opcode == Q7_OP_IVP_DSEL2NX8I_H ? "IVP_DSELI"
                                                                            : NULL;
}

bool q7_get_pattern_bytes(q7_opcode opcode, int64_t number, q7_byte_maps *maps) {
  int64_t index = (number >> 12) - 1;
  int bytes = number >> 8 & 15, n = number & 255;
  if (index < 0 || index >= PATTERN_COUNT || patterns[index].opcode != opcode ||
      !is_valid_pattern(&patterns[index], bytes, n))
    return false;
  for (int result = 0; result < 2 && patterns[index].results[result]; result++)
    for (int byte = 0; byte < Q7_VECTOR_BYTES; byte++) {
      int source = patterns[index].results[result](byte / bytes, Q7_VECTOR_BYTES / bytes, n);
      maps->result[result][byte] = source == KEEP ? Q7_KEEP_BYTE : source * bytes + byte % bytes;
    }
  return true;
}

void q7_visit_patterns(void (*visit)(q7_opcode opcode, const char *name, int number)) {
  /* Without a size, a name means 16 bits. */
  static const struct {
    const char *name;
    int bytes;
  } sizes[] = {{"8B_", 1}, {"16B_", 2}, {"", 2}, {"32B_", 4}, {"64B_", 8}};
  for (int index = 0; index < PATTERN_COUNT; index++)
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
      for (int n = 0; n <= ALL; n++)
        if (is_valid_pattern(&patterns[index], sizes[size].bytes, n)) {
          char name[64];
          int length = snprintf(name, sizeof name, "%s_%s",
                                q7_get_pattern_family(patterns[index].opcode), sizes[size].name);
          snprintf(name + length, sizeof name - length, patterns[index].name, n);
          visit(patterns[index].opcode, name, encode_pattern_number(index, sizes[size].bytes, n));
        }
}
