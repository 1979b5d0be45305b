// Lowers the accesses of a block loop. Vector loads and stores cover the elements of all
// iterations, and selects move each element between its position in memory and its lane.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_BLOCKLOWERING_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_BLOCKLOWERING_H

#include "llvm-target/Vectorize/Lowering/LoweringComponent.h"

namespace llvm::Q7::vectorize {

class BlockLowering : LoweringComponent {
public:
  explicit BlockLowering(VectorLoopLowering &Parent) : LoweringComponent(Parent) {}

  /// Emits the checks that no indirect row overlaps another access, and the loads of all arrays.
  void emitLoads();
  WideValue lowerLoad(Expr *N);
  /// Computes the registers to store. No store may precede this, as it can emit gathers.
  void prepareStores();
  void emitStores();

private:
  /// At most one register's worth of consecutive bytes, at Offset from the start of a row. An array
  /// with a constant step counts as a single row.
  struct Window {
    unsigned Array;
    int Row, Offset, Bytes;
    Value *Data = nullptr, *Flags = nullptr; // of a store; Flags only if it is masked
  };
  /// The element of one access in one iteration.
  struct Element {
    unsigned Member;
    int Iteration, Row, Offset;
    unsigned WindowIndex = 0;
    int WindowOffset = 0;
  };
  struct Layout {
    SmallVector<Window, 8> Windows;
    SmallVector<Element, 64> Elements;
  };

  /// Covers the elements of Members, which all access one array, with windows in iteration order.
  Layout computeLayout(ArrayRef<const BlockAccess *> Members, bool AllowGaps) const;
  Value *getRowPointer(unsigned ArrayIndex, int Row);
  Value *getAddress(const Window &W);
  Value *loadWindow(const Window &W);
  void loadArray(ArrayRef<const BlockAccess *> Members);
  /// One register for each window of Stored, with the lanes of Values, one for each member.
  Registers permuteToWindows(const Layout &Stored, ArrayRef<Expr *> Values, bool ClearsGaps);
  void emitRowCheck(const RowCheck &Check);

  DenseMap<const BlockAccess *, WideValue> LoadedValues;
  DenseMap<std::pair<unsigned, int>, Value *> RowPointers;
  SmallVector<Window> PendingStores;
};

} // namespace llvm::Q7::vectorize

#endif
