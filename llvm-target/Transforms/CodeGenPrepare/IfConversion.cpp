// Converts short triangles and diamonds to selects. Three operations issue per cycle and a
// mispredicted branch costs seven cycles, so the thresholds are much higher than SimplifyCFG's; a
// loop reduced to one block can also be pipelined. In innermost loops, a conditional load or store
// accesses a dummy stack slot when its condition is false:
//
//   if (c) *p = x;   =>   *(c ? p : &dummy) = x;

#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {

constexpr unsigned ProhibitiveCost = 1000;

unsigned getRegisterCount(const Type *Ty) {
  if (Q7::getOpaqueTypeFile(Ty) || Ty->isAggregateType())
    return ProhibitiveCost;
  return divideCeil(Ty->getPrimitiveSizeInBits().getFixedValue(), Ty->isVectorTy() ? 512 : 32) +
         Ty->isPointerTy();
}

/// Whether V adds products to the accumulator that is its first operand.
bool isMultiplyAccumulate(const Value *V) {
  std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(V);
  const q7_instruction *Desc = Opcode && isa<CallInst>(V) ? &q7_instructions[*Opcode] : nullptr;
  return Desc && StringRef(Desc->mnemonic).starts_with("ivp_mul") &&
         Desc->operands[0].file == Q7_FILE_WVEC && Desc->operands[0].is_read &&
         Q7::getOpaqueTypeFile(V->getType());
}

/// Returns the chain of single-use multiply-accumulates from After back to Before, or an empty one.
SmallVector<CallInst *> findAccumulationChain(Value *Before, Value *After) {
  SmallVector<CallInst *> Chain;
  for (; After != Before; After = Chain.back()->getArgOperand(0)) {
    if (!isMultiplyAccumulate(After) || !After->hasOneUse())
      return {};
    Chain.push_back(cast<CallInst>(After));
  }
  return Chain;
}

/// There is no select instruction for accumulators, so a conditional multiply-accumulate selects a
/// zero factor instead.
Value *createSelect(IRBuilderBase &Builder, Value *Condition, Value *IfTrue, Value *IfFalse) {
  if (IfTrue == IfFalse || !Q7::getOpaqueTypeFile(IfTrue->getType()))
    return IfTrue == IfFalse ? IfTrue : Builder.CreateSelect(Condition, IfTrue, IfFalse);
  bool AddsIfTrue = !findAccumulationChain(IfFalse, IfTrue).empty();
  SmallVector<CallInst *> Chain =
      AddsIfTrue ? findAccumulationChain(IfFalse, IfTrue) : findAccumulationChain(IfTrue, IfFalse);
  for (CallInst *Step : reverse(Chain)) {
    for (Use &Factor : Step->args()) {
      if (!Factor->getType()->isVectorTy() || Q7::getOpaqueTypeFile(Factor->getType()))
        continue;
      Value *Operands[] = {Constant::getNullValue(Factor->getType()), Factor};
      Factor = Builder.CreateSelect(Condition, Operands[AddsIfTrue], Operands[!AddsIfTrue]);
      if (Step->arg_size() == 3)
        break; // one zero factor makes the product zero
    }
    Step->moveBefore(Builder.GetInsertPoint());
  }
  return AddsIfTrue ? IfTrue : IfFalse;
}

bool needsDummySlot(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !isSafeToSpeculativelyExecute(&I);
}

unsigned getSpeculationCost(const Instruction &I, bool AllowDummySlot) {
  if (I.isTerminator() || I.isLifetimeStartOrEnd())
    return I.isTerminator() ? 0 : ProhibitiveCost;
  if (needsDummySlot(I)) {
    Type *Accessed = getLoadStoreType(&I);
    bool IsSimple = !I.isVolatile() && !I.isAtomic() &&
                    (!Accessed->isVectorTy() ||
                     getLoadStoreAlignment(&I) >= I.getDataLayout().getTypeStoreSize(Accessed));
    return AllowDummySlot && IsSimple ? 2 + getRegisterCount(Accessed) : ProhibitiveCost;
  }
  if (isMultiplyAccumulate(&I) && isSafeToSpeculativelyExecute(&I))
    return 2;
  auto IsSoftFloat = [](const Value *V) { return V->getType()->getScalarType()->isDoubleTy(); };
  bool IsSlow = I.isIntDivRem() || I.getOpcode() == Instruction::FDiv ||
                I.getOpcode() == Instruction::FRem || IsSoftFloat(&I) ||
                any_of(I.operands(), IsSoftFloat) ||
                (isa<CallBase>(I) && I.getType()->isFPOrFPVectorTy());
  if (IsSlow || isa<PHINode>(I) || !isSafeToSpeculativelyExecute(&I))
    return ProhibitiveCost;
  return isa<CastInst, FreezeInst>(I) ? 0 : getRegisterCount(I.getType());
}

bool isPredictable(const BranchInst &Branch) {
  uint64_t IfTrue, IfFalse;
  return extractBranchWeights(Branch, IfTrue, IfFalse) &&
         std::min(IfTrue, IfFalse) * 16 < std::max(IfTrue, IfFalse);
}

void speculateBlock(BasicBlock &Arm, BranchInst &Branch) {
  assert(Arm.getSinglePredecessor() == Branch.getParent() &&
         "Branch must be the only entry to Arm");
  Function &F = *Arm.getParent();
  for (Instruction &I : make_early_inc_range(drop_end(Arm))) {
    bool IsRedirected = needsDummySlot(I);
    I.dropDbgRecords();
    I.moveBefore(Branch.getIterator());
    I.dropUBImplyingAttrsAndMetadata(
        {LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
    if (!IsRedirected)
      continue;
    Use &Pointer = I.getOperandUse(isa<StoreInst>(I));
    // Reuses the slot from the conversion of a nested branch.
    auto *Inner = dyn_cast<SelectInst>(Pointer.get());
    Value *DummySlot = nullptr;
    for (Value *Operand :
         Inner ? drop_begin(Inner->operands()) : make_range(I.op_end(), I.op_end()))
      if (auto *Slot = dyn_cast<AllocaInst>(Operand); Slot && Slot->hasMetadata("q7.dummy_slot"))
        DummySlot = Slot;
    if (!DummySlot) {
      auto *Slot = new AllocaInst(getLoadStoreType(&I), 0, nullptr, getLoadStoreAlignment(&I),
                                  "dummy", F.getEntryBlock().begin());
      Slot->setMetadata("q7.dummy_slot", MDNode::get(F.getContext(), {}));
      DummySlot = Slot;
    }
    bool IsTaken = Branch.getSuccessor(0) == &Arm;
    Pointer.set(SelectInst::Create(Branch.getCondition(), IsTaken ? Pointer.get() : DummySlot,
                                   IsTaken ? DummySlot : Pointer.get(), "", I.getIterator()));
  }
}

/// Converts the triangle or diamond that starts at Head. Returns its join block, or null.
BasicBlock *convertBranch(BasicBlock &Head, bool IsInInnermostLoop) {
  auto *Branch = dyn_cast<BranchInst>(Head.getTerminator());
  if (!Branch || !Branch->isConditional() || isPredictable(*Branch))
    return nullptr;
  // For each successor, the predecessor of Join on that path.
  BasicBlock *From[2], *Joins[2];
  for (unsigned Index : {0, 1}) {
    BasicBlock *Next = Branch->getSuccessor(Index);
    bool IsArm = Next->getSinglePredecessor() && isa<BranchInst>(Next->getTerminator()) &&
                 Next->getSingleSuccessor() && !Next->hasAddressTaken();
    From[Index] = IsArm ? Next : &Head;
    Joins[Index] = IsArm ? Next->getSingleSuccessor() : Next;
  }
  BasicBlock *Join = Joins[0];
  if (Join != Joins[1] || From[0] == From[1] || Join == &Head)
    return nullptr;

  unsigned Cost = 0;
  for (BasicBlock *Arm : From)
    if (Arm != &Head)
      for (const Instruction &I : *Arm)
        Cost += getSpeculationCost(I, IsInInnermostLoop);
  for (PHINode &Phi : Join->phis())
    if (Value *IfTrue = Phi.getIncomingValueForBlock(From[0]),
        *IfFalse = Phi.getIncomingValueForBlock(From[1]);
        IfTrue != IfFalse && findAccumulationChain(IfTrue, IfFalse).empty() &&
        findAccumulationChain(IfFalse, IfTrue).empty())
      Cost += getRegisterCount(Phi.getType());
  if (Cost > (IsInInnermostLoop ? 16 : 8))
    return nullptr;

  for (BasicBlock *Arm : From)
    if (Arm != &Head)
      speculateBlock(*Arm, *Branch);
  IRBuilder<> Builder(Branch);
  for (PHINode &Phi : Join->phis()) {
    Value *Selected =
        createSelect(Builder, Branch->getCondition(), Phi.getIncomingValueForBlock(From[0]),
                     Phi.getIncomingValueForBlock(From[1]));
    for (BasicBlock *Arm : From)
      Phi.removeIncomingValue(Arm, false);
    Phi.addIncoming(Selected, &Head);
  }
  BranchInst *Jump = Builder.CreateBr(Join);
  Branch->eraseFromParent();
  for (BasicBlock *Arm : From)
    if (Arm != &Head) {
      Jump->copyMetadata(*Arm->getTerminator(), LLVMContext::MD_loop);
      Arm->eraseFromParent();
    }
  return Join;
}

} // namespace

PreservedAnalyses Q7::IfConversionPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (F.hasOptSize())
    return PreservedAnalyses::all();
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  // In post-order, nested branches are converted first and only visited blocks are deleted.
  SmallVector<std::pair<BasicBlock *, bool>> Heads;
  for (BasicBlock *Block : post_order(&F))
    Heads.emplace_back(Block, Loops.getLoopFor(Block) && Loops.getLoopFor(Block)->isInnermost());
  bool Changed = false;
  for (auto [Head, IsInInnermostLoop] : Heads)
    if (BasicBlock *Join = convertBranch(*Head, IsInInnermostLoop)) {
      MergeBlockIntoPredecessor(Join);
      Changed = true;
    }
  return getPreservedAnalyses(Changed);
}
