/* The helpers that generated loops use, spelled as people spell them. */
#include "loops.h"

#define HELPERS(T, suffix)                                                                         \
  static inline T min_##suffix(T a, T b) { return a < b ? a : b; }                                 \
  static inline T max_##suffix(T a, T b) { return a > b ? a : b; }                                 \
  static inline T abs_##suffix(T a) { return a < 0 ? -a : a; }                                     \
  static inline T clamp_##suffix(T a, T low, T high) { return a < low ? low : a > high ? high : a; }

HELPERS(int32_t, s32)
HELPERS(uint32_t, u32)
HELPERS(int64_t, s64)
HELPERS(float, f32)

#define BY_TYPE(name, a, ...)                                                                      \
  _Generic((a),                                                                                    \
      uint32_t: name##_u32,                                                                        \
      int64_t: name##_s64,                                                                         \
      float: name##_f32,                                                                           \
      default: name##_s32)(a __VA_OPT__(, ) __VA_ARGS__)
#define MIN(...) BY_TYPE(min, __VA_ARGS__)
#define MAX(...) BY_TYPE(max, __VA_ARGS__)
#define ABS(...) BY_TYPE(abs, __VA_ARGS__)
#define CLAMP(...) BY_TYPE(clamp, __VA_ARGS__)

#define ROTATION(T)                                                                                \
  static inline T rotate_##T(T a, uint32_t by) {                                                   \
    enum { MASK = 8 * sizeof(T) - 1 };                                                             \
    return a << (by & MASK) | a >> (-by & MASK);                                                   \
  }
ROTATION(uint8_t)
ROTATION(uint16_t)
ROTATION(uint32_t)
#define ROTATE(T, a, by) rotate_##T(a, by)

static inline float bound(float a, float limit) { return clamp_f32(a, -limit, limit); }
