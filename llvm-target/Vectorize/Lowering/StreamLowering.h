// Lowers access groups to streams of aligning loads and stores. An access that could pass the
// end of its array takes a byte count, so neither an aligned address nor a scalar epilogue is
// needed.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_STREAMLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_STREAMLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

/// The registers that one vector iteration loads for an access group.
struct LoadedGroup {
  Registers Window; // consecutive elements, with one register of look-ahead if needed
  SmallVector<Registers> Members;
  bool IsSigned;
  Value *Pointer = nullptr; // null if the stream has its own alignment register
};

class StreamLowering : LoweringComponent {
public:
  explicit StreamLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  void assignAlignmentRegisters();
  /// Whether a vector iteration of S consists of whole accesses with lanes of at most 32 bits.
  bool isSupported(const AccessGroup &S) const;
  /// Twice the element width if a vector iteration would otherwise not fill a register.
  unsigned getAccessLaneBits(const AccessGroup &S) const;
  void loadGroup(const AccessGroup &S);
  /// Null unless the current iteration has loaded S.
  const LoadedGroup *findLoadedGroup(const AccessGroup &S) const;
  WideValue lowerLoad(Expr *N, unsigned Bits);
  /// The data of S in memory order; with OfMasks, all ones in the bytes to be written.
  Registers interleaveMembers(const AccessGroup &S, bool OfMasks);
  /// Masks is empty except for a compress store.
  void storeGroup(const AccessGroup &S, ArrayRef<Value *> Data, ArrayRef<Value *> Masks);
  /// Only aligned stores take a mask, so Data and Flags are shifted onto 64-byte lines.
  void storeMaskedGroup(const AccessGroup &S, ArrayRef<Value *> Data, ArrayRef<Value *> Flags);
  /// Writes the bytes that remain in registers after the last iteration.
  void flushStores();
  /// The final value of the output induction of a compress store.
  Value *computeOutputInduction(const AccessGroup &S);
  void beginIteration() { LoadedGroups.clear(); }

private:
  struct StreamState {
    LoopCarriedValue Pointer, Alignment, LastData, LastFlags;
  };

  unsigned getVectorStep(const AccessGroup &S) const {
    return Plan.VF / S.Repeat * std::abs(S.Step);
  }
  unsigned getAccessBytes(const AccessGroup &S) const {
    return VectorBits * S.Bytes / getAccessLaneBits(S);
  }
  unsigned getAccessCount(const AccessGroup &S) const {
    return getVectorStep(S) / getAccessBytes(S);
  }
  /// Advances Align and Pointer. Bytes is null for a whole access.
  Value *emitAligningLoad(IRBuilderBase &Builder, const AccessGroup &S, Value *&Align,
                          Value *&Pointer, Value *Bytes);
  void emitAligningStore(const AccessGroup &S, Value *Data, Value *&Align, Value *&Pointer,
                         Value *Bytes);
  /// For a negative step: the address, byte count and reversing shuffle of one access.
  std::tuple<Value *, Value *, Value *> prepareReverseAccess(const AccessGroup &S, unsigned Part);
  void loadForwardGroup(const AccessGroup &S, LoadedGroup &Read);
  WideValue loadBroadcast(const AccessGroup &S, bool Signed, unsigned Bits);

  SmallPtrSet<const AccessGroup *, 4>
      DedicatedStreams; // the streams with their own alignment register
  std::map<const AccessGroup *, StreamState> Carried;
  LoopCarriedValue SharedStoreAlignment;
  DenseMap<const AccessGroup *, LoadedGroup> LoadedGroups; // of the current iteration
};

} // namespace llvm::Q7::vectorize

#endif
