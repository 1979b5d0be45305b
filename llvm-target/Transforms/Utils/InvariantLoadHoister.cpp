// A byte store may alias anything, so a loop reloads its bound and its pointers from their structs
// in every iteration. Hoisting those loads speculatively makes the loop countable and its addresses
// affine. The original loads remain, unused, so that the run-time overlap checks cover them.

#include "llvm-target/Transforms/Utils/InvariantLoadHoister.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::Q7;

/// Returns a load that the entry to L executes after its last write to memory, and that reads what
/// Load reads in the preheader. EarlierLoads holds that result for each hoisted load.
static LoadInst *findEarlierLoad(LoadInst &Load, const Loop &L,
                                 const DenseMap<Value *, Value *> &EarlierLoads) {
  constexpr unsigned MaxBlocks = 8;
  auto DecomposeAddress = [&](LoadInst &I) {
    int64_t Offset = 0;
    Value *Base =
        GetPointerBaseWithConstantOffset(I.getPointerOperand(), Offset, I.getDataLayout());
    return std::tuple(EarlierLoads.lookup_or(Base, Base), Offset, I.getType());
  };
  LoadInst *Earliest = nullptr;
  BasicBlock *Block = L.getLoopPreheader();
  for (unsigned Depth = 0; Block && Depth < MaxBlocks;
       Block = Block->getSinglePredecessor(), ++Depth)
    for (Instruction &I : reverse(*Block)) {
      if (I.mayWriteToMemory())
        return Earliest;
      if (auto *Other = dyn_cast<LoadInst>(&I);
          Other && DecomposeAddress(*Other) == DecomposeAddress(Load))
        Earliest = Other;
    }
  return Earliest;
}

InvariantLoadHoister::InvariantLoadHoister(Loop &L, ScalarEvolution &SE, const DominatorTree &DT)
    : L(&L), SE(&SE) {
  auto AlwaysTransfersExecution = [](BasicBlock *Block) {
    return isGuaranteedToTransferExecutionToSuccessor(Block);
  };
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || L.getExitingBlock() != L.getLoopLatch() ||
      !all_of(L.blocks(), AlwaysTransfersExecution))
    return;
  DenseMap<Value *, Value *> EarlierLoads;
  for (BasicBlock *Block : L.blocks()) {
    bool PrecedesStores = Block == L.getHeader();
    for (Instruction &I : *Block) {
      PrecedesStores &= !I.mayWriteToMemory();
      auto *Load = dyn_cast<LoadInst>(&I);
      bool IsDerived = any_of(I.operands(),
                              [&](Value *V) { return is_contained(make_second_range(Clones), V); });
      if (!L.hasLoopInvariantOperands(&I))
        continue;
      LoadInst *Earlier = Load ? findEarlierLoad(*Load, L, EarlierLoads) : nullptr;
      // A pointer that the source dereferences only after a store may be invalid before it.
      bool CanHoist = Load ? Load->isSimple() && (PrecedesStores || !IsDerived || Earlier) &&
                                 DT.dominates(Block, L.getLoopLatch())
                           : IsDerived && I.getType()->isIntOrPtrTy() && !isa<PHINode>(I) &&
                                 !I.mayReadFromMemory() && isSafeToSpeculativelyExecute(&I);
      if (!CanHoist)
        continue;
      // All clones read the same state of memory, so identical ones are redundant.
      auto *Identical =
          find_if(Clones, [&](auto &Entry) { return Entry.second->isIdenticalTo(&I); });
      Instruction *Clone = Identical == Clones.end() ? I.clone() : Identical->second;
      if (!Clone->getParent()) {
        Clone->insertBefore(L.getLoopPreheader()->getTerminator()->getIterator());
        Clone->dropUBImplyingAttrsAndMetadata();
      }
      Clones.emplace_back(&I, Clone);
      if (Earlier)
        EarlierLoads[Clone] = Earlier;
      SE.forgetValue(&I);
      replaceUses(&I, Clone);
    }
  }
  // Load PRE leaves a phi of a load before the loop and the same load in the previous iteration.
  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Clone = dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
    if (!Clone || EarlierLoads.lookup(Clone) != Phi.getIncomingValueForBlock(L.getLoopPreheader()))
      continue;
    Clones.emplace_back(&Phi, Clone);
    SE.forgetValue(&Phi);
    replaceUses(&Phi, Clone);
  }
  if (!Clones.empty())
    SE.forgetLoop(&L);
}

void InvariantLoadHoister::replaceUses(Instruction *Original, Instruction *Clone) {
  for (Use &U : make_early_inc_range(Original->uses())) {
    ReplacedUses.emplace_back(U.getUser(), U.getOperandNo(), Original);
    U.set(Clone);
  }
}

void InvariantLoadHoister::rollback() {
  for (Instruction *Clone : make_second_range(Clones))
    SE->forgetValue(Clone);
  for (auto [Owner, OperandIndex, Original] : ReplacedUses)
    Owner->setOperand(OperandIndex, Original);
  ReplacedUses.clear();
  if (!Clones.empty())
    SE->forgetLoop(L);
}

void InvariantLoadHoister::commit() {
  assert(ReplacedUses.empty() && "commit() must follow rollback()");
  for (auto [Original, Clone] : Clones) {
    Original->replaceAllUsesWith(Clone);
    Original->eraseFromParent();
  }
}
