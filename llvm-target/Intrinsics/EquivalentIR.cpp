// Emits generic IR for the instructions that it can express, so that LLVM can optimize them.

#include "lib/isa/shuffle_masks.h"
#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

static CmpInst::Predicate getPredicateByName(StringRef Name, bool IsFloat) {
  return *find_if(IsFloat ? CmpInst::FCmpPredicates() : CmpInst::ICmpPredicates(),
                  [&](CmpInst::Predicate Each) { return CmpInst::getPredicateName(Each) == Name; });
}

static Value *emitOperation(IRBuilderBase &Builder, StringRef Operation, ArrayRef<Value *> Inputs,
                            Type *Result) {
  auto CreateSplat = [&](Value *V) {
    return V->getType()->isVectorTy()
               ? V
               : Builder.CreateVectorSplat(cast<VectorType>(Result)->getElementCount(),
                                           Builder.CreateTrunc(V, Result->getScalarType()));
  };
  Value *A = Inputs[0], *B = Inputs.size() > 1 ? Inputs[1] : nullptr;
  auto [Name, Predicate] = Operation.split(' ');
  if (!Predicate.empty())
    return Builder.CreateCmp(getPredicateByName(Predicate, Name == "fcmp"), A, B);
  if (Name == "splat")
    return CreateSplat(A);
  if (Name == "fneg")
    return Builder.CreateFNeg(A);
  if (Name == "rotr")
    return Builder.CreateIntrinsic(Intrinsic::fshr, Result, {A, A, CreateSplat(B)});
  if (Name.starts_with("llvm.")) {
    Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
    if (ID == Intrinsic::abs || ID == Intrinsic::ctlz)
      return Builder.CreateBinaryIntrinsic(ID, A, Builder.getFalse());
    return Builder.CreateIntrinsic(ID, Result, Inputs);
  }

  // Logic also applies to the bits of floats.
  Type *Bits = VectorType::getInteger(cast<VectorType>(Result));
  A = Builder.CreateBitCast(A, Bits);
  if (!B)
    return Builder.CreateBitCast(Name == "neg" ? Builder.CreateNeg(A) : Builder.CreateNot(A),
                                 Result);
  B = Builder.CreateBitCast(CreateSplat(B), Bits);
  for (unsigned Opcode = Instruction::BinaryOpsBegin; Opcode < Instruction::BinaryOpsEnd; Opcode++)
    if (Name == Instruction::getOpcodeName(Opcode))
      return Builder.CreateBitCast(Builder.CreateBinOp(Instruction::BinaryOps(Opcode), A, B),
                                   Result);
  report_fatal_error("unknown equivalent IR operation in an instruction descriptor: " + Operation);
}

Value *Q7::createEquivalentIR(IRBuilderBase &Builder, q7_opcode Opcode, ArrayRef<Value *> Inputs,
                              Type *Result) {
  const q7_operation_info &Info = q7_operation_infos[Opcode];
  // InstCombine's canonical forms of these need more instructions: it distributes inversions over
  // masks, reassociates selects, and turns shifts and adds into multiplies, which only 16-bit lanes
  // can do without an accumulator.
  bool KeepsIntrinsic = Info.is_predicated || Inputs.back()->getType()->isIntOrIntVectorTy(1) ||
                        (StringRef(Info.generic) == "shl" && Result->getScalarSizeInBits() != 16);
  if (!*Info.generic || KeepsIntrinsic)
    return nullptr;
  return emitOperation(Builder, Info.generic, Inputs, Result);
}

/// Takes bytes from high:low, in the lanes of those vectors where the map allows.
static Value *shuffleBytes(IRBuilderBase &Builder, Value *High, Value *Low, ArrayRef<int> Bytes) {
  Type *Result = Low->getType();
  SmallVector<int> Lanes;
  unsigned Size = Result->getScalarSizeInBits() / 8;
  while (!widenShuffleMaskElts(Size, Bytes, Lanes))
    Size /= 2;
  Type *ShuffleType = FixedVectorType::get(Builder.getIntNTy(8 * Size), Lanes.size());
  return Builder.CreateBitCast(Builder.CreateShuffleVector(Builder.CreateBitCast(Low, ShuffleType),
                                                           Builder.CreateBitCast(High, ShuffleType),
                                                           Lanes),
                               Result);
}

SmallVector<Value *, 2> Q7::createPatternShuffles(IRBuilderBase &Builder, q7_opcode Opcode,
                                                  ArrayRef<Value *> Inputs) {
  q7_byte_maps Maps;
  if (!q7_get_pattern_family(Opcode) ||
      !q7_get_pattern_bytes(Opcode, cast<ConstantInt>(Inputs.back())->getSExtValue(), &Maps))
    return {};
  Inputs = Inputs.drop_back();
  Value *Low = Inputs.back(), *High = Inputs.take_back(2).front();
  SmallVector<int, 64> First(ArrayRef(Maps.result[0]));
  if (Opcode == Q7_OP_IVP_SEL2NX8I || Opcode == Q7_OP_IVP_SHFL2NX8I)
    return {shuffleBytes(Builder, High, Low, First)};

  SmallVector<int, 64> Second(ArrayRef(Maps.result[1])), FirstHalves, SecondHalves;
  if (Opcode == Q7_OP_IVP_DSEL2NX8I && widenShuffleMaskElts(2, First, FirstHalves) &&
      widenShuffleMaskElts(2, Second, SecondHalves)) {
    // One instruction makes both results.
    SmallVector<uint8_t, 64> Control;
    for (auto [ForFirst, ForSecond] : zip(FirstHalves, SecondHalves))
      Control.append({uint8_t(ForSecond), uint8_t(ForFirst)});
    Value *Both =
        createIntrinsic(Builder, Q7_OP_IVP_DSELNX16,
                        {High, Low, ConstantDataVector::get(Builder.getContext(), Control)},
                        {Low->getType(), Low->getType()});
    return {Builder.CreateExtractValue(Both, 0), Builder.CreateExtractValue(Both, 1)};
  }

  SmallVector<int, 64> Merged;
  for (auto [Byte, Source] : enumerate(First)) {
    Merged.push_back(Source == Q7_KEEP_BYTE ? 64 + Byte : Byte);
    Source %= Q7_KEEP_BYTE;
  }
  Value *Result = shuffleBytes(Builder, High, Low, First);
  if (Opcode == Q7_OP_IVP_DSEL2NX8I_H)
    Result = shuffleBytes(Builder, Inputs.front(), Result, Merged);
  return {Result, shuffleBytes(Builder, High, Low, Second)};
}
