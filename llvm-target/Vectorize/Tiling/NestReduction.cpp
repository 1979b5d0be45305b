// Recognizes the output loops and the reduction of a nest. See NestReduction.h.

#include "llvm-target/Vectorize/Tiling/NestReduction.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

namespace {

class ReductionMatcher {
public:
  explicit ReductionMatcher(AffineNest &Nest) : Nest(Nest), SE(Nest.SE) {}
  std::optional<NestReduction> run();

private:
  bool findOutputLoops();
  void findResult();
  bool isRowElement(Value *Pointer, Instruction &Position, const Loop *Columns);
  bool addColumnAlias(const Loop *Alias);
  bool matchInitialization(Instruction &Write);
  bool matchRowBuffer(ArrayRef<Instruction *> Writes);
  bool matchUpdateInMemory();

  AffineNest &Nest;
  ScalarEvolution &SE;
  NestReduction Match;
  StoreInst *UpdateStore = nullptr; // of s, if it is in memory
};

} // namespace

/// Orders the steps of an array's dimensions: each is usually a multiple of the previous one.
static std::pair<unsigned, uint64_t> getStepRank(const SCEV *Step) {
  SmallPtrSet<const SCEV *, 4> Variables;
  SCEVExprContains(Step, [&](const SCEV *Part) {
    if (isa<SCEVUnknown>(Part))
      Variables.insert(Part);
    return false;
  });
  return {Variables.size(), getConstantValue(Step).value_or(0)};
}

bool ReductionMatcher::findOutputLoops() {
  LoopList Loops = Nest.getLoopsAround(*Nest.Store);
  std::optional<NestAddress> Output = Nest.getAddress(*Nest.Store, Loops);
  if (!Output)
    return false;
  SmallVector<std::pair<const Loop *, const SCEV *>, 4> Dimensions;
  for (auto [L, Step] : zip_equal(Loops, Output->Steps))
    if (!Step->isZero()) {
      Match.OutputLoops.push_back(L);
      Dimensions.emplace_back(L, Step);
    }
  if (Dimensions.empty())
    return false;
  sort(Dimensions, [](auto A, auto B) {
    return std::pair(getStepRank(A.second), B.first->getLoopDepth()) <
           std::pair(getStepRank(B.second), A.first->getLoopDepth());
  });
  Match.ColumnLoop = Dimensions[0].first;
  int Bytes = getAccessSize(*Nest.Store);
  const SCEV *Extent = SE.getConstant(Dimensions[0].second->getType(), Bytes);
  if (Dimensions.size() > 1 &&
      !isStreamStep(getConstantValue(Dimensions[0].second).value_or(0), Bytes))
    return false;
  for (auto [L, Step] : Dimensions) {
    const SCEV *Distance = Step;
    if (!arePolynomialsEqual(Step, Extent)) {
      Distance = SE.getAbsExpr(Step, /*IsNSW=*/false);
      Nest.require(CmpInst::ICMP_SGE, Distance, Extent);
    }
    Extent = SE.getMulExpr(Distance, Nest.getTripCount(*L));
  }
  return true;
}

/// Finds the first value that the store takes from a loop inside Scope.
void ReductionMatcher::findResult() {
  SmallSetVector<Value *, 16> Operands;
  Operands.insert(Nest.Store->getValueOperand());
  for (size_t Index = 0; Index < Operands.size() && !Match.Update; ++Index) {
    auto *I = dyn_cast<Instruction>(Operands[Index]);
    if (!I || !Match.Scope->contains(I))
      continue;
    auto *Merged = dyn_cast<Instruction>(Nest.skipMergePhis(I));
    if (!isa<PHINode>(I))
      Operands.insert_range(I->operand_values());
    else if (Merged && Match.Scope->contains(Merged) && Nest.getLoop(*Merged) != Match.Scope)
      Match.Update = I;
    else if (Merged)
      Operands.insert(Merged);
  }
}

/// Whether Pointer is the address of UpdateStore, with Columns as the column loop. If Columns is
/// null, it must be the address in the first column.
bool ReductionMatcher::isRowElement(Value *Pointer, Instruction &Position, const Loop *Columns) {
  LoopList Loops = Match.OutputLoops;
  Loops[0] = Match.Scope;
  std::optional<NestAddress> Expected = Nest.getAddress(*UpdateStore, Loops);
  Loops[0] = Columns;
  std::optional<NestAddress> Actual = Nest.getAffineForm(Pointer, Position, Loops);
  return Expected && Actual &&
         Nest.getLoop(Position) == (Columns ? Columns : Match.ColumnLoop->getParentLoop()) &&
         getConstantValue(Expected->Steps[0]) == getAccessSize(*UpdateStore) &&
         arePolynomialsEqual(Actual->Start, Expected->Start) &&
         equal(drop_begin(Actual->Steps, !Columns), drop_begin(Expected->Steps, !Columns),
               arePolynomialsEqual);
}

bool ReductionMatcher::addColumnAlias(const Loop *Alias) {
  Match.ColumnAliases.push_back(Alias);
  Nest.require(CmpInst::ICMP_EQ, Nest.getTripCount(*Alias), Nest.getTripCount(*Match.ColumnLoop));
  return !is_contained(Match.OutputLoops, Alias) && Alias->isInnermost();
}

/// Matches a write of the whole row, once in each iteration of the other output loops.
bool ReductionMatcher::matchInitialization(Instruction &Write) {
  Type *ElementType = getLoadStoreType(UpdateStore);
  LoopList Loops = Nest.getLoopsAround(Write);
  auto *Fill = dyn_cast<MemSetInst>(&Write);
  if (Match.ColumnLoop != Match.OutputLoops[0] ||
      !equal(drop_begin(Loops, !Fill), drop_begin(Match.OutputLoops)))
    return false;
  if (!Fill) {
    auto *Store = cast<StoreInst>(&Write);
    Match.Initial = Store->getValueOperand();
    return Match.Initial->getType() == ElementType && addColumnAlias(Loops[0]) &&
           isRowElement(Store->getPointerOperand(), Write, Loops[0]);
  }
  Match.Initial = Constant::getNullValue(ElementType);
  const SCEV *Length = SE.getSCEV(Fill->getLength()), *Count = Nest.getTripCount(*Match.ColumnLoop);
  if (Fill->isVolatile() || Fill->getValue() != Nest.Builder.getInt8(0) ||
      Length->getType() != Count->getType() || !SE.isLoopInvariant(Length, &Nest.Root))
    return false;
  Nest.require(UpdateStore == Nest.Store ? CmpInst::ICMP_EQ : CmpInst::ICMP_UGE, Length,
               SE.getMulExpr(Count, SE.getConstant(Count->getType(), getAccessSize(*UpdateStore))));
  return isRowElement(Fill->getDest(), Write, nullptr);
}

/// Matches a local array that only Writes, Element and the operands of the output's store access.
bool ReductionMatcher::matchRowBuffer(ArrayRef<Instruction *> Writes) {
  auto *Buffer = dyn_cast<AllocaInst>(getUnderlyingObject(UpdateStore->getPointerOperand()));
  if (!Buffer || !addColumnAlias(Match.Scope) || Nest.getLoop(*Nest.Store) != Match.ColumnLoop)
    return false;
  SmallSetVector<Value *, 8> Pointers;
  Pointers.insert(Buffer);
  size_t MarkerCount = 0;
  for (size_t Index = 0; Index < Pointers.size(); ++Index)
    for (User *U : Pointers[Index]->users()) {
      auto *I = cast<Instruction>(U);
      if (isa<GetElementPtrInst>(I))
        Pointers.insert(I);
      else if (I->isLifetimeStartOrEnd())
        MarkerCount += Nest.Root.contains(I);
      else if (isa<LoadInst>(I) && I->getType() == Match.Element->getType() &&
               Match.ColumnLoop->contains(I) && isRowElement(Pointers[Index], *I, Match.ColumnLoop))
        Match.Results.push_back(I);
      else if (I != Match.Element && !is_contained(Writes, I))
        return false;
    }
  return Writes.size() + MarkerCount == Nest.EarlierEffects.size();
}

bool ReductionMatcher::matchUpdateInMemory() {
  auto Writes = to_vector(make_filter_range(
      Nest.EarlierEffects, [](Instruction *I) { return !I->isLifetimeStartOrEnd(); }));
  bool HasRowBuffer = Writes.size() == 2;
  UpdateStore = HasRowBuffer ? dyn_cast<StoreInst>(Writes[1]) : Nest.Store;
  if (!UpdateStore || (!HasRowBuffer && (Writes.size() > 1 || Writes != Nest.EarlierEffects)))
    return false;
  if (HasRowBuffer)
    Match.Scope = Nest.getLoop(*UpdateStore);
  Match.Update = UpdateStore->getValueOperand();
  for (BasicBlock *Block : Match.Scope->blocks())
    for (Instruction &I : *Block)
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && Nest.getLoop(I) == Match.Scope && Load->getType() == Match.Update->getType() &&
          SE.getSCEV(Load->getPointerOperand()) == SE.getSCEV(UpdateStore->getPointerOperand()))
        Match.Element = Load;
  if (!Match.Element || (!Writes.empty() && !matchInitialization(*Writes[0])))
    return false;
  if (HasRowBuffer)
    return matchRowBuffer(Writes);
  Match.Results = {Match.Update};
  // An initial value that is computed from the output would fail the overlap check.
  return !isa_and_nonnull<BinaryOperator>(Match.Initial);
}

std::optional<NestReduction> ReductionMatcher::run() {
  if (!findOutputLoops())
    return std::nullopt;
  Match.Scope = Match.OutputLoops[0];
  Match.IsInMemory =
      !Nest.EarlierEffects.empty() ||
      Match.Scope->getLoopDepth() - Nest.Root.getLoopDepth() >= Match.OutputLoops.size();
  if (Match.IsInMemory)
    return matchUpdateInMemory() ? std::optional(Match) : std::nullopt;
  // Without restrict, the source stores each partial result inside the reduction loops.
  if (Nest.getLoop(*Nest.Store) != Match.Scope)
    Match.Update = Nest.Store->getValueOperand();
  else
    findResult();
  Match.Results = {Match.Update};
  return Match.Update ? std::optional(Match) : std::nullopt;
}

std::optional<NestReduction> Q7::vectorize::matchNestReduction(AffineNest &Nest) {
  return ReductionMatcher(Nest).run();
}
