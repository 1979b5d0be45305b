/* A function for each case of cases.def. Compile it at -O0, where an intrinsic is its instruction.
 */
#include "kit.h"
#include <xtensa/tie/xt_ivpn.h>

#ifndef KIT_CASES
#define KIT_CASES "cases.def"
#endif

/* The build that computes the expected digests has none. */
#ifdef KIT_IS_REFERENCE
#define GET_EXPECTED(name) 0
#else
#include "expected.def"
#define GET_EXPECTED(name) name
#endif

#define VALUE(type, position) (*(type *)kit_get_value(position, sizeof(type), #type))
#define BOUNDED(type, position, lane_size, minimum, maximum)                                       \
  (*(type *)kit_get_bounded_lanes(position, sizeof(type), lane_size, minimum, maximum))
#define OFFSETS(type, position, lane_size, alignment)                                              \
  (*(type *)kit_get_offsets(position, lane_size, alignment))
#define RESULT KIT_RESULT
#define KEEP(...)                                                                                  \
  (*(__typeof__(__VA_ARGS__) *)kit_get_value(RESULT, sizeof(__VA_ARGS__), "") = (__VA_ARGS__))
#define STEP (VALUE(int, 2) % 100 & -64)
#define FIRST_BYTE (*(unsigned char *)pointer)
/* A vbool1 must be 0 or 1. */
#define STORED(type) (FIRST_BYTE &= kit_has_prefix(#type, "vbool1") ? 1 : 255)

/* The assembly is for the instructions that q7-clang selects by itself, but not for their
 * intrinsic.
 */
#if defined(__Q7__) && !defined(__Q7_HOST__)
#define INTRINSIC_OR_ASSEMBLY(call, ...) __VA_ARGS__
#else
#define INTRINSIC_OR_ASSEMBLY(call, ...) call
#endif

/* The scalar instructions whose result is inferred have no intrinsic. The reference is C. */
#ifdef __Q7_HOST__
#define RUN_SCALAR(assembly, expression) r = (expression)
#else
#define RUN_SCALAR(assembly, expression) __asm__(assembly : "+r"(r) : "r"(s), "r"(t))
#endif
#define APPLY_SCALAR(assembly, expression)                                                         \
  uint32_t r = VALUE(uint32_t, 0), s = VALUE(uint32_t, 1), t = VALUE(uint32_t, 2);                 \
  RUN_SCALAR(assembly, expression);                                                                \
  KEEP(r)

#define CASE(name, alignment, ...)                                                                 \
  static void *run_##name(void *pointer) {                                                         \
    __VA_ARGS__;                                                                                   \
    return pointer;                                                                                \
  }
#define RECORD(name, alignment, ...) CASE(record_##name, alignment, __VA_ARGS__)
#define MISSING(name)
#define CONSTANT(name)
#include KIT_CASES
#undef CASE
#undef RECORD
#undef MISSING
#undef CONSTANT

#define CASE(name, alignment, ...)                                                                 \
  {KIT_COMPARED, #name, run_##name, alignment, {GET_EXPECTED(EXPECTED_##name)}},
#define RECORD(name, alignment, ...) {KIT_RECORDED, #name, run_record_##name, alignment, {0}},
#define MISSING(name) {KIT_MISSING, #name, NULL, 0, {0}},
#define CONSTANT(name) {KIT_CONSTANT, #name, NULL, 0, {name}},
const kit_case kit_cases[] = {
#include KIT_CASES
    {KIT_END, NULL, NULL, 0, {0}}};
