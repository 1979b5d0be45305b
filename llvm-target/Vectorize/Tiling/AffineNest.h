// The loop tree that the nest versions share: a nest with one output, invariant trip counts and
// invariant guards, and the values in it that are affine in the indices of its loops.

#ifndef Q7_LLVM_TARGET_VECTORIZE_TILING_AFFINENEST_H
#define Q7_LLVM_TARGET_VECTORIZE_TILING_AFFINENEST_H

#include "llvm-target/Analysis/OverlapCheck.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::Q7::vectorize {

using LoopList = SmallVector<const Loop *, 4>;

/// A byte plus an offset of this width, such as a zero point, fits a 16-bit lane.
constexpr unsigned OffsetBits = 15;

/// Start + the sum of Steps[d] * (the index in dimension d).
struct NestAddress {
  const SCEV *Start;
  SmallVector<const SCEV *, 4> Steps;
};

/// Whether A and B are the same polynomial modulo 2^32. SCEV does not distribute products.
bool arePolynomialsEqual(const SCEV *A, const SCEV *B);

/// Emits whether each of Terms has its value.
Value *emitConjunction(IRBuilderBase &B, ArrayRef<std::pair<Value *, bool>> Terms);

class AffineNest {
public:
  AffineNest(Loop &Root, LoopStandardAnalysisResults &Analyses);
  AffineNest(const AffineNest &) = delete;
  ~AffineNest();

  /// Whether the nest has only invariant trip counts, no effect but Store, EarlierEffects and the
  /// final values of inductions, and no branch but Conditions and the invariant guards of its
  /// loops. The other members require this.
  bool analyzeTree();
  /// Like analyzeTree(), but EarlierEffects must be empty.
  bool analyze() { return analyzeTree() && EarlierEffects.empty(); }

  const Loop *getLoop(const Instruction &I) const { return Analyses.LI.getLoopFor(I.getParent()); }
  /// The loops of the nest around I, innermost first.
  LoopList getLoopsAround(const Instruction &I) const;
  const SCEV *getTripCount(const Loop &L) const { return TripCounts.lookup(&L); }
  /// The value of V if it is an LCSSA phi or merges the paths around a guarded loop, or else null.
  Value *getMergedValue(Value *V) const;
  /// Skips all phis that have a merged value.
  Value *skipMergePhis(Value *V) const;
  /// If V ends an iteration that Conditions may skip, returns its value when they do not.
  Value *getUnskippedValue(Value *V) const;

  /// The value of V at Position, with a step for each of Loops, which are listed innermost first.
  /// The step of a null loop is 0.
  std::optional<NestAddress> getAffineForm(Value *V, const Instruction &Position,
                                           ArrayRef<const Loop *> Loops);
  /// The affine form of the address of Access, if that is naturally aligned.
  std::optional<NestAddress> getAddress(Instruction &Access, ArrayRef<const Loop *> Loops);
  /// The bytes that Access touches at Address, given the trip count of each dimension.
  ByteRange computeRange(const Instruction &Access, const NestAddress &Address,
                         ArrayRef<const SCEV *> Counts) const;
  bool mayAliasStore(const LoadInst &Load) const;
  /// Whether Access has the address and the size of Store.
  bool accessesStoredElement(Instruction &Access) const;

  /// Each of these adds a run-time condition of the version.
  void require(CmpInst::Predicate Predicate, const SCEV *Left, const SCEV *Right);
  void requireAtLeast(const SCEV *Count, int Minimum);
  void requireWithin(const SCEV *S, int Begin, int End);
  /// Requires that Offset, an i32, fits a signed integer of OffsetBits.
  void requireSmallOffset(const SCEV *Offset);
  void requireDisjoint(ByteRange A, ByteRange B);
  /// Requires that Store overlaps no byte of Range, or of Load in any iteration. Returns false if
  /// an address is not affine.
  bool requireUnmodified(ByteRange Range);
  bool requireUnmodified(LoadInst &Load);
  /// Whether the conditions can be expanded, and none is known to be false. Call it after the last
  /// query of an affine form.
  bool mayPassChecks();
  /// Continues in the version, which runs if the conditions hold and every loop is entered.
  BranchInst *createGuard();
  /// Ends the version.
  void branchToExit();

  /// Emits a copy of Store, with the alias scopes that say that it overlaps none of
  /// IndependentLoads.
  void emitStore(Value *Stored, Value *Pointer, ArrayRef<Value *> IndependentLoads);

  /// Prints the loops and their accesses. DescribeLoop returns the plan for a loop.
  void print(raw_ostream &OS, function_ref<std::string(const Loop &)> DescribeLoop);

  Loop &Root;
  LoopStandardAnalysisResults &Analyses;
  ScalarEvolution &SE;
  LoopVersionBuilder Builder;
  /// The blocks that run if the guards and Conditions hold, in program order.
  SmallVector<BasicBlock *> Path;
  StoreInst *Store = nullptr;
  /// The instructions with side effects before Store, except stores that it overwrites.
  SmallVector<Instruction *, 2> EarlierEffects;
  /// Unless each of these has its value, an iteration of a loop without effects is skipped.
  SmallVector<std::pair<Value *, bool>, 2> Conditions;
  SmallPtrSet<const BasicBlock *, 2> SkipTargets; // the latches of those loops

private:
  class Resolver;

  bool followBranches();
  BasicBlock *followCondition(BranchInst &Branch);
  bool findLastStore();
  Value *hoistLoad(LoadInst &Load, const SCEV *Address);

  LoopAliasScopes Scopes;
  SmallVector<std::pair<Value *, bool>> Guards;
  DenseMap<const Loop *, const SCEV *> TripCounts;
  SmallVector<const SCEV *, 2> LiveOuts; // for each phi of the exit block
  SmallVector<Value *, 2> ExitValues;
  DenseMap<const BasicBlock *, BasicBlock *> Predecessors; // in Path
  SmallPtrSet<const BasicBlock *, 4> ConditionalBlocks;    // of the loops that have Conditions
  SmallPtrSet<const Instruction *, 8> PrecedesStores;      // the loads before the first write
  /// The invariant loads that have a copy in the preheader, and the code of these copies.
  SmallMapVector<LoadInst *, Value *, 4> HoistedLoads;
  SmallVector<WeakVH> SpeculativeCode;
  SmallVector<std::tuple<CmpInst::Predicate, const SCEV *, const SCEV *>> Checks;
};

} // namespace llvm::Q7::vectorize

#endif
