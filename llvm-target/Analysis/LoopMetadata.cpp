// Creates and updates loop IDs.

#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

static void appendFlags(LLVMContext &Context, SmallVectorImpl<MDNode *> &Properties,
                        ArrayRef<StringRef> Names) {
  for (StringRef Name : Names)
    Properties.push_back(MDNode::get(Context, MDString::get(Context, Name)));
}

MDNode *Q7::updateLoopID(LLVMContext &Context, MDNode *ID, ArrayRef<StringRef> Added,
                         ArrayRef<StringRef> Removed) {
  SmallVector<MDNode *> Properties;
  appendFlags(Context, Properties, Added);
  return makePostTransformationMetadata(Context, ID, Removed, Properties);
}

static constexpr StringLiteral VersionPrefix = "llvm.loop.q7.version.";

void Q7::setLoopVersion(Instruction &Backedge, StringRef Name) {
  Backedge.setMetadata(LLVMContext::MD_loop,
                       updateLoopID(Backedge.getContext(),
                                    Backedge.getMetadata(LLVMContext::MD_loop),
                                    {(VersionPrefix + Name).str()}, {VersionPrefix}));
}

void Q7::setLoopVersion(const Loop &Nest, StringRef Name) {
  for (const Loop *L : Nest.getLoopsInPreorder())
    if (BasicBlock *Latch = L->getLoopLatch(); Latch && L->isInnermost())
      setLoopVersion(*Latch->getTerminator(), Name);
}

StringRef Q7::getLoopVersion(const BasicBlock &Block) {
  if (const MDNode *ID = Block.getTerminator()->getMetadata(LLVMContext::MD_loop))
    for (const MDOperand &Operand : drop_begin(ID->operands()))
      if (auto *Flag = dyn_cast<MDTuple>(Operand); Flag && Flag->getNumOperands() == 1)
        if (auto *Text = dyn_cast<MDString>(Flag->getOperand(0)))
          if (StringRef Name = Text->getString(); Name.consume_front(VersionPrefix))
            return Name;
  return "";
}

MDNode *Q7::createVectorizedLoopID(LLVMContext &Context, ArrayRef<StringRef> Flags) {
  SmallVector<MDNode *> Properties{MDNode::get(
      Context, {MDString::get(Context, "llvm.loop.isvectorized"),
                ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Context), 1))})};
  appendFlags(Context, Properties, {"llvm.loop.unroll.disable"});
  appendFlags(Context, Properties, Flags);
  return makePostTransformationMetadata(Context, nullptr, {}, Properties);
}
