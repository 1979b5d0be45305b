// ScalarEvolution does not look through inttoptr, so it finds no induction in an address that a
// loop advances as an integer. This rewrites such addresses as offsets from one pointer.
//
//   for (i) { use(p); p = (T *)((uintptr_t)p + n); }   =>   for (i) { use(p); p = (char *)p + n; }
//
// The integer may reach another object, so that pointer is itself the result of an inttoptr, which
// alias analysis does not attribute to the first object.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Transforms/Canonicalize/Canonicalize.h"
#include "llvm-target/Transforms/Utils/LoopVersionBuilder.h"

using namespace llvm;
using namespace llvm::Q7;

/// Returns a pointer to Address that has no known underlying object. The bias keeps InstCombine
/// from folding the inttoptr with a ptrtoint.
static Value *createUnknownPointer(IRBuilderBase &B, Value *Address) {
  constexpr int Bias = 64;
  Value *Biased = B.CreateAdd(B.CreateBitOrPointerCast(Address, B.getInt32Ty()), B.getInt32(Bias));
  return B.CreatePtrAdd(B.CreateIntToPtr(Biased, B.getPtrTy()), B.getInt32(uint32_t(-Bias)));
}

static SmallVector<IntToPtrInst *> collectCasts(const Loop &L) {
  SmallVector<IntToPtrInst *> Casts;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (auto *Cast = dyn_cast<IntToPtrInst>(&I); Cast && Cast->getSrcTy()->isIntegerTy(32))
        Casts.push_back(Cast);
  return Casts;
}

static void replaceCast(IntToPtrInst &Cast, Value *Base, Value *Offset, ScalarEvolution &SE) {
  SE.forgetValue(&Cast);
  Cast.replaceAllUsesWith(IRBuilder<>(&Cast).CreatePtrAdd(Base, Offset));
  Cast.eraseFromParent();
}

/// Rewrites the casts whose operand is the pointer Phi plus an invariant.
static bool rewriteOffsetsFromPhi(PHINode &Phi, Loop &L, ScalarEvolution &SE) {
  LoopVersionBuilder B(L, SE);
  bool Changed = false;
  for (IntToPtrInst *Cast : collectCasts(L)) {
    const SCEV *Offset = SE.getMinusSCEV(SE.getSCEV(Cast->getOperand(0)),
                                         SE.getPtrToIntExpr(SE.getSCEV(&Phi), B.getInt32Ty()));
    if (!SE.isLoopInvariant(Offset, &L) || !B.canExpand(Offset))
      continue;
    replaceCast(*Cast, &Phi, B.expandSCEV(Offset), SE);
    Changed = true;
  }
  if (Changed) {
    BasicBlock *Preheader = L.getLoopPreheader();
    Phi.setIncomingValueForBlock(Preheader,
                                 createUnknownPointer(B, Phi.getIncomingValueForBlock(Preheader)));
    SE.forgetValue(&Phi);
  }
  return Changed;
}

/// Rewrites the casts whose operand is an induction. Those at a constant distance from each other
/// share a new pointer induction.
static bool rewriteIntegerInductions(Loop &L, ScalarEvolution &SE) {
  LoopVersionBuilder B(L, SE);
  SmallVector<std::pair<const SCEV *, PHINode *>> Inductions;
  for (IntToPtrInst *Cast : collectCasts(L)) {
    const SCEV *Address = SE.getSCEV(Cast->getOperand(0));
    auto AddRec = matchAffineAddRec(Address, L);
    if (!AddRec || !B.canExpand(AddRec->first) || !B.canExpand(AddRec->second))
      continue;
    auto *Found = find_if(Inductions, [&](auto &Induction) {
      return getConstantDistance(SE, Induction.first, Address).has_value();
    });
    if (Found == Inductions.end()) {
      PHINode *Phi = PHINode::Create(B.getPtrTy(), 2, "", L.getHeader()->begin());
      Phi->addIncoming(createUnknownPointer(B, B.expandSCEV(AddRec->first)), L.getLoopPreheader());
      Phi->addIncoming(IRBuilder<>(L.getLoopLatch()->getTerminator())
                           .CreatePtrAdd(Phi, B.expandSCEV(AddRec->second)),
                       L.getLoopLatch());
      Found = &Inductions.emplace_back(Address, Phi);
    }
    replaceCast(*Cast, Found->second,
                B.getInt32(uint32_t(getConstantDistance(SE, Found->first, Address).value_or(0))),
                SE);
  }
  return !Inductions.empty();
}

bool Q7::rewriteIntegerAddresses(Loop &L, ScalarEvolution &SE) {
  if (collectCasts(L).empty())
    return false;
  bool Changed = false;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Phi.getType()->isPointerTy() && isa<SCEVUnknown>(SE.getSCEV(&Phi)))
      Changed |= rewriteOffsetsFromPhi(Phi, L, SE);
  return rewriteIntegerInductions(L, SE) || Changed;
}
