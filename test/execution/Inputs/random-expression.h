/* Random C expressions over a loop's arrays. The range of each is tracked, so that none overflows.
 */
#include "loops.h"
#include <stdbool.h>

typedef __int128 wide;

typedef struct {
  const char *name;
  int size;
  wide low, high;
} c_type;

enum { S8, U8, S16, U16, S32, U32, S64, F32 };
extern const c_type types[];

typedef struct {
  const char *text;
  wide low, high;
} expression;

enum { MAX_LOCALS = 4 };

/* The loop being made. */
extern struct loop_state {
  uint32_t random;
  random_loop loop;
  int element_types[ARRAYS];
  bool is_reversed[ARRAYS], is_used[ARRAYS];
  int inputs, local_count;
  expression locals[MAX_LOCALS];
} current;

int draw_below(int limit);
bool draw_one_in(int odds);
/* The text lives until the program ends. */
__attribute__((format(printf, 1, 2))) const char *format_text(const char *pattern, ...);

const char *format_element(int array, int offset);
expression convert_expression(int type, expression e);
expression clamp_to_type(int type, expression e);
expression generate_integer(int depth);
expression generate_products(int depth);
const char *generate_condition(int depth);
const char *generate_float(int depth);
