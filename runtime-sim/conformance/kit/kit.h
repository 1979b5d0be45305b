/* The Vision Q7 conformance kit. It is GNU C99 for any Xtensa compiler, and only main.c calls the C
   library. See conformance-kit.md in the manual. */
#ifndef KIT_KIT_H
#define KIT_KIT_H

#include "config.h"
#include <stddef.h>
#include <stdint.h>

/* Runs the checks whose name starts with `prefix`, and writes the report to `buffer` as a string.
   Returns the number of mismatches, or -1 if `capacity` is too small. */
int kit_run_checks(char *buffer, size_t capacity, const char *prefix);

/* The rest is internal. */

#define KIT_IS_IN_PART(index) ((index) % KIT_PART_COUNT == KIT_PART)
#define KIT_ALIGNED __attribute__((aligned(128)))

enum { KIT_ROUND_COUNT = 7, KIT_RESULT = 8, KIT_VALUE_WORDS = 64, KIT_MEMORY_WORDS = 256 };

/* checks.c */

/* If the check `name` is selected, starts its line and returns 1. A crash in the check then leaves
   its name at the end of the report. */
int kit_begin_check(const char *category, const char *name);
void kit_end_check(int has_passed);
int kit_is_selected(const char *name);
/* Whether `name` is the whole prefix. */
int kit_is_selected_exactly(const char *name);

/* text.c */

int kit_has_prefix(const char *text, const char *prefix);
void kit_set_buffer(char *buffer, size_t capacity);
size_t kit_get_free_bytes(void);
void kit_append_text(const char *text);
/* These three append a space first. */
void kit_append_word(const char *word);
void kit_append_number(int32_t number);
void kit_append_bytes(const void *bytes, size_t size);

/* cases.c */

typedef enum { KIT_END, KIT_COMPARED, KIT_RECORDED, KIT_MISSING, KIT_CONSTANT } kit_case_kind;

typedef struct {
  kit_case_kind kind;
  const char *name;
  void *(*run)(void *pointer); /* returns the updated pointer */
  uint32_t alignment;          /* of the pointer, or 0 if the case accesses no memory */
  /* The digest of each round. Element 0 is the value of a KIT_CONSTANT. */
  uint32_t expected[KIT_ROUND_COUNT];
} kit_case;

extern const kit_case kit_cases[];

/* rounds.c */

/* A digest holds a hash of the results above the float exception flags. */
enum { KIT_FLAGS_MASK = 0x1f };

extern uint32_t kit_memory[KIT_MEMORY_WORDS];

uint32_t kit_draw_random(uint32_t *state);
/* Runs a case on the inputs that follow from its name and `round`, and returns the digest. */
uint32_t kit_run_round(const kit_case *test, int round, int appends_values);

/* These return the variable at `position`, which the first call of a round initializes. */
void *kit_get_value(int position, size_t size, const char *type);
/* Each lane is from `minimum` to `maximum`. */
void *kit_get_bounded_lanes(int position, size_t size, size_t lane_size, int minimum, int maximum);
/* The lanes are distinct multiples of `alignment` below 256. */
void *kit_get_offsets(int position, size_t lane_size, uint32_t alignment);

/* semantics.c, latency.c and abi.c */

void kit_check_semantics(void);
void kit_append_values(void);
void kit_check_latencies(void);
void kit_main_check_calls(void);
void kit_peer_check_calls(void);

#endif
