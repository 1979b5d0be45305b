// Versions a loop whose stores may alias a table of unknown size.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TABLEBOUNDS_H
#define Q7_LLVM_TARGET_VECTORIZE_TABLEBOUNDS_H

#include "llvm-target/Vectorize/Versioning/LoopVersions.h"

namespace llvm::Q7::vectorize {

/// Adds a clone of L whose stores alias none of its unbounded loads, behind a loop that computes
/// the bounds of those.
std::optional<LoopVersion> versionTableBounds(Loop &L, LoopStandardAnalysisResults &Analyses);

} // namespace llvm::Q7::vectorize

#endif
