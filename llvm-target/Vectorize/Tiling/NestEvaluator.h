// Emits the values that the instructions of a nest have at given loop indices.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_NESTEVALUATOR_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_NESTEVALUATOR_H

#include "llvm-target/Vectorize/Tiling/AffineNest.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::Q7::vectorize {

/// One iteration of some loops of a nest.
struct NestPoint {
  SmallDenseMap<const Loop *, Value *, 4> Indices;
  /// The replacement of each source value that has been emitted, or that the caller provides.
  DenseMap<Value *, Value *> Values;
};

class NestEvaluator {
public:
  explicit NestEvaluator(AffineNest &Nest) : Nest(Nest) {}

  /// Whether V can be emitted. Must precede the guard of the version.
  bool prepare(Value *V);
  /// Makes prepare() accept V, which the caller will put in NestPoint::Values.
  void assumeAvailable(Value *V) { Visited.insert(V); }
  bool isPrepared(Value *V) const { return Visited.contains(V); }
  Value *emit(Value *V, NestPoint &Point);
  /// Emits whether each of Terms has its value.
  Value *emitConjunction(ArrayRef<std::pair<Value *, bool>> Terms, NestPoint Point);

  /// Whether the source may not compute the values. Then poison-generating flags are dropped.
  bool IsSpeculative = false;
  /// If set, values may depend on the recurrences of the loops inside it. The caller emits those.
  const Loop *RecurrenceScope = nullptr;
  /// The recurrences, loads and loop indices on which the prepared values depend.
  SmallSetVector<PHINode *, 4> Recurrences;
  SmallSetVector<LoadInst *, 4> Loads;
  SmallPtrSet<const Loop *, 4> UsedLoops;

private:
  bool prepareAffineForm(Instruction &I);
  bool preparePhi(PHINode &Phi);

  struct ExpandedForm {
    Value *Start;
    SmallVector<std::pair<const Loop *, Value *>, 4> Steps; // outermost first, and not 0
  };

  AffineNest &Nest;
  SmallPtrSet<Value *, 32> Visited;
  DenseMap<Value *, ExpandedForm> AffineForms;
};

} // namespace llvm::Q7::vectorize

#endif
