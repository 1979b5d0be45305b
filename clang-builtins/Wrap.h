// Replaces a clang function at link time. A member function becomes a free function whose first
// parameter is the object. q7_wrap_clang() in CMakeLists.txt passes every quoted mangled name in a
// source file to the linker's --wrap.

#ifndef Q7_CLANG_BUILTINS_WRAP_H
#define Q7_CLANG_BUILTINS_WRAP_H

#include "clang/Basic/Version.h"

// The linker checks neither return types nor that clang still calls a symbol across object files.
static_assert(CLANG_VERSION_MAJOR == 22, "check each WRAP against this version of clang");

/// Begins the definition of Name, which clang calls instead of Symbol. Name##Original is Symbol.
#define WRAP(Symbol, Result, Name, ...)                                                            \
  Result Name##Original(__VA_ARGS__) __asm__("__real_" Symbol);                                    \
  Result Name(__VA_ARGS__) __asm__("__wrap_" Symbol);                                              \
  Result Name(__VA_ARGS__)

#endif
