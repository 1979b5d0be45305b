// Replaces a lookup in a constant table by arithmetic, if the table holds a clamp or the absolute
// value of its index.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_COMPUTEDTABLES_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_COMPUTEDTABLES_H

#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"

namespace llvm::Q7::vectorize {

/// The value of the element of Bytes bytes at Address, or null if no such form matches.
Expr *computeTableEntry(LoopModel &Model, const IndexedAddress &Address, int Bytes);

} // namespace llvm::Q7::vectorize

#endif
