#include "llvm-target/Vectorize/Lowering/ValueWidener.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

Registers ValueWidener::permuteLanes(ArrayRef<Value *> Sources, unsigned Bits, unsigned Count,
                                     unsigned Copied, function_ref<int(int)> GetOrigin) {
  SmallVector<BytePattern> Patterns(Count);
  int Size = Bits / 8, Lane = 0;
  for (BytePattern &Pattern : Patterns)
    for (int ByteOffset = 0; ByteOffset < VectorBytes; ByteOffset += Size) {
      int From = GetOrigin(Lane++);
      for (int Byte = 0; Byte < Size; ++Byte)
        Pattern[ByteOffset + Byte] = From < 0 || Byte >= int(Copied / 8) ? -1 : From + Byte;
    }
  return VB.permuteBytes(Sources, Patterns);
}

WideValue ValueWidener::resizeLanes(const WideValue &From, unsigned Bits, bool Signed) {
  if (Bits <= From.Bits)
    return {Bits, permuteLanes(From.Parts, Bits, Plan.getPartCount(Bits), Bits,
                               [&](int Lane) { return From.getByteOffset(Lane); })};
  if (From.IsDeinterleaved)
    return resizeLanes(resizeLanes(From, From.Bits, Signed), Bits, Signed);
  WideValue Wide{Bits};
  int Ratio = Bits / From.Bits, Size = From.Bits / 8;
  for (Value *Part : From.Parts) {
    Value *Above =
        Signed ? VB.createOp(getOpcode(Family::SRAI, From.Bits), {Part, VB.getInt32(From.Bits - 1)})
               : VB.getSplat(Int(0), 8);
    append_range(Wide.Parts,
                 permuteLanes({Part, Above}, From.Bits, Ratio, From.Bits, [&](int Piece) {
                   return Piece / Ratio * Size + (Piece % Ratio ? VectorBytes : 0);
                 }));
  }
  return Wide;
}

/// The lane width in which to compute N if its low Bits bits are demanded.
static unsigned getWorkingBits(Expr *N, unsigned Bits) {
  unsigned RequiredBits = std::min(Bits, std::max(N->Values.getMinLaneBits(), N->MinSourceBits));
  switch (N->Kind) {
  case Op::Select:
    return N->In[1]->IsUniform && N->In[2]->IsUniform ? Bits
                                                      : std::max(RequiredBits, N->MinSourceBits);
  case Op::Mul:
    return N->In[0]->Kind == Op::Lane ? Bits : std::max(RequiredBits, N->MinSourceBits);
  case Op::Add:
  case Op::Sub:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Shl:
    // One narrowing of the result is cheaper than one of each operand.
    return std::max(RequiredBits, N->MinSourceBits);
  case Op::Lane:
    return Bits;
  case Op::AssumeRange:
  case Op::Wrap:
    return N->stripNoopCasts(Bits)->Kind == Op::Induction ? Bits : RequiredBits;
  default:
    return RequiredBits;
  }
}

WideValue ValueWidener::widen(Expr *N, unsigned Bits) {
  assert(isPowerOf2_32(Bits) && Bits >= 8 && "Bits must be a lane width");
  if (N->IsUniform)
    return {Bits, Registers(Plan.getPartCount(Bits), VB.getSplat(N, Bits))};
  if (InnerLoops.shouldHoist(N))
    InnerLoops.emitInPreheader([&] { widen(N, Bits); });
  if (auto Found = Values.find({N, Bits}); Found != Values.end())
    return Found->second;
  bool IsShared = N->Kind == Op::Load && !Model.Loads[N->Index].Step;
  unsigned Working = IsShared ? Bits : std::clamp(getWorkingBits(N, Bits), MinBits, 32U);
  if (Working == Bits && N->Uses > 1 && Values.contains({N, 2 * Bits}) &&
      N->Values.getMinLaneBits() > Bits)
    Working = 2 * Bits;
  WideValue Result = Working == Bits ? lowerExpr(N, Bits) : widen(N, Working);
  if (Result.Bits != Bits)
    Result = resizeLanes(Result, Bits, N->isSigned());
  return Values[{N, Bits}] = Result;
}

Registers ValueWidener::widenInOrder(Expr *N, unsigned Bits) {
  if (InnerLoops.shouldHoist(N))
    InnerLoops.emitInPreheader([&] { widenInOrder(N, Bits); });
  WideValue Result = widen(N, Bits);
  return (Result.IsDeinterleaved ? Values[{N, Bits}] = resizeLanes(Result, Bits, false) : Result)
      .Parts;
}

Registers ValueWidener::resizeMask(Registers Mask, unsigned From, unsigned To) {
  if (From == To)
    return Mask;
  Registers Result;
  for (size_t Part = 0; Part < Mask.size(); Part += From < To ? 1 : 2) {
    if (From < To)
      Result.append({VB.createOp(Q7_OP_IVP_EXTRACTBL, Mask[Part]),
                     VB.createOp(Q7_OP_IVP_EXTRACTBH, Mask[Part])});
    else
      Result.push_back(VB.createOp(Q7_OP_IVP_JOINB, {Mask[Part + 1], Mask[Part]}));
  }
  return resizeMask(Result, From < To ? 2 * From : From / 2, To);
}

Registers ValueWidener::widenMask(Expr *N, unsigned Bits) {
  if (InnerLoops.shouldHoist(N))
    InnerLoops.emitInPreheader([&] { widenMask(N, Bits); });
  if (auto Found = Values.find({N, Bits}); Found != Values.end())
    return Found->second.Parts;
  unsigned Working = N->MinSourceBits ? std::clamp(N->MinSourceBits, MinBits, 32U) : Bits;
  if (N->Kind == Op::Float)
    Working = cast<FCmpInst>(N->Source)->getOperand(0)->getType()->getScalarSizeInBits();
  else if (!N->IsUniform && N->In[0] && !N->In[0]->IsMask)
    Working = std::clamp(std::max(N->In[0]->MinSourceBits, N->In[1]->MinSourceBits), Working, 32U);
  Registers Result =
      Working == Bits ? Alu.lowerMask(N, Bits) : resizeMask(widenMask(N, Working), Working, Bits);
  Values[{N, Bits}] = {Bits, Result};
  return Result;
}

WideValue ValueWidener::lowerExpr(Expr *N, unsigned Bits) {
  switch (N->Kind) {
  case Op::Load:
    return Streams.lowerLoad(N, Bits);
  case Op::BlockLoad:
    return BlockAccesses.lowerLoad(N);
  case Op::Phi:
    return PhiValues.contains(N)
               ? PhiValues[N]
               : Context.reportFailure(
                     "a loop-carried dependence is not a reduction or an induction", Bits);
  case Op::Inner:
    return InnerLoops.lowerLiveOut(N);
  case Op::Gather:
    return Gathers.lowerGather(N, Bits);
  default:
    return Alu.lowerOperation(N, Bits);
  }
}

void ValueWidener::runWithoutSaturatedValues(function_ref<void()> Emit) {
  auto Saturated = to_vector<2>(make_filter_range(
      Values, [](auto &Entry) { return Entry.first.first->Kind == Op::Saturated; }));
  for (auto &Entry : Saturated)
    Values.erase(Entry.first);
  Emit();
  Values.insert(Saturated.begin(), Saturated.end());
}
