// Expands memcpy calls into loops over the widest element, up to 32 bits, that they allow.

#include "llvm-target/Vectorize/CopyLoops.h"
#include "llvm-target/Vectorize/VectorizePass.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

static void expandCopy(MemCpyInst &Copy) {
  unsigned LengthZeros =
      computeKnownBits(Copy.getLength(), Copy.getDataLayout()).countMinTrailingZeros();
  Align Element = std::min({Align(1ULL << std::min(LengthZeros, 2U)),
                            Copy.getDestAlign().valueOrOne(), Copy.getSourceAlign().valueOrOne()});
  IRBuilder<> B(&Copy);
  Value *Count = B.CreateLShr(B.CreateZExtOrTrunc(Copy.getLength(), B.getInt32Ty()), Log2(Element));
  Instruction *IfNotEmpty = SplitBlockAndInsertIfThen(B.CreateIsNotNull(Count), &Copy, false);
  auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(Count, IfNotEmpty->getIterator());
  Body->getParent()->getTerminator()->setDebugLoc(Copy.getDebugLoc());
  B.SetInsertPoint(Body);
  B.SetCurrentDebugLocation(Copy.getDebugLoc());
  Type *ElementTy = B.getIntNTy(8 * Element.value());
  LoadInst *Load = B.CreateAlignedLoad(
      ElementTy, B.CreateInBoundsGEP(ElementTy, Copy.getRawSource(), Index), Element);
  StoreInst *Store =
      B.CreateAlignedStore(Load, B.CreateInBoundsGEP(ElementTy, Copy.getRawDest(), Index), Element);
  // The type-based tag of a memcpy need not fit these accesses, so only its scopes carry over.
  for (Instruction *Access : std::initializer_list<Instruction *>{Load, Store})
    Access->copyMetadata(Copy, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  Copy.eraseFromParent();
}

bool Q7::vectorize::expandNestedCopies(Function &F, const LoopInfo &Loops) {
  SmallVector<MemCpyInst *> Copies;
  for (Instruction &I : instructions(F))
    if (auto *Copy = dyn_cast<MemCpyInst>(&I);
        Copy && !Copy->isVolatile() && !isa<Constant>(Copy->getLength()))
      if (const Loop *L = Loops.getLoopFor(I.getParent()); L && mayVectorize(*L))
        Copies.push_back(Copy);
  for (MemCpyInst *Copy : Copies)
    expandCopy(*Copy);
  return !Copies.empty();
}
