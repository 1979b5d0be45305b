// A variable-length stream access with a byte count of 0 or less does nothing. So a loop is
// predicated already if it has no other accesses, and its counts run out in its last iteration.

#include "llvm-target/Analysis/IterationPadding.h"
#include "lib/isa/intrinsics.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm/Analysis/ScalarEvolutionPatternMatch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::SCEVPatternMatch;

// Let the backedge-taken count be Last / LaneCount, and let Count start at Size * Last + Excess and
// fall by Size * LaneCount. After the last iteration it is at most Excess - Size.
static bool runsOutInLastIteration(const SCEV *Count, const Loop &L, ScalarEvolution &SE) {
  constexpr int64_t MaxMagnitude = 1 << 16; // keeps the padded counts from wrapping
  auto Recurrence = matchAffineAddRec(Count, L);
  const SCEV *Last;
  const APInt *Divisor;
  if (!Recurrence ||
      !match(SE.getBackedgeTakenCount(&L), m_scev_UDiv(m_SCEV(Last), m_scev_APInt(Divisor))) ||
      Last->getType() != Count->getType())
    return false;
  int64_t Decrement = -getConstantValue(Recurrence->second).value_or(0);
  int64_t LaneCount = Divisor->getZExtValue();
  if (Decrement <= 0 || Decrement > MaxMagnitude || LaneCount < 2 || Decrement % LaneCount)
    return false;
  int64_t Size = Decrement / LaneCount;
  std::optional<int64_t> Excess = getConstantValue(SE.getMinusSCEV(
      Recurrence->first, SE.getMulExpr(Last, SE.getConstant(Last->getType(), Size))));
  return Excess && *Excess <= Size && *Excess >= -MaxMagnitude;
}

static bool isHarmless(Instruction &I, const Loop &L, ScalarEvolution &SE) {
  if (std::optional<IRAccess> Access = matchAccess(I))
    return Access->Desc && Access->Desc->mode == Q7_MODE_POST_COUNT &&
           runsOutInLastIteration(SE.getSCEV(Access->Pointer[1]), L, SE);
  if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&I))
    return !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
           !q7_operation_infos[*Opcode].uses_float_state &&
           cast<CallInst>(I).hasFnAttr(Attribute::Speculatable);
  return isa<PHINode, BranchInst, ExtractValueInst, BitCastInst, NoAliasScopeDeclInst>(I) ||
         (!I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I) &&
          !I.getType()->isFPOrFPVectorTy() &&
          none_of(I.operands(), [](Value *V) { return V->getType()->isFPOrFPVectorTy(); }));
}

/// Returns the pointer or the store alignment that a variable-length access updates to V, or null.
static Value *getPreviousStreamState(Value *V) {
  if (matchStreamStep(V))
    return cast<GetElementPtrInst>(V)->getPointerOperand();
  auto *Result = dyn_cast<ExtractValueInst>(V);
  auto *Stream = Result ? dyn_cast<CallInst>(Result->getAggregateOperand()) : nullptr;
  std::optional<IRAccess> Access = Stream ? matchAccess(*Stream) : std::nullopt;
  return Access && Access->IsStore && isAlignmentRegister(V)
             ? find_if(Stream->args(), isAlignmentRegister)->get()
             : nullptr;
}

/// Whether I is the state of a stream at the end of an iteration.
static bool isFinalStreamState(Instruction &I, const Loop &L) {
  Value *First = &I;
  while (Value *Previous = getPreviousStreamState(First))
    First = Previous;
  auto *Phi = dyn_cast<PHINode>(First);
  return Phi && L.contains(Phi) && Phi->getIncomingValueForBlock(L.getHeader()) == &I;
}

bool Q7::allowsPaddingIterations(const Loop &L, ScalarEvolution &SE) {
  auto IsOutside = [&](User *U) { return !L.contains(cast<Instruction>(U)); };
  return L.getNumBlocks() == 1 && all_of(*L.getHeader(), [&](Instruction &I) {
           return isHarmless(I, L, SE) &&
                  (none_of(I.users(), IsOutside) || isFinalStreamState(I, L));
         });
}
