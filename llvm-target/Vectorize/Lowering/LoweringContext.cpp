#include "llvm-target/Vectorize/Lowering/LoweringContext.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

int WideValue::getByteOffset(int Iteration) const {
  int Size = Bits / 8, PerPair = 2 * VectorBytes / Size, Within = Iteration % PerPair;
  return IsDeinterleaved ? (Iteration - Within + Within / 2) * Size + Within % 2 * VectorBytes
                         : Iteration * Size;
}

LoweringContext::LoweringContext(LoopModel &Model, const VectorizationPlan &Plan,
                                 VectorIRBuilder &VB, Value *Count)
    : Model(Model), Plan(Plan), VB(VB), Count(Count), MinBits(std::max(8U, VectorBits / Plan.VF)) {
  assert(isPowerOf2_32(Plan.VF) && "VF must be a power of two");
}

void LoweringContext::beginIteration(bool MayBePartial, Value *TailCount) {
  IsPartial = MayBePartial;
  Remaining = TailCount;
  Header = VB.BodyBuilder.GetInsertBlock();
  CurrentCounts.clear();
}

WideValue LoweringContext::reportFailure(StringRef Reason, unsigned Bits) {
  if (Failure.empty())
    Failure = Reason;
  return {Bits, Registers(Plan.getPartCount(Bits), VB.getSplat(Int(0), 8))};
}

Value *LoweringContext::readCarried(LoopCarriedValue &Handle,
                                    function_ref<Value *()> CreateInitial) {
  if (Handle)
    return Handle->Phi && !Remaining ? Handle->Phi : Handle->Current;
  Value *Initial = CreateInitial();
  Handle = LoopCarriedValue(CarriedStates.emplace_back(CarriedState{Initial, Initial}));
  if (!Remaining) {
    Handle->Current = Handle->Phi = PHINode::Create(Initial->getType(), 2);
    Handle->Phi->insertInto(Header, Header->begin());
  } else if (HasLoop) {
    reportFailure("the peeled tail needs a loop-carried value that the loop body does not define",
                  MinBits);
  }
  return Handle->Current;
}

void LoweringContext::updateCarried(LoopCarriedValue Handle, Value *Next) {
  Handle->Current = VB.BodyBuilder.CreateBitCast(Next, Handle->Initial->getType());
}

Value *LoweringContext::getRemainingCount(int Scale, int Offset, int Repeat) {
  CountKey Key{Scale, Offset, Repeat};
  Value *&Result = CurrentCounts[Key];
  if (Result)
    return Result;
  if (Remaining)
    return Result = scaleCount(Remaining, Scale, Offset, Repeat);
  LoopCarriedValue &Counter = Counters[Key];
  Result = readCarried(Counter, [&] { return scaleCount(Count, Scale, Offset, Repeat); });
  updateCarried(Counter,
                VB.BodyBuilder.CreateAdd(Result, VB.getInt32(-int64_t(Scale) * Plan.VF / Repeat)));
  return Result;
}

Value *LoweringContext::scaleCount(Value *Iterations, int Scale, int Offset, int Repeat) {
  IRBuilder<> &B = VB.PreheaderBuilder;
  if (Repeat > 1)
    Iterations = B.CreateLShr(B.CreateAdd(Iterations, VB.getInt32(Repeat - 1)), Log2_32(Repeat));
  return B.CreateAdd(B.CreateMul(Iterations, VB.getInt32(Scale)), VB.getInt32(Offset));
}
