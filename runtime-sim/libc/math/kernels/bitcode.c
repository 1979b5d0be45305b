/* The kernels as external functions. The compiler embeds this file's bitcode, and
   llvm-target/Transforms/Canonicalize/InlineMathCalls.cpp looks them up by name. */
#include "kernels.h"

#define EXPORT(name, parameters, ...)                                                              \
  float name##_value parameters { return compute_##name(__VA_ARGS__); }                            \
  bool name##_domain_error(float result, float x, float y) {                                       \
    return is_##name##_domain_error(result, x, y);                                                 \
  }                                                                                                \
  bool name##_range_error(float result, float x, float y) {                                        \
    return is_##name##_range_error(result, x, y);                                                  \
  }
#define UNARY(name, ...) EXPORT(name, (float x), x)
#define BINARY(name, ...) EXPORT(name, (float x, float y), x, y)
#include "functions.def"
