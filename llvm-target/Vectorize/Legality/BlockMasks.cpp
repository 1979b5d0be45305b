// If-conversion of the loop body. See BlockMasks.h.

#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Model/MaskLogic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

Expr *BlockMasks::translateBlend(PHINode &Phi,
                                 function_ref<Expr *(Value *, Expr *)> TranslateIncoming,
                                 unsigned Bits) {
  BasicBlock *Dominator = DT.getNode(Phi.getParent())->getIDom()->getBlock();
  SmallVector<Expr *> EdgeMasks, Operands;
  for (auto [Incoming, Source] : zip(Phi.incoming_values(), Phi.blocks())) {
    EdgeMasks.push_back(getEdgeMask(Dominator, Source, Phi.getParent()));
    Operands.push_back(TranslateIncoming(Incoming, EdgeMasks.back()));
  }
  // GVN replaces x with C on the edges where x == C. Undoing that makes selects unnecessary.
  Expr **Variable = find_if(Operands, [](Expr *N) { return !N->IsUniform && !N->IsMask; });
  Expr *Result = nullptr;
  for (auto [Mask, Operand] : zip(EdgeMasks, Operands)) {
    bool EqualsVariable = Variable != Operands.end() && Operand->isConstant() &&
                          isImplied(DAG, Mask, DAG.createCompare(Op::Equal, *Variable, Operand));
    Expr *Arm = EqualsVariable ? *Variable : Operand;
    Result = Result ? DAG.createSelect(Mask, Arm, Result, Bits) : Arm;
  }
  return Result;
}

SmallVector<std::pair<BasicBlock *, BasicBlock *>> BlockMasks::findBypassEdges(BasicBlock *Block) {
  assert(L.isInnermost() && "the region must be acyclic");
  BasicBlock *Dominator = DT.getNode(Block)->getIDom()->getBlock();
  SmallSetVector<BasicBlock *, 8> Region(pred_begin(Block), pred_end(Block));
  for (size_t Index = 0; Index < Region.size(); ++Index)
    if (Region[Index] != Dominator)
      Region.insert_range(predecessors(Region[Index]));
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> Edges;
  for (BasicBlock *Source : Region)
    for (BasicBlock *Target : successors(Source))
      if (Target != Block && !Region.contains(Target))
        Edges.emplace_back(Source, Target);
  return Edges;
}

Expr *BlockMasks::getPathMask(BasicBlock *From, BasicBlock *To) {
  assert(DT.dominates(From, To) && "From must dominate To");
  if (From == To || DT.dominates(To, L.getLoopLatch()))
    return DAG.getBool(true);
  if (Expr *Cached = BlockMaskCache.lookup({From, To}))
    return Cached;
  Expr *Mask = DAG.getBool(false);
  // After a chain of conditions, the complement has fewer terms.
  if (L.isInnermost() && pred_size(To) > 1)
    if (auto Edges = findBypassEdges(To); Edges.size() < pred_size(To)) {
      for (auto [Source, Target] : Edges)
        Mask = DAG.createOr(Mask, getEdgeMask(From, Source, Target));
      Mask = DAG.createAnd(getPathMask(From, DT.getNode(To)->getIDom()->getBlock()),
                           DAG.createNot(Mask));
      return BlockMaskCache[{From, To}] = Mask;
    }
  for (BasicBlock *Source : predecessors(To))
    Mask = DAG.createOr(Mask, getEdgeMask(From, Source, To));
  return BlockMaskCache[{From, To}] = Mask;
}

Expr *BlockMasks::getEdgeMask(BasicBlock *From, BasicBlock *Source, BasicBlock *Target) {
  Expr *Taken = DAG.getBool(true);
  if (auto *Switch = dyn_cast<SwitchInst>(Source->getTerminator())) {
    bool IsDefault = Switch->getDefaultDest() == Target;
    Expr *MatchesCase = DAG.getBool(false);
    for (auto Case : Switch->cases())
      if ((Case.getCaseSuccessor() == Target) != IsDefault)
        MatchesCase = DAG.createOr(
            MatchesCase,
            DAG.createCompare(Op::Equal, Translator.translateExact(Switch->getCondition(), false),
                              Translator.translateExact(Case.getCaseValue(), false)));
    Taken = IsDefault ? DAG.createNot(MatchesCase) : MatchesCase;
  } else if (auto *Branch = cast<BranchInst>(Source->getTerminator());
             Branch->isConditional() && Branch->getSuccessor(0) != Branch->getSuccessor(1)) {
    bool IsTrueEdge = Branch->getSuccessor(0) == Target;
    if (Source == LI.getLoopFor(Source)->getLoopLatch())
      return LI.isLoopHeader(Target) ? DAG.getBool(false) : getPathMask(From, Source);
    Taken = Translator.translateValue(Branch->getCondition());
    if (!IsTrueEdge)
      Taken = DAG.createNot(Taken);
  }
  return DAG.createAnd(getPathMask(From, Source), Taken);
}
