/* What a generated loop tells the harness about itself. */
#include <stdint.h>

enum { INPUTS = 4, GATE = INPUTS, GUARDED, TABLE, FIRST_OUTPUT, OUTPUTS = 3 };
enum { ARRAYS = FIRST_OUTPUT + OUTPUTS, TABLE_LENGTH = 1024, RESULTS = 4 };

/* A loop of n iterations touches the elements from 0 to stride * (n - 1) + reach. If is_half, it
   does so only in its first (n + 1) / 2 iterations, the only ones in which the gate can be set.
   It moves on once in every 1 << slowness iterations. */
typedef struct {
  uint8_t size, stride, is_float, is_half, slowness; /* a size of 0 marks an unused array */
  uint16_t reach;
} array_shape;

/* Parameters: two of any value, a shift from 1 to 15, and a gain from -128 to 127. */
typedef void loop_function(void *const *arrays, int n, const int *parameters, int64_t *results);

typedef struct {
  loop_function *run;
  int number, length; /* a length of 0 leaves it to the caller */
  int may_overlap;    /* the first output with the first input */
  array_shape shapes[ARRAYS];
} random_loop;

extern const random_loop loops[];
extern const int loop_count;

static inline uint32_t draw_random(uint32_t *state) {
  *state ^= *state << 13, *state ^= *state >> 17, *state ^= *state << 5;
  return *state;
}
