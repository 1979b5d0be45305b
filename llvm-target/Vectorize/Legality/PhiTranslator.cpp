// Translates header phis, and lists those that remain as loop-carried values. See
// PhiTranslator.h.

#include "llvm-target/Vectorize/Legality/PhiTranslator.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/LoadClassifier.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The width of Expr::Phis.
static constexpr unsigned MaxRecurrences = 64;

Expr *PhiTranslator::matchPeriodicRecurrence(PHINode &Phi, Expr *Start) {
  using namespace PatternMatch;
  Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch()), *Operand;
  unsigned Bits = getBitWidth(&Phi);
  if (!is_contained({8U, 16U, 32U}, Bits))
    return nullptr;
  auto CreateInduction = [&](Int Step, unsigned LowBits) {
    return DAG.createWrap(DAG.createExpr(Op::Induction, ValueRange::getFullRange(68, true),
                                         {DAG.getConstant(0), DAG.getConstant(Step)}),
                          LowBits, false);
  };
  if (match(Next, m_c_Xor(m_Specific(&Phi), m_Value(Operand))) && L.isLoopInvariant(Operand)) {
    Expr *IsEven = DAG.createCompare(Op::Equal, CreateInduction(1, 1), DAG.getConstant(0));
    Expr *Toggled = DAG.createBitwise(Op::Xor, Start, Translator.translateValue(Operand));
    return DAG.createSelect(IsEven, Start, Toggled, Bits);
  }
  // InstCombine turns each rotation by a constant into a left one.
  if (uint64_t Amount;
      match(Next, m_FShl(m_Specific(&Phi), m_Specific(&Phi), m_ConstantInt(Amount))))
    return DAG.createExpr(
        Op::RotateRight, ValueRange::getFullRange(Bits, false),
        {DAG.createWrap(Start, Bits, false), CreateInduction(Bits - Amount % Bits, Log2_32(Bits))},
        Bits);
  return nullptr;
}

Expr *PhiTranslator::translateHeaderPhi(PHINode &Phi) {
  assert(Phi.getParent() == L.getHeader() && "expected a header phi");
  Expr *Start = Translator.translateValue(Phi.getIncomingValueForBlock(L.getLoopPreheader()));
  if (Phi.getType()->isIntegerTy() && !Start->IsMask)
    if (auto AddRec = matchAffineAddRec(SE.getSCEV(&Phi), L))
      if (Expr *Step = Translator.translateInvariantSCEV(AddRec->second))
        return Translator.applySCEVRange(
            DAG.createExpr(Op::Induction, ValueRange::getFullRange(68, true), {Start, Step}), &Phi);
  if (Expr *Load = Loads.matchForwardedLoad(Phi))
    return Load;
  if (Expr *Periodic = matchPeriodicRecurrence(Phi, Start))
    return Periodic;

  // A phi whose backedge value does not depend on it is a first-order recurrence.
  SmallPtrSet<Value *, 32> Visited;
  SmallVector<Value *> Worklist{Phi.getIncomingValueForBlock(L.getLoopLatch())};
  while (!Worklist.empty()) {
    auto *I = dyn_cast<Instruction>(Worklist.pop_back_val());
    if (!I || !L.contains(I) || !Visited.insert(I).second)
      continue;
    append_range(Worklist, I->operands());
    // A non-header phi and a masked load are control dependent on the branches.
    if (I->getParent() != L.getHeader() && (isa<PHINode>(I) || isa<LoadInst>(I)))
      for (BasicBlock *Block : L.blocks())
        if (Block != L.getLoopLatch())
          Worklist.push_back(Block->getTerminator());
  }
  auto ConvertToInteger = [&](Expr *N) {
    return N->IsMask ? DAG.createSelect(N, DAG.getConstant(1), DAG.getConstant(0)) : N;
  };
  auto ConvertToPhiType = [&](Expr *N) {
    return Start->IsMask ? DAG.createCompare(Op::NotEqual, N, DAG.getConstant(0)) : N;
  };
  if (!Visited.contains(&Phi)) {
    Expr *Next =
        ConvertToInteger(Translator.translateValue(Phi.getIncomingValueForBlock(L.getLoopLatch())));
    Expr *First = ConvertToInteger(Start);
    if (!(Next->Values | First->Values).fitsInBits(getBitWidth(&Phi))) {
      Next = DAG.createWrap(Next, getBitWidth(&Phi), Next->isSigned());
      First = DAG.createWrap(First, getBitWidth(&Phi), Next->isSigned());
    }
    return ConvertToPhiType(
        DAG.createExpr(Op::Previous, Next->Values | First->Values, {Next, First}));
  }
  return addRecurrence(Phi);
}

Expr *PhiTranslator::addRecurrence(PHINode &Phi) {
  if (Recurrences.size() == MaxRecurrences) {
    Model.reportFailure("TooManyRecurrences", "loop has more than ",
                        RemarkArgument("Limit", MaxRecurrences), " loop-carried values");
    return getPlaceholder(&Phi);
  }
  bool IsMask = Phi.getType()->isIntegerTy(1), Signed = Phi.getType()->isIntegerTy() && !IsMask;
  Expr *State = DAG.createExpr(Op::Phi, ValueRange::getFullRange(getBitWidth(&Phi), Signed), {},
                               Recurrences.size(), nullptr, IsMask);
  Recurrences.emplace_back(&Phi, State);
  return State;
}
