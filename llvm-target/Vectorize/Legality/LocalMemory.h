// Gathers and scatters are known to access only local data RAM. This decides where one may be used.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOCALMEMORY_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOCALMEMORY_H

#include "llvm-target/Vectorize/Model/LoopModel.h"

namespace llvm::Q7::vectorize {

/// Whether a gather or scatter may access the object that Address points into, as the function
/// assumes local memory or the object's section is local.
bool isKnownLocal(const LoopModel &Model, const SCEV *Address);

/// The same, but adds a run-time check if that could pass and Model.AllowLocalMemoryChecks is set.
bool requireLocalMemory(LoopModel &Model, const SCEV *Address);

/// Whether a gather or scatter may access any object and the stack.
bool isAllMemoryLocal(const LoopModel &Model);

/// Whether an access with a negative Step of several elements should be a reversed stream. In local
/// data RAM, gathers and scatters of words are faster.
bool shouldReverseRecords(const LoopModel &Model, const SCEV *Start, int64_t Step, int Bytes);

} // namespace llvm::Q7::vectorize

#endif
