#include <stdint.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>

enum { ROW = 64, ROWS = 8, BLOCK = ROWS * ROW };

/* Reads all of a block, of up to BLOCK bytes, before it writes any. */
static inline void move_block(char *out, const char *in, int size) {
  const xb_vec2Nx8 *source = (const xb_vec2Nx8 *)in;
  xb_vec2Nx8 *target = (xb_vec2Nx8 *)out, rows[ROWS];
  valign reading = IVP_LA2NX8_PP(source), writing = IVP_ZALIGN();
  for (int r = 0; r < ROWS; r++)
    IVP_LAV2NX8_XP(rows[r], reading, source, size - r * ROW);
  for (int r = 0; r < ROWS; r++)
    IVP_SAV2NX8_XP(rows[r], writing, target, size - r * ROW);
  IVP_SAPOS2NX8_FP(writing, target);
}

void *memmove(void *to, const void *from, size_t size) {
  char *out = to;
  const char *in = from;
  if ((uintptr_t)out - (uintptr_t)in >= size) {
    /* The vectorizer allows stores that trail the loads. */
    for (size_t i = 0; i < size; i++)
      out[i] = in[i];
    return to;
  }
  for (; size > BLOCK; size -= BLOCK)
    move_block(out + size - BLOCK, in + size - BLOCK, BLOCK);
  move_block(out, in, (int)size);
  return to;
}
