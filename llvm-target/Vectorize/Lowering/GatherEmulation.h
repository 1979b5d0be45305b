// Plain loads and stores that replace gathers and scatters outside local data RAM. Each addresses
// Base plus an offset in a register. An inactive lane's offset is redirected to a dummy object.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_GATHEREMULATION_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_GATHEREMULATION_H

#include "llvm-target/Vectorize/Lowering/VectorIRBuilder.h"

namespace llvm::Q7::vectorize {

/// The offset from Base of a constant 64-byte line.
Value *createDummyLoadOffset(VectorIRBuilder &VB, Value *Base);
/// The offset from Base of a new stack slot that holds any element.
Value *createDummyStoreOffset(VectorIRBuilder &VB, Value *Base);

/// The 64 bytes at Base + Offset, where Offset is a multiple of 64. Of the two lines that hold
/// them, one is loaded only if Mask selects a byte in it.
Value *loadMaskedLines(VectorIRBuilder &VB, Value *Base, Value *Offset, Value *Mask);

/// The element at Base + Offset in every lane. It is loaded only if one of Masks selects a lane.
Value *loadMaskedElement(VectorIRBuilder &VB, Value *Base, Value *Offset, ArrayRef<Value *> Masks,
                         int ElementBytes);

/// One load for each 32-bit lane of Offsets. The elements are in the low bits of LaneBits lanes.
Registers loadLanes(VectorIRBuilder &VB, Value *Base, ArrayRef<Value *> Offsets, int ElementBytes,
                    unsigned LaneBits);

/// One store for each 32-bit lane of Offsets, from the low bits of the LaneBits lanes of Data.
void storeLanes(VectorIRBuilder &VB, Value *Base, ArrayRef<Value *> Offsets, ArrayRef<Value *> Data,
                int ElementBytes, unsigned LaneBits);

} // namespace llvm::Q7::vectorize

#endif
