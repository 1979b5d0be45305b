// The halves of an address that const16 takes, as specifiers of MCSpecifierExpr.

#ifndef Q7_LLVM_TARGET_MC_SPECIFIERS_H
#define Q7_LLVM_TARGET_MC_SPECIFIERS_H

#include <cstdint>

namespace llvm::Q7 {

enum Specifier : uint16_t {
  S_None,
  S_Hi, ///< sym@h
  S_Lo, ///< sym@l
};

} // namespace llvm::Q7

#endif
