// Legality analysis: checks that a scalar loop can be vectorized, and builds its LoopModel. The
// IR is not modified. -q7-print-loop-model prints the result.

#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Vectorize/Legality/AccessGroups.h"
#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"
#include "llvm-target/Vectorize/Legality/BlockAccesses.h"
#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/Dependences.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/InnerLoopTranslator.h"
#include "llvm-target/Vectorize/Legality/LoadClassifier.h"
#include "llvm-target/Vectorize/Legality/PhiTranslator.h"
#include "llvm-target/Vectorize/Legality/Reductions.h"
#include "llvm-target/Vectorize/Legality/Rerolling.h"
#include "llvm-target/Vectorize/Legality/StoreClassifier.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static cl::opt<bool> PrintLoopModel("q7-print-loop-model", cl::Hidden,
                                    cl::desc("Print each loop model after legality analysis"));

/// Bounds the recursion depth and the planning time.
static constexpr unsigned MaxInstructions = 1500;

namespace {

/// Owns the translators, which call one another recursively, and runs the steps in order.
class LoopModelBuilder : LegalityContext {
public:
  using LegalityContext::LegalityContext;
  bool run();

private:
  bool checkInstructions();
  bool checkInnerLoopMasks();
  void classifyAccess(Instruction &I);
  void removeRedundantStoreMasks();
  bool checkLiveOuts();
  bool classifyRecurrences();

  ExprTranslator Translator{*this, Masks, Phis, InnerLoops, Loads};
  BlockMasks Masks{*this, Translator};
  PhiTranslator Phis{*this, Translator, Loads};
  InnerLoopTranslator InnerLoops{*this, Translator, Phis};
  AddressAnalysis Addresses{*this, Translator};
  LoadClassifier Loads{*this, Translator, Masks, Addresses};
  StoreClassifier Stores{*this, Translator, Masks, Addresses};
  BlockAccessClassifier BlockAccesses{*this, Addresses};
  LoopBlocksRPO Blocks{&L};
  DenseMap<Instruction *, unsigned> ProgramOrder;
};

} // namespace

/// Whether I generates no code, like llvm.assume or a lifetime marker.
static bool isAssumeLike(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->isAssumeLikeIntrinsic() && Call->getType()->isVoidTy();
}

/// Checks control flow, side effects and size, and numbers the instructions in program order.
bool LoopModelBuilder::checkInstructions() {
  SmallPtrSet<BasicBlock *, 8> Visited;
  for (BasicBlock *Block : Blocks) {
    Visited.insert(Block);
    if (!isa<BranchInst, SwitchInst>(Block->getTerminator()) ||
        (Block != LI.getLoopFor(Block)->getLoopLatch() &&
         any_of(successors(Block), [&](BasicBlock *Next) { return Visited.contains(Next); }))) {
      reportFailureAt(*Block->getTerminator(), "UnsupportedControlFlow", "the control flow",
                      "cannot be if-converted");
      return false;
    }
    for (Instruction &I : *Block) {
      ProgramOrder.try_emplace(&I, ProgramOrder.size());
      if (isAssumeLike(I))
        continue;
      Model.ScalarOperations += !isa<PHINode, CastInst, GetElementPtrInst>(I);
      if (I.isAtomic() || (isa<LoadInst, StoreInst>(I) && I.isVolatile())) {
        reportFailureAt(I, "VolatileOrAtomicAccess", "the access", "is volatile or atomic");
        return false;
      }
      if (!isa<LoadInst, StoreInst>(I) &&
          (I.mayHaveSideEffects() || I.mayReadFromMemory() || isa<AllocaInst>(I))) {
        reportUnsupportedInstruction(I);
        return false;
      }
    }
  }
  return Model.ScalarOperations <= MaxInstructions ||
         Model.reportFailure("TooManyInstructions", "loop has ",
                             RemarkArgument("InstructionCount", Model.ScalarOperations),
                             " instructions; the limit is ",
                             RemarkArgument("Limit", MaxInstructions));
}

bool LoopModelBuilder::checkInnerLoopMasks() {
  for (InnerLoop &Inner : Model.InnerLoops)
    if (!Masks.getBlockMask(Inner.Source->getHeader())->equalsConstant(1))
      return Model.reportFailure("ConditionalInnerLoop", "the inner loop at ",
                                 RemarkArgument("Location", Inner.Source->getStartLoc()),
                                 " is executed conditionally");
  return true;
}

/// Adds the load or store I to the model.
void LoopModelBuilder::classifyAccess(Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  const SCEV *Address = SE.getSCEV(getLoadStorePointerOperand(&I));
  if (isa<LoadInst>(I) && Translator.isUniform(&I))
    Model.Accesses.push_back(
        {&I, Address, SE.getZero(Model.Count->getType()), getAccessSize(I), true});
  else if (BlockAccesses.tryAddRowPointer(I))
    return;
  else if (!isLaneType(Ty) || !is_contained({8U, 16U, 32U}, Ty->getScalarSizeInBits()))
    Model.reportFailure(
        "UnsupportedAccessType", "the ", I.getOpcodeName(), " at ", describeLocation("Location", I),
        " has type ", RemarkArgument("Type", Ty),
        "; only integer and floating-point elements of 8, 16 or 32 bits are supported");
  else if (StoreInst *Update = Stores.matchHistogramUpdate(I))
    Update == &I ? Stores.addHistogram(*Update) : void();
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Stores.addStore(*Store);
  else
    Translator.translateValue(&I);
}

/// A store needs no mask if every path through the body stores to its address.
void LoopModelBuilder::removeRedundantStoreMasks() {
  for (StridedAccess &Store : Model.Stores) {
    if (Store.Mask->equalsConstant(1) || Store.OutputPointer)
      continue;
    const SCEV *Step = SE.getConstant(Model.Count->getType(), Store.Step, true);
    if (Addresses.isAlwaysAccessed(SE.getAddRecExpr(Store.Start, Step, &L, SCEV::FlagAnyWrap),
                                   8 * Store.Bytes, true))
      Store.Mask = DAG.getBool(true);
  }
}

/// A live-out value must be computable from the trip count, a recurrence, the output induction of a
/// compress store, or independent of all recurrences.
bool LoopModelBuilder::checkLiveOuts() {
  for (PHINode &Exit : L.getExitBlock()->phis()) {
    Value *LiveOut = Exit.getIncomingValue(0);
    if (L.isLoopInvariant(LiveOut) ||
        (SE.isSCEVable(LiveOut->getType()) &&
         SE.isLoopInvariant(SE.getSCEVAtScope(LiveOut, L.getParentLoop()), &L)))
      continue;
    auto HeaderPhis = L.getHeader()->phis();
    auto Phi = find_if(HeaderPhis, [&](PHINode &Candidate) {
      return Candidate.getIncomingValueForBlock(L.getLoopLatch()) == LiveOut;
    });
    if (Phi != HeaderPhis.end() &&
        (any_of(Model.Stores, [&](StridedAccess &Store) { return Store.OutputPointer == &*Phi; }) ||
         Translator.translateValue(&*Phi)->Kind == Op::Phi))
      continue;
    Expr *N = isLaneType(LiveOut->getType()) ? Translator.translateValue(LiveOut) : nullptr;
    if (!N || N->Phis || (getBitWidth(LiveOut) > 32 && !N->Values.fitsInBits(32)))
      return Model.reportFailure("UnsupportedLiveOut",
                                 describeVariable("Variable", *cast<Instruction>(LiveOut)),
                                 " is used after the loop, and is an intermediate value of a "
                                 "reduction or does not fit a 32-bit lane");
    Model.LiveOuts.push_back(
        {LiveOut, N->IsMask ? DAG.createSelect(N, DAG.getConstant(1), DAG.getConstant(0)) : N});
  }
  return true;
}

bool LoopModelBuilder::classifyRecurrences() {
  SmallVector<std::tuple<PHINode *, Expr *, Expr *>> HeaderPhis;
  // Translating a backedge value can append recurrences.
  for (size_t Index = 0; Index < Phis.getRecurrences().size(); ++Index)
    if (auto [Phi, State] = Phis.getRecurrences()[Index]; Phi->getParent() == L.getHeader())
      HeaderPhis.emplace_back(
          Phi, State, Translator.translateValue(Phi->getIncomingValueForBlock(L.getLoopLatch())));
  return !Model.Failure && findReductions(Model, HeaderPhis);
}

bool LoopModelBuilder::run() {
  auto TripCount = computeTripCount(L);
  if (!TripCount)
    return false;
  std::tie(Model.Count, Model.MaxCount) = *TripCount;
  if (!all_of(drop_begin(L.getLoopsInPreorder()),
              [&](Loop *Inner) { return InnerLoops.addInnerLoop(*Inner); }))
    return false;
  Blocks.perform(&LI);
  if (!checkInstructions() || !checkInnerLoopMasks())
    return false;

  Addresses.speculateDenseSteps();
  // Accesses are translated in program order, unless a first-order recurrence needs a load earlier.
  // All other values are translated on demand.
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (isa<LoadInst, StoreInst>(I) && !Model.Failure)
        classifyAccess(I);
  Stores.finishScatters();
  BlockAccesses.finishAccesses();
  removeRedundantStoreMasks();
  if (!checkLiveOuts() || !classifyRecurrences())
    return false;
  sort(Model.Accesses, [&](const Access &A, const Access &B) {
    return ProgramOrder[A.Source] < ProgramOrder[B.Source];
  });
  rerollAccesses(Model);
  return true;
}

bool Q7::vectorize::isBlockLoop(const Loop &L, ScalarEvolution &SE) {
  constexpr unsigned MinTripCount = 4, MaxTripCount = 16;
  unsigned TripCount = SE.getSmallConstantTripCount(&L);
  return isPassEnabled(PassID::Blocks) && L.isInnermost() && TripCount >= MinTripCount &&
         TripCount <= MaxTripCount;
}

bool Q7::vectorize::buildLoopModel(LoopModel &Model, LoopStandardAnalysisResults &Analyses) {
  assert(!Model.Count && !Model.Failure && "the model is built only once");
  bool IsLegal = LoopModelBuilder(Model, Analyses).run() && formAccessGroups(Model) &&
                 checkDependences(Model, Analyses.AA);
  assert(IsLegal == !Model.Failure && "every failure needs a reason");
  if (IsLegal)
    rerollTripCount(Model);
  if (PrintLoopModel)
    Model.print(errs());
  return IsLegal;
}
