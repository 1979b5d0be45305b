#include "llvm-target/Vectorize/Lowering/AluLowering.h"
#include "llvm-target/Analysis/FloatEnvironment.h"
#include "llvm-target/Vectorize/Lowering/ShiftAmounts.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr StringLiteral TooWideMessage = "an operation needs lanes wider than 32 bits";

WideValue AluLowering::emitLanewise(q7_opcode Opcode, ArrayRef<Expr *> Operands, unsigned Bits) {
  WideValue Result{Bits, {}, true};
  for (Expr *Operand : Operands)
    Result.IsDeinterleaved &= Operand->IsUniform || Widener.widen(Operand, Bits).IsDeinterleaved;
  Result.IsDeinterleaved &= any_of(Operands, [](Expr *Operand) { return !Operand->IsUniform; });
  SmallVector<Registers, 2> Arguments(Plan.getPartCount(Bits));
  for (Expr *Operand : Operands)
    for (auto [List, Part] :
         zip(Arguments, Result.IsDeinterleaved ? Widener.widen(Operand, Bits).Parts
                                               : Widener.widenInOrder(Operand, Bits)))
      List.push_back(Part);
  for (Registers &List : Arguments)
    Result.Parts.push_back(VB.createOp(Opcode, List));
  return Result;
}

WideValue AluLowering::emitWithImmediate(Family Operation, WideValue Operand, unsigned Immediate) {
  for (Value *&Part : Operand.Parts)
    Part = VB.createOp(getOpcode(Operation, Operand.Bits), {Part, VB.getInt32(Immediate)});
  return Operand;
}

WideValue AluLowering::extendInRegister(WideValue Operand, unsigned FromBits, bool Signed) {
  if (FromBits >= Operand.Bits)
    return Operand;
  unsigned UnusedBits = Operand.Bits - FromBits;
  if (Signed)
    return emitWithImmediate(Family::SRAI, emitWithImmediate(Family::SLLI, Operand, UnusedBits),
                             UnusedBits);
  for (Value *&Part : Operand.Parts)
    Part = VB.createOp(Q7_OP_IVP_AND2NX8,
                       {Part, VB.getSplat(getPowerOfTwo(FromBits) - 1, Operand.Bits)});
  return Operand;
}

WideValue AluLowering::lowerAddSubMul(Expr *N, unsigned Bits) {
  auto [A, B, Unused] = N->In;
  if (N->Kind == Op::Mul && A->Kind == Op::Lane && B->isConstant()) {
    WideValue Steps{Bits};
    for (unsigned First = 0; First < Plan.VF; First += VectorBits / Bits)
      Steps.Parts.push_back(VB.getConstantVector(
          Bits, [&](int Lane) { return (First + Lane) * N->In[1]->getConstantInt(); }));
    return Steps;
  }
  if (std::optional<PackPlan> Candidate = Packs.planPack(N, Bits))
    return Packs.emitPack(*Candidate);
  if (N->Kind == Op::Sub && A->equalsConstant(0))
    return emitLanewise(getOpcode(Family::NEG, Bits), B, Bits);
  if (N->Kind != Op::Mul)
    return emitLanewise(getOpcode(N->Kind == Op::Add ? Family::ADD : Family::SUB, Bits), {A, B},
                        Bits);

  if (B->isConstant() && isPowerOfTwo(-B->getConstantInt()))
    return emitLanewise(getOpcode(Family::NEG, Bits),
                        DAG.createMul(A, DAG.getConstant(-B->getConstantInt())), Bits);
  if (B->equalsConstant(2))
    return emitLanewise(getOpcode(Family::ADD, Bits), {A, A}, Bits);
  if (B->isConstant() && isPowerOfTwo(B->getConstantInt()))
    return B->getConstantInt() >= getPowerOfTwo(Bits)
               ? Widener.widen(DAG.getConstant(0), Bits)
               : emitWithImmediate(Family::SLLI, Widener.widen(A, Bits),
                                   getBitLength(B->getConstantInt()) - 1);
  if (Bits <= 16)
    return emitLanewise(Q7_OP_IVP_MULNX16PACKL, {A, B}, 16);
  WideValue Products = emitLanewise(Q7_OP_IVP_MULN_2X32, {A, B}, 32);
  return {32, Packs.readAccumulators(Products.Parts, 32, 32), Products.IsDeinterleaved};
}

WideValue AluLowering::lowerShiftRight(Expr *N, unsigned Bits) {
  auto [A, Amount, Unused] = N->stripNoopCasts()->In;
  if (Amount->equalsConstant(1) && Bits <= 16) {
    SumOfProducts Sum = Macs.matchSum(A, Bits, AllBits);
    if (Sum.Terms.size() == 2 && Sum.WideTerms.empty() && Sum.Uniforms.empty() &&
        (Sum.Constant == 0 || Sum.Constant == 1) &&
        all_of(Sum.Terms, [](const Term &T) { return T.B->equalsConstant(1) && !T.IsNegated; }))
      if (ValueRange Both = Sum.Terms[0].A->Values | Sum.Terms[1].A->Values; Both.fitsInBits(Bits))
        return emitLanewise(
            getOpcode(Sum.Constant ? Family::AVGR : Family::AVG, Bits, Both.Low < 0),
            {Sum.Terms[0].A, Sum.Terms[1].A}, Bits);
  }
  if (std::optional<PackPlan> Candidate = Packs.planPack(N, Bits))
    return Packs.emitPack(*Candidate);

  // The width of the operand, or of the bits that affect the result.
  unsigned Wide =
      std::min<Int>(A->Values.getMinLaneBits(), PowerOf2Ceil(Amount->Values.High + Bits));
  Wide = std::max({Wide, Bits, std::min(A->MinSourceBits, 32U), Amount->isConstant() ? 8U : 16U});
  if (Expr *Split = Wide > 32 ? splitRoundingShift(DAG, A, Amount) : nullptr)
    return Widener.widen(Split, Bits);
  if (Wide > 32 && Amount->Values.Low > 32 && Amount->Values.High < 64)
    return Widener.widen(DAG.createShr(DAG.createShr(A, DAG.getConstant(32)),
                                       DAG.createSub(Amount, DAG.getConstant(32))),
                         Bits);
  if (Wide > 32)
    return Context.reportFailure(TooWideMessage, Bits);
  if (Amount->isConstant())
    return emitWithImmediate(A->isSigned() ? Family::SRAI : Family::SRLI, Widener.widen(A, Wide),
                             std::min<Int>(Amount->getConstantInt(), Wide - 1));
  return emitLanewise(getOpcode(A->isSigned() ? Family::SRA : Family::SRL, Wide),
                      {A, limitShiftAmount(DAG, Amount, Wide)}, Wide);
}

WideValue AluLowering::lowerAbs(Expr *N, unsigned Bits) {
  Expr *Operand = N->In[0], *Difference = Operand->stripNoopCasts();
  auto [A, B, Unused] = Difference->In;
  if (Difference->Kind == Op::Add && B->isConstant())
    B = DAG.getConstant(-B->getConstantInt());
  else if (Difference->Kind != Op::Sub)
    B = nullptr;
  unsigned Wide = std::max(Operand->Values.getMinLaneBits(), Bits);
  if (B) {
    ValueRange Both = A->Values | B->Values;
    unsigned Narrow = std::max(Both.getMinLaneBits(), Bits);
    if (Narrow <= 16 && (Narrow < Wide || (Narrow == Wide && !Packs.planPack(Operand, Wide))))
      return emitLanewise(getOpcode(Family::ABSSUB, Narrow, Both.Low < 0), {A, B}, Narrow);
    if (Narrow == 32 && Wide > 32)
      return emitLanewise(Q7_OP_IVP_SUBN_2X32,
                          {DAG.createMinMax(Op::Max, A, B), DAG.createMinMax(Op::Min, A, B)}, 32);
  }
  return Wide > 32 ? Context.reportFailure(TooWideMessage, Bits)
                   : emitLanewise(getOpcode(Family::ABS, Wide), Operand, Wide);
}

WideValue AluLowering::lowerBitCount(Expr *N) {
  Expr *A = N->In[0];
  unsigned Bits =
      std::max({A->Values.getMinLaneBits(), MinBits, N->Kind == Op::Popcount ? 8U : 16U});
  if (Bits > 32)
    return Context.reportFailure(TooWideMessage, 32);
  WideValue Counts =
      emitLanewise(N->Kind == Op::Popcount ? Q7_OP_IVP_POPC2NX8
                                           : getOpcode(Family::NSA, Bits, /*IsSigned=*/false),
                   A, Bits);
  if (N->Kind == Op::LeadingZeros) {
    for (Value *&Part : Counts.Parts)
      if (N->Index != Bits)
        Part = VB.createOp(getOpcode(Family::ADD, Bits),
                           {Part, VB.getSplat(Int(N->Index) - Bits, Bits)});
    return Counts;
  }
  for (unsigned Half = A->Values.getMinLaneBits() / 2; Half >= 8; Half /= 2)
    for (Value *&Part : Counts.Parts)
      Part = VB.createOp(Q7_OP_IVP_ADD2NX8, {Part, VB.createOp(getOpcode(Family::SRLI, Bits),
                                                               {Part, VB.getInt32(Half)})});
  return A->Values.getMinLaneBits() > 8 ? extendInRegister(Counts, 8, false) : Counts;
}

WideValue AluLowering::lowerRotate(Expr *N, unsigned Bits) {
  auto [A, Amount, Unused] = N->In;
  unsigned Width = N->Index;
  if (Width < Bits || Width > 32 || !isPowerOfTwo(Width) || (Width == 8 && !Amount->isConstant()))
    return extendInRegister(Widener.widen(DAG.createFunnelShift(A, A, Amount, Width), Bits), Width,
                            false);
  if (Amount->isConstant())
    return emitWithImmediate(Family::ROTRI, Widener.widen(A, Width),
                             Amount->getConstantInt() % Width);
  return emitLanewise(getOpcode(Family::ROTR, Width), {A, Amount}, Width);
}

WideValue AluLowering::lowerInduction(Expr *N, unsigned Bits) {
  auto [Start, Step, Unused] = N->In;
  Registers First =
      Widener.widenInOrder(DAG.createAdd(DAG.createMul(DAG.getLaneIndex(), Step), Start), Bits);
  Value *Advance = VB.getSplat(DAG.createMul(Step, DAG.getConstant(Plan.VF)), Bits);
  WideValue Result{Bits};
  for (auto [Part, Initial] : enumerate(First)) {
    LoopCarriedValue &Carried = Recurrences[{N, Bits, Part}];
    Result.Parts.push_back(
        Context.readCarried(Carried, [&, Initial = Initial] { return Initial; }));
    Context.updateCarried(
        Carried, VB.createOp(getOpcode(Family::ADD, Bits), {Result.Parts.back(), Advance}));
  }
  return Result;
}

WideValue AluLowering::lowerFirstOrderRecurrence(Expr *N, unsigned Bits) {
  LoopCarriedValue &Carried = Recurrences[{N, Bits, 0}];
  Registers Sources = Widener.widenInOrder(N->In[0], Bits);
  Sources.insert(Sources.begin(),
                 Context.readCarried(Carried, [&] { return VB.getSplat(N->In[1], Bits); }));
  Context.updateCarried(Carried, Sources.back());
  return {Bits, Widener.permuteLanes(Sources, Bits, Plan.getPartCount(Bits), Bits, [&](int Lane) {
            return VectorBytes + (Lane - 1) * int(Bits / 8);
          })};
}

/// Whether inactive lanes must compute on 1.0, which raises no exception flag. Unless the flags
/// are exact, this applies only to operations that raise Invalid on finite operands.
static bool needsInactiveLaneMasking(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (I.getFunction()->hasFnAttribute(FloatAttribute::ExactFlags))
    return dependsOnFloatEnvironment(I);
  if (isa<FPMathOperator>(I) && I.hasAllowReassoc())
    return false;
  return isa<FPToSIInst, FPToUIInst>(I) || I.getOpcode() == Instruction::FDiv ||
         (Call && (Call->getIntrinsicID() == Intrinsic::sqrt || I.getType()->isIntegerTy()));
}

static q7_opcode getTruncateOpcode(unsigned Bits, bool IsSigned) {
  if (Bits == 32)
    return IsSigned ? Q7_OP_IVP_TRUNCN_2XF32 : Q7_OP_IVP_UTRUNCN_2XF32;
  return IsSigned ? Q7_OP_IVP_TRUNC16NXF16 : Q7_OP_IVP_UTRUNC16NXF16;
}

static Int getBitsOfOne(Type *Ty) {
  return Ty->isIntegerTy() ? 1
                           : APFloat::getOne(Ty->getFltSemantics()).bitcastToAPInt().getZExtValue();
}

WideValue AluLowering::lowerFPCast(Expr *N) {
  bool Widens = isa<FPExtInst>(N->Source);
  // The conversions keep a half-precision value in the low bits of a 32-bit lane.
  WideValue Result{32};
  bool MasksInactiveLanes =
      Context.IsPartial && needsInactiveLaneMasking(*cast<Instruction>(N->Source));
  for (Value *Part :
       Widener.widenInOrder(MasksInactiveLanes ? maskInactiveLanes(N->In[0], 0) : N->In[0], 32))
    Result.Parts.push_back(
        VB.createOp(Widens ? Q7_OP_IVP_CVTF32NXF16_0 : Q7_OP_IVP_CVTF16N_2XF32_0, Part));
  return Result;
}

WideValue AluLowering::lowerFloatingPoint(Expr *N) {
  auto *I = cast<Instruction>(N->Source);
  IRBuilder<> &B = VB.BodyBuilder;
  Type *From = I->getOperand(0)->getType(), *To = I->getType();
  Type *FloatingPoint = From->isFloatingPointTy() ? From : To;
  unsigned Bits = FloatingPoint->getScalarSizeInBits();
  if (isa<FPExtInst, FPTruncInst>(I))
    return lowerFPCast(N);
  if (!N->Values.fitsInBits(Bits) || !N->In[0]->Values.fitsInBits(Bits))
    return Context.reportFailure("conversion between half precision and 32-bit integers", Bits);

  auto *FloatVectorType = FixedVectorType::get(FloatingPoint, VectorBits / Bits);
  bool MasksInactiveLanes = Context.IsPartial && needsInactiveLaneMasking(*I);
  SmallVector<Registers, 4> Arguments(Plan.getPartCount(Bits));
  for (Expr *Operand : N->In) {
    if (!Operand)
      break;
    if (MasksInactiveLanes)
      Operand = maskInactiveLanes(Operand, getBitsOfOne(From));
    for (auto [List, Part] : zip(Arguments, Widener.widenInOrder(Operand, Bits))) {
      Value *Integers =
          From->isIntegerTy() ? B.CreateBitCast(Part, VB.getVectorType(Bits)) : nullptr;
      List.push_back(!Integers ? B.CreateBitCast(Part, FloatVectorType)
                     : Operand->Values.fitsInBits(Bits, true)
                         ? B.CreateSIToFP(Integers, FloatVectorType)
                         : B.CreateUIToFP(Integers, FloatVectorType));
    }
  }
  WideValue Result{Bits};
  for (Registers &List : Arguments) {
    Value *Part = List[0];
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (auto *Compare = dyn_cast<FCmpInst>(I))
      Part = B.CreateFCmpFMF(Compare->getPredicate(), List[0], List[1], I);
    else if (Call && To->isIntegerTy())
      Part = B.CreateUnaryIntrinsic(
          Call->getIntrinsicID() == Intrinsic::lrint ? Intrinsic::rint : Intrinsic::round, Part);
    else if (Call)
      Part = B.CreateIntrinsic(Call->getIntrinsicID(), {FloatVectorType}, List, I);
    else if (I->isUnaryOp())
      Part = B.CreateFNegFMF(Part, I);
    else if (I->isBinaryOp())
      Part = B.CreateBinOpFMF(cast<BinaryOperator>(I)->getOpcode(), List[0], List[1], I);
    if (To->isIntegerTy() && !N->IsMask)
      Part = VB.createOp(getTruncateOpcode(Bits, N->Values.fitsInBits(Bits, true)),
                         {Part, VB.getInt32(0)});
    Result.Parts.push_back(Part);
  }
  return Result;
}

/// The operands of a sum or difference that the ALU can saturate.
static bool hasSaturatingForm(Expr *N, unsigned Bits, bool Signed) {
  auto [A, B, Unused] = N->In;
  if (N->Kind == Op::Abs)
    return Signed && Bits == 16 && A->Values.fitsInBits(16, true);
  if ((N->Kind != Op::Add && N->Kind != Op::Sub) || (Signed && Bits != 16))
    return false;
  ValueRange Other =
      B->isConstant() && !Signed ? ValueRange{0, B->Values.getMaxMagnitude()} : B->Values;
  return (A->Values | Other).fitsInBits(Bits, Signed);
}

bool AluLowering::canSaturate(Expr *N, unsigned Bits, bool Signed, unsigned Depth) {
  Expr *Core = N->stripNoopCasts();
  bool IsExtremum = Core->Kind == Op::Min || Core->Kind == Op::Max;
  if (N->IsUniform || (N->Values.fitsInBits(Bits, Signed) && !(IsExtremum && Depth)))
    return true;
  if (IsExtremum)
    return all_of(ArrayRef(Core->In).take_front(2), [&](Expr *Operand) {
      return canSaturate(Operand, Bits, Signed, Depth ? Depth - 1 : 0);
    });
  return hasSaturatingForm(Core, Bits, Signed) || Packs.planPack(N, Bits, Signed);
}

WideValue AluLowering::lowerSaturated(Expr *N, unsigned Bits, bool Signed) {
  ValueRange Bounds = ValueRange::getFullRange(Bits, Signed);
  Expr *Core = N->stripNoopCasts();
  auto [A, B, Unused] = Core->In;
  // Returns a placeholder expression for the saturated value, for use as an operand.
  auto SaturateOperand = [&](Expr *Operand) {
    if (Operand->IsUniform || Operand->Values.isWithin(Bounds))
      return DAG.createClamp(Operand, Bounds);
    Expr *Placeholder = DAG.createExpr(Op::Saturated, Bounds, {Operand}, Bits);
    if (!Widener.isCached(Placeholder, Bits))
      Widener.cacheValue(Placeholder, Bits, lowerSaturated(Operand, Bits, Signed));
    return Placeholder;
  };
  if (!N->IsUniform && (Core->Kind == Op::Min || Core->Kind == Op::Max)) {
    A = SaturateOperand(A), B = SaturateOperand(B);
    if (B->equalsConstant(Core->Kind == Op::Min ? Bounds.High : Bounds.Low))
      return Widener.widen(A, Bits);
    return emitLanewise(getOpcode(Core->Kind == Op::Min ? Family::MIN : Family::MAX, Bits, Signed),
                        {A, B}, Bits);
  }
  if (!hasSaturatingForm(Core, Bits, Signed))
    return Packs.emitPack(
        *Packs.planPack(N, Bits, Signed)); // NOLINT(bugprone-unchecked-optional-access)
  if (Core->Kind == Op::Abs)
    return emitLanewise(Q7_OP_IVP_ABSSNX16, A, Bits);
  bool Subtracts = Core->Kind == Op::Sub;
  if (Signed)
    return emitLanewise(Subtracts ? Q7_OP_IVP_SUBSNX16 : Q7_OP_IVP_ADDSNX16, {A, B}, Bits);
  if (B->isSigned())
    B = DAG.getConstant(-B->getConstantInt()), Subtracts = true;
  if (Subtracts)
    return emitLanewise(getOpcode(Family::SUB, Bits), {DAG.createMinMax(Op::Max, A, B), B}, Bits);
  Expr *Headroom = DAG.createSub(DAG.getConstant(Bounds.High), B);
  return emitLanewise(getOpcode(Family::ADD, Bits), {DAG.createMinMax(Op::Min, A, Headroom), B},
                      Bits);
}

/// The bits of a word that shifting each of its halves left by Amount, or right by -Amount, can
/// set.
static uint32_t getHalfwordShiftMask(int Amount) {
  return uint16_t(Amount < 0 ? UINT16_MAX >> -Amount : UINT16_MAX << Amount) * 0x10001U;
}

/// Matches `shift(x, constant) & constant` in 32-bit lanes, if the mask clears the bits that cross
/// from one half of a lane into the other. Returns x and the amount, which is negative for a right
/// shift. Shifts of 16-bit lanes have more slots.
static std::optional<std::pair<Expr *, int>> matchHalfwordShift(Expr *N) {
  Expr *Shift = N->In[0]->stripNoopCasts(32), *Mask = N->In[1];
  auto [Operand, Amount, Unused] = Shift->In;
  bool IsRight = Shift->Kind == Op::Shr;
  if ((!IsRight && Shift->Kind != Op::Mul) || !Mask->isConstant() || !Amount->isConstant() ||
      N->In[0]->Uses > 1 || Shift->Uses > 1 ||
      (!IsRight && !isPowerOfTwo(Amount->getConstantInt())))
    return std::nullopt;
  Int Count = IsRight ? Amount->getConstantInt() : getBitLength(Amount->getConstantInt()) - 1;
  if (Count >= 16 || (uint32_t(Mask->getConstantInt()) &
                      ~getHalfwordShiftMask(IsRight ? -int(Count) : int(Count))))
    return std::nullopt;
  return {{Operand, IsRight ? -int(Count) : int(Count)}};
}

WideValue AluLowering::lowerOperation(Expr *N, unsigned Bits) {
  auto [A, B, C] = N->In;
  switch (N->Kind) {
  case Op::Induction:
    return lowerInduction(N, Bits);
  case Op::Lane:
    return lowerAddSubMul(DAG.createExpr(Op::Mul, N->Values, {N, DAG.getConstant(1)}), Bits);
  case Op::Previous:
    return lowerFirstOrderRecurrence(N, Bits);
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return lowerAddSubMul(N, Bits);
  case Op::Shl: {
    unsigned Wide = std::max(Bits, 16U);
    return emitLanewise(getOpcode(Family::SLL, Wide), {A, limitShiftAmount(DAG, B, Wide)}, Wide);
  }
  case Op::Shr:
    return lowerShiftRight(N, Bits);
  case Op::And:
    if (auto Shift = Bits == 32 ? matchHalfwordShift(N) : std::nullopt) {
      auto [Operand, Amount] = *Shift;
      WideValue Result = Widener.widen(Operand, Bits);
      for (Value *&Part : Result.Parts) {
        Part = VB.createOp(getOpcode(Amount < 0 ? Family::SRLI : Family::SLLI, 16),
                           {Part, VB.getInt32(std::abs(Amount))});
        if (uint32_t(B->getConstantInt()) != getHalfwordShiftMask(Amount))
          Part = VB.createOp(Q7_OP_IVP_AND2NX8, {Part, VB.getSplat(B, Bits)});
      }
      return Result;
    }
    return emitLanewise(Q7_OP_IVP_AND2NX8, {A, B}, Bits);
  case Op::Or:
    return emitLanewise(Q7_OP_IVP_OR2NX8, {A, B}, Bits);
  case Op::Xor:
    return B->equalsConstant(-1) ? emitLanewise(Q7_OP_IVP_NOT2NX8, A, Bits)
                                 : emitLanewise(Q7_OP_IVP_XOR2NX8, {A, B}, Bits);
  case Op::Min:
  case Op::Max:
    for (unsigned Wide = std::max(Bits, N->Values.getMinLaneBits()); Wide <= 32; Wide *= 2)
      for (unsigned Depth : {2, 1})
        for (bool Signed : {false, true})
          if (N->Values.fitsInBits(Wide, Signed) && canSaturate(N, Wide, Signed, Depth))
            return lowerSaturated(N, Wide, Signed);
    return Context.reportFailure(TooWideMessage, Bits);
  case Op::Abs:
    return lowerAbs(N, Bits);
  case Op::Wrap:
    return extendInRegister(Widener.widen(A, Bits), N->Index, N->isSigned());
  case Op::AssumeRange:
    return N->stripNoopCasts()->Kind == Op::Shr ? lowerShiftRight(N, Bits) : Widener.widen(A, Bits);
  case Op::Select: {
    Registers Mask = Widener.widenMask(A, Bits), First = Widener.widenInOrder(B, Bits),
              Second = Widener.widenInOrder(C, Bits);
    for (auto [Chosen, Other, Predicate] : zip(First, Second, Mask))
      Chosen = VB.createOp(Q7_OP_IVP_MOV2NX8T, {Chosen, Other, Predicate});
    return {Bits, First};
  }
  case Op::LeadingZeros:
  case Op::Popcount:
    return lowerBitCount(N);
  case Op::RotateRight:
    return lowerRotate(N, Bits);
  case Op::ByteSwap: {
    unsigned Wide = std::max(Bits, N->Index);
    if (Wide > 32)
      return Context.reportFailure(TooWideMessage, Bits);
    WideValue Operand = Widener.widen(A, Wide);
    Operand.Parts = Widener.permuteLanes(Operand.Parts, 8, Plan.getPartCount(Wide), 8,
                                         [&](int Byte) { return Byte ^ int(N->Index / 8 - 1); });
    return Operand;
  }
  case Op::Float: {
    if (!cast<Instruction>(N->Source)->isIntDivRem())
      return lowerFloatingPoint(N);
    ValueRange All = A->Values | B->Values | N->Values;
    unsigned Wide = std::max(Bits, All.fitsInBits(16) ? 16U : 32U);
    if (Wide > 32)
      return Context.reportFailure(TooWideMessage, Bits);
    Type *Integers = VB.getVectorType(Wide);
    WideValue Result{Wide};
    Registers Dividends = Widener.widenInOrder(A, Wide), Divisors = Widener.widenInOrder(B, Wide);
    for (auto [Dividend, Divisor] : zip(Dividends, Divisors)) {
      // A zero in an unused lane would make the whole division undefined.
      Value *IsZero =
          VB.createOp(getOpcode(Family::EQ, Wide), {Divisor, VB.getSplat(Int(0), Wide)});
      Value *NonZero =
          VB.createOp(Q7_OP_IVP_MOV2NX8T, {VB.getSplat(Int(1), Wide), Divisor, IsZero});
      Result.Parts.push_back(VB.BodyBuilder.CreateBinOp(
          All.fitsInBits(Wide, false) ? Instruction::UDiv : Instruction::SDiv,
          VB.BodyBuilder.CreateBitCast(Dividend, Integers),
          VB.BodyBuilder.CreateBitCast(NonZero, Integers)));
    }
    return Result;
  }
  default:
    llvm_unreachable("the node is a mask, or uniform");
  }
}

Registers AluLowering::lowerMask(Expr *N, unsigned Bits) {
  auto [A, B, Unused] = N->In;
  Registers Result;
  auto CombineParts = [&](q7_opcode Opcode, const Registers &Left, const Registers &Right) {
    for (auto [X, Y] : zip(Left, Right))
      Result.push_back(VB.createOp(Opcode, {X, Y}));
    return Result;
  };
  if (N->IsUniform) {
    Value *Length =
        VB.getScalar(DAG.createSelect(N, DAG.getConstant(VectorBytes), DAG.getConstant(0)));
    return Registers(Plan.getPartCount(Bits), VB.createOp(Q7_OP_IVP_LTRS2N, Length));
  }
  switch (N->Kind) {
  case Op::Active: {
    // A count of bytes can be shared with a stream's.
    int Size = Bits / 8;
    bool InBytes = any_of(Model.Groups, [&](const AccessGroup &S) { return S.Step == Size; });
    for (int Part = 0; Part < int(Plan.getPartCount(Bits)); ++Part)
      Result.push_back(
          InBytes
              ? VB.createOp(Q7_OP_IVP_LTRS2N, Context.getRemainingCount(Size, -Part * VectorBytes))
              : VB.createOp(getOpcode(Family::LTRS, Bits),
                            Context.getRemainingCount(1, -Part * VectorBytes / Size)));
    return Result;
  }
  case Op::Not:
    for (Value *Part : Widener.widenMask(A, Bits))
      Result.push_back(VB.createOp(Q7_OP_IVP_NOTB, Part));
    return Result;
  case Op::And:
  case Op::Or:
  case Op::Xor: {
    if (A->Kind == Op::Not)
      std::swap(A, B);
    bool Negates = B->Kind == Op::Not && N->Kind != Op::Xor;
    q7_opcode Opcode = N->Kind == Op::And  ? (Negates ? Q7_OP_IVP_ANDNOTB : Q7_OP_IVP_ANDB)
                       : N->Kind == Op::Or ? (Negates ? Q7_OP_IVP_ORNOTB : Q7_OP_IVP_ORB)
                                           : Q7_OP_IVP_XORB;
    Registers Left = Widener.widenMask(A, Bits);
    return CombineParts(Opcode, Left, Widener.widenMask(Negates ? B->In[0] : B, Bits));
  }
  case Op::Float:
    return lowerFloatingPoint(N).Parts;
  case Op::Less:
  case Op::LessEqual:
  case Op::Equal:
  case Op::NotEqual: {
    ValueRange Both = A->Values | B->Values;
    if (!Both.fitsInBits(Bits))
      Context.reportFailure("comparison of 64-bit values", Bits);
    q7_opcode Opcode =
        N->Kind == Op::Equal ? getOpcode(Family::EQ, Bits)
        : N->Kind == Op::NotEqual
            ? getOpcode(Family::NEQ, Bits)
            : getOpcode(N->Kind == Op::Less ? Family::LT : Family::LE, Bits, Both.Low < 0);
    Registers Left = Widener.widenInOrder(A, Bits);
    return CombineParts(Opcode, Left, Widener.widenInOrder(B, Bits));
  }
  default:
    Context.reportFailure("a loop-carried dependence is not a reduction or an induction", Bits);
    return Widener.widenMask(DAG.getBool(false), Bits);
  }
}

Expr *AluLowering::maskInactiveLanes(Expr *N, Int Otherwise) {
  return !Otherwise && isZeroInInactiveLanes(N)
             ? N
             : DAG.createSelect(Context.getActiveMask(), N, DAG.getConstant(Otherwise));
}

bool AluLowering::isZeroInInactiveLanes(Expr *N) {
  auto [A, B, C] = N->In;
  auto IsZeroOperand = [&](Expr *Operand) {
    return Operand->Depth < 12 && isZeroInInactiveLanes(Operand);
  };
  switch (N->Kind) {
  case Op::Load: {
    const AccessGroup &S = Model.Groups[Model.Loads[N->Index].GroupIndex];
    return S.Step > 0 && S.Repeat == 1 && S.getOverlapBytes() <= 0;
  }
  case Op::Mul:
  case Op::And:
    return IsZeroOperand(A) || IsZeroOperand(B);
  case Op::Add:
  case Op::Sub:
  case Op::Or:
  case Op::Xor:
    return IsZeroOperand(A) && IsZeroOperand(B);
  case Op::Shl:
  case Op::Shr:
  case Op::Abs:
  case Op::Wrap:
  case Op::Popcount:
    return IsZeroOperand(A);
  case Op::AssumeRange:
    return N->Values.Low <= 0 && N->Values.High >= 0 && IsZeroOperand(A);
  case Op::Select:
    return IsZeroOperand(B) && IsZeroOperand(C);
  default:
    return N->equalsConstant(0);
  }
}
