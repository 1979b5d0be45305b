// Collapses a nest whose rows are contiguous, so that short rows share vectors.
//
//   for (x < width) for (c < channels)            =>   for (i < width * channels)
//     out[x * channels + c] = in[x * channels + c];      out[i] = in[i];

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Transforms/Utils/IterationEvaluator.h"
#include "llvm-target/Vectorize/Tiling/AffineNest.h"
#include "llvm-target/Vectorize/Tiling/NestVersions.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Returns the store and the loads of its value, or nothing if that value depends on a phi other
/// than through an address.
static SmallVector<Instruction *> collectAccesses(StoreInst &Store, const Loop &Root) {
  SmallVector<Instruction *> Accesses{&Store};
  SmallSetVector<Value *, 16> Operands;
  Operands.insert(Store.getValueOperand());
  for (size_t Index = 0; Index < Operands.size(); ++Index) {
    auto *I = dyn_cast<Instruction>(Operands[Index]);
    if (!I || !Root.contains(I))
      continue;
    if (isa<PHINode>(I))
      return {};
    if (isa<LoadInst>(I))
      Accesses.push_back(I);
    else
      Operands.insert_range(I->operand_values());
  }
  return Accesses;
}

bool Q7::vectorize::hasContiguousRows(const Loop &L, ScalarEvolution &SE) {
  const Loop *Outer = L.getParentLoop();
  int64_t Width = SE.getSmallConstantTripCount(&L);
  if (!Outer || !Width || L.getNumBlocks() != 1 || Outer->getNumBlocks() > 3 ||
      !SE.hasLoopInvariantBackedgeTakenCount(Outer))
    return false;
  SmallVector<Instruction *> Effects;
  for (BasicBlock *Block : Outer->blocks())
    append_range(Effects, make_pointer_range(make_filter_range(
                              *Block, [](Instruction &I) { return I.mayHaveSideEffects(); })));
  auto *Store = Effects.size() == 1 ? dyn_cast<StoreInst>(Effects[0]) : nullptr;
  auto Accesses = Store ? collectAccesses(*Store, *Outer) : SmallVector<Instruction *>();
  return !Accesses.empty() && all_of(Accesses, [&](Instruction *Access) {
    auto Column = matchAffineAddRec(SE.getSCEV(getLoadStorePointerOperand(Access)), L);
    auto Row = Column ? matchAffineAddRec(Column->first, *Outer) : std::nullopt;
    int64_t Bytes = getAccessSize(*Access);
    return Row && getConstantValue(Column->second) == Bytes &&
           getConstantValue(Row->second) == Width * Bytes;
  });
}

std::optional<LoopVersion> Q7::vectorize::collapseNest(Loop &L,
                                                       LoopStandardAnalysisResults &Analyses) {
  AffineNest Nest(L, Analyses);
  if (!Nest.analyze())
    return std::nullopt;
  ScalarEvolution &SE = Nest.SE;
  LoopVersionBuilder &B = Nest.Builder;
  SmallVector<const Loop *, 4> Loops(reverse(L.getLoopsInPreorder()));
  SmallVector<Instruction *> Accesses = collectAccesses(*Nest.Store, L);
  if (Accesses.empty() || !Loops[0]->contains(Nest.Store) ||
      Loops[0]->getLoopDepth() + 1 != L.getLoopDepth() + Loops.size())
    return std::nullopt;
  auto TripCounts =
      map_to_vector(Loops, [&](const Loop *Each) { return Nest.getTripCount(*Each); });

  IterationEvaluator Evaluator(L, SE, B);
  Evaluator.IsSpeculative = false;
  SmallVector<NestAddress> Addresses;
  SmallVector<Value *> IndependentLoads;
  bool HasOverlapChecks = false;
  for (Instruction *Access : Accesses) {
    std::optional<NestAddress> Address = Nest.getAddress(*Access, Loops);
    std::optional<int64_t> Step = Address ? getConstantValue(Address->Steps[0]) : std::nullopt;
    if (!Step || !(isStreamStep(*Step, getAccessSize(*Access)) || (!*Step && Access != Nest.Store)))
      return std::nullopt;
    for (size_t Depth = 1; Depth < Loops.size(); ++Depth)
      if (!arePolynomialsEqual(Address->Steps[Depth],
                               SE.getMulExpr(Address->Steps[Depth - 1], TripCounts[Depth - 1])))
        return std::nullopt;
    Addresses.push_back(*Address);
    Evaluator.assumeAvailable(getLoadStorePointerOperand(Access));
    auto *Load = dyn_cast<LoadInst>(Access);
    if (!Load || Nest.accessesStoredElement(*Load))
      continue;
    // A row that reads the previous row's results is vectorized only in the original nest.
    IndependentLoads.push_back(Load);
    if (Nest.mayAliasStore(*Load)) {
      HasOverlapChecks = true;
      Nest.requireDisjoint(Nest.computeRange(*Nest.Store, Addresses[0], TripCounts),
                           Nest.computeRange(*Load, *Address, TripCounts));
    }
  }
  if (!Evaluator.canRematerialize(Nest.Store->getValueOperand()) || !Nest.mayPassChecks())
    return std::nullopt;

  // The stored elements are distinct, so their count does not wrap.
  SmallVector<const SCEV *> Factors(TripCounts);
  Value *TripCount = B.expandSCEV(SE.getMulExpr(Factors));
  auto Starts = map_to_vector(
      Addresses, [&](const NestAddress &Address) { return B.expandSCEV(Address.Start); });
  BranchInst *Guard = Nest.createGuard();
  PHINode *Iteration = B.openLoop();
  auto Evaluate = [&](Value *V) { return Evaluator.rematerializeAt(V, Iteration); };
  for (auto [Access, Address, Start] : zip_equal(Accesses, Addresses, Starts))
    Evaluator.setValueAt(
        getLoadStorePointerOperand(Access), Iteration, nullptr,
        B.CreatePtrAdd(Start,
                       B.CreateMul(Iteration, cast<SCEVConstant>(Address.Steps[0])->getValue())));
  Value *Stored = Evaluate(Nest.Store->getValueOperand());
  Nest.emitStore(Stored, Evaluate(Nest.Store->getPointerOperand()),
                 map_to_vector(IndependentLoads, Evaluate));
  B.closeLoop(Iteration, TripCount);
  Nest.branchToExit();
  return LoopVersion{Guard, Iteration->getParent(), /*IsOneVector=*/false,
                     /*IsExhaustive=*/!HasOverlapChecks};
}
