/* The interface between the generated loop nests and run-nests.c. */
#include <stdint.h>

enum { OUTPUT_ARRAY, ARRAY_COUNT = 3, MAX_DEPTH = 3, INPUT_COUNT = 7 };

typedef uint64_t nest_function(void *output, const void *first, const void *second, int n0, int n1,
                               int n2, int parameter);

/* The arguments of one call, and the bytes of each array that the call may access. */
typedef struct {
  int trip_counts[MAX_DEPTH], array_sizes[ARRAY_COUNT];
} nest_input;

typedef struct {
  nest_function *function;
  int seed;
  nest_input inputs[INPUT_COUNT];
} nest_test;

extern const nest_test nest_tests[];
extern const int nest_test_count;

/* Out-of-line callees: the first has no side effect, and the second updates the result's hash. */
__attribute__((const)) int32_t mix_values(int32_t left, int32_t right);
void record_value(int32_t value);

#define MIN(left, right) ((left) < (right) ? (left) : (right))
#define MAX(left, right) ((left) > (right) ? (left) : (right))

#ifdef IVP_LANX16_PP
static inline xb_vecNx16 load_unaligned(const int16_t *address) {
  valign alignment = IVP_LANX16_PP(address);
  xb_vecNx16 vector;
  IVP_LAVNX16_XP(vector, alignment, address, sizeof vector);
  return vector;
}

static inline void store_unaligned(int16_t *address, xb_vecNx16 vector) {
  valign alignment = IVP_ZALIGN();
  IVP_SAVNX16_XP(vector, alignment, address, sizeof vector);
  IVP_SAPOSNX16_FP(alignment, address);
}
#endif
