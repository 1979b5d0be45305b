// The part of the calling convention that is written in C.

#ifndef Q7_CLANG_BUILTINS_DRIVER_ABI_H
#define Q7_CLANG_BUILTINS_DRIVER_ABI_H

namespace q7 {

/// Defines the function that va_arg becomes. It goes in front of every translation unit.
extern const char NextVariadicSource[];

} // namespace q7

#endif
