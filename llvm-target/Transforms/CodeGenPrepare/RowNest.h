// Models a nest of a row loop and a column loop as a function of the row and column indices, with
// no state between iterations: the stores of an iteration, and the loads that they depend on.

#ifndef Q7_LLVM_TARGET_TRANSFORMS_CODEGENPREPARE_ROWNEST_H
#define Q7_LLVM_TARGET_TRANSFORMS_CODEGENPREPARE_ROWNEST_H

#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace llvm::Q7 {

/// Start + row * RowStep + column * ColumnStep. All three are invariant in the nest.
struct AffineValue {
  const SCEV *Start = nullptr, *RowStep = nullptr, *ColumnStep = nullptr;

  explicit operator bool() const { return Start; }
  bool operator==(const AffineValue &Other) const {
    return Start == Other.Start && RowStep == Other.RowStep && ColumnStep == Other.ColumnStep;
  }
  bool isRowInvariant() const { return RowStep->isZero(); }
};

/// A value, or an element of a struct value. A phi may carry all results of an intrinsic at once.
struct Field {
  Value *Whole;
  int Index = -1;

  static Field get(Value *V);
  /// Whole is a phi.
  Field getIncoming(const BasicBlock *From) const;
  Type *getType() const;
};

/// Accesses Bytes bytes at Address. A variable-length stream access stops at End.
struct NestAccess {
  Instruction *Source;
  AffineValue Address, End;
  int Bytes;
  bool IsStore, IsStream;
  /// The source pointer stops at End too, so Address may be past the end of the object.
  bool HasClampedPointer = false;
  /// The column of Source, relative to the current one. It is zero or negative.
  int ColumnOffset = 0;
};

/// Accesses to consecutive addresses, which share a pointer and an alignment register.
struct AccessRun {
  SmallVector<NestAccess, 4> Members;
  int Bytes;
  /// The run that loads in each row what this one loads in the next, or -1.
  int NextRowRun = -1;

  const NestAccess &getFirst() const { return Members.front(); }
};

/// Rows is a loop without branches around the single-block loop Columns, which may be null.
class RowNest {
public:
  RowNest(Loop &Rows, Loop *Columns, ScalarEvolution &SE) : Rows(Rows), Columns(Columns), SE(SE) {}

  /// Fills Runs. Returns false if an iteration needs state that cannot be recomputed. The model
  /// equals the source only if no store overlaps another access.
  bool analyze();

  AffineValue matchAffine(Value *V) const;
  AffineValue matchAffine(const SCEV *S) const;
  AffineValue addOffset(AffineValue A, const SCEV *Offset) const;
  AffineValue addOffset(AffineValue A, int Offset) const;
  /// Returns the value of A Count columns later.
  AffineValue shiftColumns(AffineValue A, int Count) const;
  /// Returns End - Address.
  AffineValue getByteCount(const NestAccess &Access) const;
  bool isColumnPhi(const Value *V) const;
  /// Returns the step of a vector induction variable of the column loop, or null.
  Value *matchVectorStep(Field Phi) const;

  Loop &Rows, *Columns;
  ScalarEvolution &SE;
  SmallVector<AccessRun, 8> Runs;

private:
  /// A pointer that is the smaller of Address and, if there is one, Limit.
  struct StreamPosition {
    AffineValue Address = {}, Limit = {};
  };
  /// How many operations continue a store stream, in the last column and in the others.
  struct SuccessorCounts {
    unsigned InLastColumn = 0, InOtherColumns = 0;
  };

  AffineValue addValues(AffineValue A, AffineValue B) const;
  AffineValue evaluateAtColumn(AffineValue A, const SCEV *Column) const;
  AffineValue evaluateAtEntry(AffineValue A) const;
  std::optional<std::pair<int, AffineValue>> matchLength(CallInst &Stream) const;
  StreamPosition resolvePointer(Value *Pointer);
  StreamPosition resolvePointerPhi(PHINode &Phi);
  std::optional<NestAccess> describeAccess(Instruction &I);
  bool continuesStream(Field Alignment, const Instruction &User, StreamPosition Position,
                       bool CrossesBackedge);
  bool verifyStream(const NestAccess &Access);
  bool isValueInColumn(Field Initial, Field V, int Column);
  bool requireValue(Field V, int ColumnOffset);
  bool requireAccess(Instruction &I, int ColumnOffset);
  bool requireStores();
  void mergeRuns();
  void linkRows();

  DenseMap<Value *, StreamPosition> Positions;
  DenseMap<const Instruction *, SuccessorCounts> Successors;
  DenseSet<std::tuple<Value *, int, int>> Required;
  unsigned ComparisonCount = 0;
};

/// I is a load, a store or a memory intrinsic.
IRAccess getAccess(Instruction &I);
/// The operands of an access other than its address, byte count and alignment register.
SmallVector<Use *> getDataOperands(Instruction &Access);

/// Emits the nest at Builder with its loops interchanged, and leaves Builder after it. The trip
/// counts are not zero. Builder's block has no terminator.
void emitColumnStrips(const RowNest &Nest, IRBuilderBase &Builder,
                      function_ref<Value *(const SCEV *)> ExpandInvariant, Value *RowCount,
                      Value *ColumnCount);

} // namespace llvm::Q7

#endif
