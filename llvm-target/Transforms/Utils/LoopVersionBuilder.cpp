// Clones loops, and builds the guards and counted loops of a loop version.

#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Q7;

LoopVersionBuilder::LoopVersionBuilder(Loop &L, ScalarEvolution &SE)
    : IRBuilder<>(L.getLoopPreheader()->getTerminator()), L(L), SE(SE), Expander(SE, "version"),
      Preheader(L.getLoopPreheader()), Latch(L.getLoopLatch()) {
  Expander.disableCanonicalMode();
  SetCurrentDebugLocation(L.getStartLoc());
}

bool LoopVersionBuilder::canExpand(const SCEV *S) const {
  return !isa<SCEVCouldNotCompute>(S) && Expander.isSafeToExpandAt(S, Preheader->getTerminator());
}

Value *LoopVersionBuilder::expandSCEV(const SCEV *S) {
  return Expander.expandCodeFor(S, S->getType(), Preheader->getTerminator());
}

BasicBlock *LoopVersionBuilder::createBlock(const Twine &Name) {
  return BasicBlock::Create(getContext(), Name, Preheader->getParent(), L.getHeader());
}

BranchInst *LoopVersionBuilder::createGuardBranch(ArrayRef<Value *> Conditions) {
  assert(GetInsertBlock() == Preheader && "the guard must terminate the preheader");
  Value *Conjunction = getTrue();
  for (Value *Condition : Conditions)
    Conjunction = CreateAnd(CreateFreeze(Condition), Conjunction);
  BasicBlock *Entry = createBlock("version");
  BranchInst *Guard = CreateCondBr(Conjunction, Entry, L.getHeader());
  Preheader->back().eraseFromParent();
  SetInsertPoint(Entry);
  return Guard;
}

BasicBlock *LoopVersionBuilder::enterNewBlock(const Twine &Name) {
  BasicBlock *Next = createBlock(Name);
  CreateBr(Next);
  SetInsertPoint(Next);
  return Next;
}

Instruction *LoopVersionBuilder::insertClone(const Instruction &I, bool IsSpeculative,
                                             function_ref<Value *(Value *)> MapOperand) {
  Instruction *Clone = I.clone();
  if (IsSpeculative)
    Clone->dropPoisonGeneratingAnnotations();
  Clone->dropUBImplyingAttrsAndMetadata(
      {LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  for (Use &Operand : Clone->operands())
    Operand = MapOperand(Operand);
  return Insert(Clone);
}

PHINode *LoopVersionBuilder::createPhi(Value *Initial, BasicBlock *From) {
  PHINode *Phi = CreatePHI(Initial->getType(), 2);
  Phi->addIncoming(Initial, From);
  return Phi;
}

PHINode *LoopVersionBuilder::openLoop() {
  BasicBlock *Before = GetInsertBlock();
  enterNewBlock("version.loop");
  return createPhi(getInt32(0), Before);
}

void LoopVersionBuilder::closeLoop(PHINode *Iteration, Value *TripCount) {
  assert(Iteration->getNumIncomingValues() == 1 && "the loop has a backedge already");
  BasicBlock *After = createBlock("version.after");
  Value *Next = CreateNUWAdd(Iteration, getInt32(1));
  Iteration->addIncoming(Next, GetInsertBlock());
  CreateCondBr(CreateICmpEQ(Next, TripCount), After, Iteration->getParent());
  SetInsertPoint(After);
}

void LoopVersionBuilder::enterClonedLoop(ValueToValueMapTy &VMap, ArrayRef<Value *> Starts,
                                         bool KeepsExits) {
  VMap[Preheader] = GetInsertBlock();
  BasicBlock *Header = cloneLoop(L, VMap, L.getHeader(), KeepsExits);
  for (auto [Phi, Start] : zip_equal(Header->phis(), Starts))
    Phi.setIncomingValueForBlock(GetInsertBlock(), Start);
  CreateBr(Header);
  SetInsertPoint(cast<BasicBlock>(VMap[Latch]));
}

void LoopVersionBuilder::redirectBackedge(BasicBlock *Header, BasicBlock *Target) {
  BasicBlock *From = GetInsertBlock();
  for (PHINode &Phi : Header->phis())
    Phi.removeIncomingValueIf([&](unsigned Index) { return Phi.getIncomingBlock(Index) == From; });
  From->getTerminator()->replaceSuccessorWith(Header, Target);
  From->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
  SetInsertPoint(Target);
}

SmallVector<Value *> LoopVersionBuilder::getStartValues() const {
  return map_to_vector(L.getHeader()->phis(),
                       [&](PHINode &Phi) { return Phi.getIncomingValueForBlock(Preheader); });
}

SmallVector<Value *> LoopVersionBuilder::getNextValues(ValueToValueMapTy &VMap) const {
  return map_to_vector(L.getHeader()->phis(), [&](PHINode &Phi) {
    return getClonedValue(Phi.getIncomingValueForBlock(Latch), VMap);
  });
}

bool LoopVersionBuilder::isInvariantCount(const SCEV *BackedgeTakenCount) const {
  return canExpand(BackedgeTakenCount) && BackedgeTakenCount->getType()->isIntegerTy(32) &&
         SE.isLoopInvariant(BackedgeTakenCount, &L);
}

void LoopVersionBuilder::setBackedgeTakenCount(const Loop &Counted, ValueToValueMapTy &VMap,
                                               Value *BackedgeTakenCount) {
  assert(L.contains(&Counted) && "Counted is outside the cloned loop");
  auto *Header = cast<BasicBlock>(VMap[Counted.getHeader()]);
  auto *Branch = cast<BranchInst>(cast<BasicBlock>(VMap[Counted.getLoopLatch()])->getTerminator());
  PHINode *Iteration = PHINode::Create(getInt32Ty(), 2, "", Header->begin());
  SetInsertPoint(Branch);
  Value *Next = CreateAdd(Iteration, getInt32(1));
  for (BasicBlock *From : predecessors(Header))
    Iteration->addIncoming(From == Branch->getParent() ? Next : getInt32(0), From);
  Branch->setCondition(
      CreateICmp(Branch->getSuccessor(0) == Header ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ, Iteration,
                 BackedgeTakenCount));
}

BasicBlock *Q7::cloneLoop(const Loop &L, ValueToValueMapTy &VMap, BasicBlock *InsertBefore,
                          bool KeepsExits) {
  Function *F = L.getHeader()->getParent();
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *Block : L.blocks()) {
    VMap[Block] = Blocks.emplace_back(CloneBasicBlock(Block, VMap, ".clone"));
    Blocks.back()->insertInto(F, InsertBefore);
  }
  remapInstructionsInBlocks(Blocks, VMap);
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(Blocks, Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Blocks, F->getContext(), "version");
  SmallVector<Loop::Edge> Exits;
  if (KeepsExits)
    L.getExitEdges(Exits);
  for (auto [From, To] : Exits)
    for (PHINode &Phi : To->phis())
      Phi.addIncoming(getClonedValue(Phi.getIncomingValueForBlock(From), VMap),
                      cast<BasicBlock>(VMap[From]));
  return Blocks.front();
}

int Q7::computeLoopSize(const Loop &L) {
  int Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (Block->hasAddressTaken() || isa<CallBrInst, IndirectBrInst>(I) ||
          (Call && !isa<IntrinsicInst>(Call)))
        return INT_MAX;
      Size += !isa<PHINode, CastInst, ExtractValueInst>(I);
    }
  return Size;
}

void Q7::foldCondition(BasicBlock &Block, Value *Condition, Value *Replacement) {
  for (Instruction &I : Block)
    if (!isa<PHINode>(I))
      I.replaceUsesOfWith(Condition, Replacement);
  ConstantFoldTerminator(&Block);
}

std::optional<SmallVector<std::pair<Value *, bool>>> Q7::collectInnerLoopGuards(const Loop &Inner,
                                                                                const Loop &Outer) {
  assert(Outer.contains(&Inner) && "Inner is not nested in Outer");
  SmallVector<std::pair<Value *, bool>> Guards;
  for (BasicBlock *Block = Inner.getLoopPreheader(); Block != Outer.getHeader();) {
    BasicBlock *Predecessor = Block->getSinglePredecessor();
    auto *Branch = Predecessor ? dyn_cast<BranchInst>(Predecessor->getTerminator()) : nullptr;
    if (!Branch || (Branch->isConditional() && !Outer.isLoopInvariant(Branch->getCondition())))
      return std::nullopt;
    if (Branch->isConditional())
      Guards.emplace_back(Branch->getCondition(), Branch->getSuccessor(0) == Block);
    Block = Predecessor;
  }
  return Guards;
}
