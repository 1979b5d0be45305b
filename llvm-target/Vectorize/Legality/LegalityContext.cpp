// Trip counts and failure reports for legality analysis.

#include "llvm-target/Vectorize/Legality/LegalityContext.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

std::optional<std::pair<const SCEV *, uint64_t>>
LegalityContext::computeTripCount(const Loop &Counted) {
  assert(L.contains(&Counted) && "expected the vectorized loop or an inner loop");
  if (!Counted.isLoopSimplifyForm())
    return Model.reportFailure("NotLoopSimplifyForm",
                               "loop has no preheader, no single latch or no dedicated exits"),
           std::nullopt;
  for (BasicBlock *Block : Counted.blocks())
    if (Block != Counted.getLoopLatch() && Counted.isLoopExiting(Block)) {
      Model.reportFailure("EarlyExit", "loop has an early exit at ",
                          describeLocation("Location", *Block->getTerminator()),
                          " that a vector search cannot evaluate ahead of the other statements");
      return std::nullopt;
    }
  const SCEV *BackedgeTakenCount =
      Counted.getExitBlock() && isa<BranchInst>(Counted.getLoopLatch()->getTerminator())
          ? SE.getBackedgeTakenCount(&Counted)
          : SE.getCouldNotCompute();
  if (isa<SCEVCouldNotCompute>(BackedgeTakenCount) || !SE.isLoopInvariant(BackedgeTakenCount, &L))
    return Model.reportFailure("UnknownTripCount", "could not determine number of loop iterations"),
           std::nullopt;
  auto *Max = dyn_cast<SCEVConstant>(SE.getConstantMaxBackedgeTakenCount(&Counted));
  Type *Word = Type::getInt32Ty(L.getHeader()->getContext());
  return {{SE.getAddExpr(SE.getTruncateOrZeroExtend(BackedgeTakenCount, Word), SE.getOne(Word)),
           (Max ? Max->getAPInt().getLimitedValue(UINT32_MAX) : UINT32_MAX) + 1}};
}

void LegalityContext::addPageCheck(StringRef Kind, const SCEV *Start, int Length) {
  Type *Word = Model.Count->getType();
  Model.addCheck(Kind, SE.getConstant(Word, PageBytes - Length),
                 SE.getURemExpr(SE.getPtrToIntExpr(Start, Word), SE.getConstant(Word, PageBytes)));
}

Expr *LegalityContext::getPlaceholder(Value *V) {
  assert(Model.Failure && "a placeholder must not reach code generation");
  return V->getType()->isIntegerTy(1) ? DAG.getBool(false) : DAG.getConstant(0);
}

Expr *LegalityContext::reportFailureAt(Instruction &I, StringRef RemarkName, StringRef Subject,
                                       StringRef Predicate) {
  Model.reportFailure(RemarkName, Subject, " at ", describeLocation("Location", I), " ", Predicate);
  return getPlaceholder(&I);
}

Expr *LegalityContext::reportUnsupportedInstruction(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    Model.reportFailure("UnsupportedInstruction", "the ",
                        RemarkArgument("Opcode", I.getOpcodeName()), " instruction at ",
                        describeLocation("Location", I), " has no vector form");
  else if (Function *Callee = Call->getCalledFunction())
    Model.reportFailure("UnsupportedCall", "the call to '",
                        RemarkArgument("Callee", demangle(Callee->getName())), "' at ",
                        describeLocation("Location", I), " has no vector form");
  else if (Call->isInlineAsm())
    reportFailureAt(I, "InlineAssembly", "the inline assembly", "has no vector form");
  else
    reportFailureAt(I, "IndirectCall", "the indirect call", "has no vector form");
  return getPlaceholder(&I);
}
