// Translates the IR values of a loop to expressions, on demand. See ExprTranslator.h.

#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/InnerLoopTranslator.h"
#include "llvm-target/Vectorize/Legality/LoadClassifier.h"
#include "llvm-target/Vectorize/Legality/PhiTranslator.h"
#include "llvm-target/Vectorize/Model/Narrowing.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

Expr *ExprTranslator::reportUnsupportedType(Value *V) {
  RemarkArgument TypeName("Type", V->getType());
  if (auto *I = dyn_cast<Instruction>(V))
    Model.reportFailure("UnsupportedType", describeVariable("Variable", *I), " has type ", TypeName,
                        ", which is not a vector element type");
  else
    Model.reportFailure("UnsupportedType", "an operand has type ", TypeName,
                        ", which is not a vector element type");
  return getPlaceholder(V);
}

Expr *ExprTranslator::translateValue(Value *V) {
  if (Expr *Cached = Exprs.lookup(V))
    return Cached;
  Expr *N;
  auto *Phi = dyn_cast<PHINode>(V);
  if (!isLaneType(V->getType()))
    N = reportUnsupportedType(V);
  else if (isUniform(V))
    N = translateUniform(V);
  else if (Phi && Phi->getParent() == L.getHeader())
    N = Phis.translateHeaderPhi(*Phi);
  else if (Phi && LI.isLoopHeader(Phi->getParent()))
    N = Phis.addRecurrence(*Phi);
  else if (Phi && !LI.getLoopFor(Phi->getIncomingBlock(0))->contains(Phi))
    N = InnerLoops.translateExitValue(*LI.getLoopFor(Phi->getIncomingBlock(0)),
                                      Phi->getIncomingValue(0));
  else if (Phi)
    N = Masks.translateBlend(
        *Phi, [&](Value *Incoming, Expr *) { return translateValue(Incoming); }, getBitWidth(V));
  else
    N = translateInstruction(*cast<Instruction>(V));
  Model.HasFloat16Values |= V->getType()->isHalfTy();
  // Keeps the interval arithmetic from overflowing Int.
  if (!N->Values.fitsInBits(70))
    N = DAG.createWrap(N, getBitWidth(V), true);
  return Exprs[V] = N;
}

Expr *ExprTranslator::translateInvariantSCEV(const SCEV *S) {
  if (auto Number = getConstantValue(S))
    return DAG.getConstant(*Number);
  if (auto *Unknown = dyn_cast<SCEVUnknown>(S))
    return S->getType()->isIntegerTy() && !S->getType()->isIntegerTy(1)
               ? translateValue(Unknown->getValue())
               : nullptr;
  if (!isa<SCEVAddExpr, SCEVMulExpr, SCEVTruncateExpr, SCEVZeroExtendExpr, SCEVSignExtendExpr>(S))
    return nullptr;
  Expr *Result = nullptr;
  for (const SCEV *Operand : S->operands()) {
    Expr *N = translateInvariantSCEV(Operand);
    if (!N)
      return nullptr;
    N = DAG.createWrap(N, Operand->getType()->getIntegerBitWidth(), !isa<SCEVZeroExtendExpr>(S));
    Result = !Result               ? N
             : isa<SCEVAddExpr>(S) ? DAG.createAdd(Result, N)
                                   : DAG.createMul(Result, N);
    Result = DAG.createWrap(Result, S->getType()->getIntegerBitWidth(), true);
  }
  return Result;
}

bool ExprTranslator::isUniform(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return true;
  if (auto Found = UniformCache.find(V); Found != UniformCache.end())
    return Found->second;
  bool Result = false;
  if (auto *Load = dyn_cast<LoadInst>(I))
    Result = SE.isLoopInvariant(SE.getSCEV(Load->getPointerOperand()), &L) &&
             isUniform(Load->getPointerOperand()) &&
             (DT.dominates(I->getParent(), L.getLoopLatch()) || isSafeToSpeculativelyExecute(I));
  else if (!isa<PHINode>(I) && !I->mayReadFromMemory() && isSafeToSpeculativelyExecute(I))
    Result = all_of(I->operands(), [&](Value *Operand) { return isUniform(Operand); });
  return UniformCache[V] = Result;
}

Expr *ExprTranslator::applySCEVRange(Expr *N, Value *V) {
  assert(V->getType()->isIntegerTy() && "ScalarEvolution has ranges only for integers");
  const SCEV *S = SE.getSCEV(V);
  ValueRange Signed{SE.getSignedRangeMin(S).getSExtValue(), SE.getSignedRangeMax(S).getSExtValue()};
  ValueRange Unsigned{SE.getUnsignedRangeMin(S).getZExtValue(),
                      SE.getUnsignedRangeMax(S).getZExtValue()};
  ValueRange Values = Unsigned.High - Unsigned.Low < Signed.High - Signed.Low ? Unsigned : Signed;
  if (!N)
    return DAG.createExpr(Op::Uniform, Values, {}, 0, V);
  return DAG.createAssumeRange(DAG.createWrap(N, getBitWidth(V), Values.Low < 0), Values);
}

Expr *ExprTranslator::translateUniform(Value *V) {
  if (V->getType()->isIntegerTy(1))
    return isa<ConstantInt>(V) ? DAG.getBool(cast<ConstantInt>(V)->isOne())
                               : DAG.createMask(Op::Uniform, {}, V);
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return DAG.getConstant(Number->getSExtValue());
  if (auto *Number = dyn_cast<ConstantFP>(V))
    return DAG.getConstant(Number->getValue().bitcastToAPInt().getZExtValue());
  if (isa<UndefValue>(V))
    return DAG.getConstant(0);
  if (V->getType()->isFloatingPointTy())
    return DAG.createExpr(Op::Uniform, ValueRange::getFullRange(getBitWidth(V), false), {}, 0, V);
  return applySCEVRange(nullptr, V);
}

Expr *ExprTranslator::translateInstruction(Instruction &I) {
  auto TranslateOperand = [&](unsigned Index) { return translateValue(I.getOperand(Index)); };
  speculateOperandRange(I);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return translateCast(*Cast);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return translateIntrinsic(*Call);
  if (getBitWidth(&I) == 1 && I.isBinaryOp() && !I.isBitwiseLogicOp())
    return reportFailureAt(I, "UnsupportedMaskArithmetic", "the arithmetic on i1 values",
                           "has no vector form");
  switch (I.getOpcode()) {
  case Instruction::Load:
    return Loads.translateLoad(cast<LoadInst>(I), SE.getSCEV(I.getOperand(0)),
                               Masks.getBlockMask(I.getParent()));
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    return translateWrappingOperation(I);
  case Instruction::LShr:
  case Instruction::AShr:
    return DAG.createShr(translateExact(I.getOperand(0), I.getOpcode() == Instruction::AShr),
                         translateShiftAmount(I.getOperand(1)));
  case Instruction::And:
    return translateBitwise(I, Op::And);
  case Instruction::Or:
    return translateBitwise(I, Op::Or);
  case Instruction::Xor:
    return translateBitwise(I, Op::Xor);
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::SRem:
  case Instruction::URem:
    return translateDivision(I);
  case Instruction::ICmp:
    return translateICmp(cast<ICmpInst>(I));
  case Instruction::Select:
    return DAG.createSelect(TranslateOperand(0), TranslateOperand(1), TranslateOperand(2),
                            getBitWidth(&I));
  case Instruction::Freeze:
    return TranslateOperand(0);
  case Instruction::FNeg:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FCmp:
    return translateFloatOperation(I);
  default:
    return reportUnsupportedInstruction(I);
  }
}

Expr *ExprTranslator::translateWrappingOperation(Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  auto CreateOperation = [&](Expr *A, Expr *B) {
    switch (I.getOpcode()) {
    case Instruction::Sub:
      return DAG.createSub(A, B);
    case Instruction::Mul:
      return DAG.createMul(A, B);
    case Instruction::Shl:
      return DAG.createShl(A, translateShiftAmount(Y));
    default:
      return DAG.createAdd(A, B);
    }
  };
  Expr *Result = CreateOperation(translateValue(X), translateValue(Y));
  if (Result->Values.fitsInBits(getBitWidth(&I)))
    return Result;
  // A disjoint `or` is an addition without signed or unsigned overflow.
  bool IsOr = I.getOpcode() == Instruction::Or;
  for (bool Signed : {true, false})
    if (IsOr ? Signed == (translateValue(X)->isSigned() || translateValue(Y)->isSigned())
             : (Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
      return DAG.createAssumeRange(
          CreateOperation(translateExact(X, Signed), translateExact(Y, Signed)),
          ValueRange::getFullRange(getBitWidth(&I), Signed));
  return Result;
}

Expr *ExprTranslator::translateBitwise(Instruction &I, Op Kind) {
  Expr *A = translateValue(I.getOperand(0)), *B = translateValue(I.getOperand(1));
  if (A->IsMask)
    return DAG.createBitwise(Kind, A, B);
  if (Kind == Op::Or && cast<PossiblyDisjointInst>(I).isDisjoint())
    return translateWrappingOperation(I);
  // Zero-extend the constant where that keeps the result nonnegative.
  if (B->isConstant() && !A->isSigned() && A->Values.fitsInBits(getBitWidth(&I)) &&
      Kind != Op::And && getBitWidth(&I) < 32)
    B = DAG.createWrap(B, getBitWidth(&I), false);
  return DAG.createBitwise(Kind, A, B);
}

Expr *ExprTranslator::translateDivision(Instruction &I) {
  bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  Expr *A = translateExact(I.getOperand(0), Signed), *B = translateExact(I.getOperand(1), Signed),
       *Quotient;
  if (B->isConstant() && !B->equalsConstant(0) &&
      (isPowerOfTwo(B->getConstantInt()) ||
       (A->Values.fitsInBits(32) && B->Values.fitsInBits(32)))) {
    Quotient = DAG.createDiv(A, B->getConstantInt());
  } else if (A->Values.fitsInBits(24, true) && B->Values.fitsInBits(32, true)) {
    // Below 2^23, no rounding of a float quotient reaches the next integer.
    Int MaxQuotient = A->Values.getMaxMagnitude();
    Quotient = DAG.createExpr(
        Op::Float, {A->isSigned() || B->isSigned() ? -MaxQuotient : 0, MaxQuotient}, {A, B}, 0, &I);
  } else {
    return reportFailureAt(
        I, "UnsupportedDivision", "the division",
        "needs a dividend of at most 24 bits, or of at most 32 bits with a constant divisor");
  }
  if (I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::UDiv)
    return Quotient;
  Int MaxRemainder = std::min(B->Values.getMaxMagnitude() - 1, A->Values.getMaxMagnitude());
  return DAG.createAssumeRange(DAG.createSub(A, DAG.createMul(Quotient, B)),
                               {A->isSigned() ? -MaxRemainder : 0, std::max<Int>(MaxRemainder, 0)});
}

Expr *ExprTranslator::translateICmp(ICmpInst &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  Expr *A = translateValue(X), *B = translateValue(Y);
  if (Model.Failure || (A->IsMask && !I.isEquality()))
    return reportFailureAt(I, "UnsupportedMaskComparison", "the relational comparison of i1 values",
                           "has no vector form");
  if (A->IsMask)
    return DAG.createBitwise(Op::Xor, A,
                             I.getPredicate() == CmpInst::ICMP_EQ ? DAG.createNot(B) : B);
  bool Signed = I.isEquality() ? A->isSigned() : I.isSigned();
  A = translateExact(X, Signed), B = translateExact(Y, Signed);
  switch (I.getUnsignedPredicate()) {
  case CmpInst::ICMP_EQ:
    return DAG.createCompare(Op::Equal, A, B);
  case CmpInst::ICMP_NE:
    return DAG.createCompare(Op::NotEqual, A, B);
  case CmpInst::ICMP_ULT:
    return createNarrowLess(DAG, A, B);
  case CmpInst::ICMP_ULE:
    return DAG.createCompare(Op::LessEqual, A, B);
  case CmpInst::ICMP_UGT:
    return createNarrowLess(DAG, B, A);
  default:
    return DAG.createCompare(Op::LessEqual, B, A);
  }
}

Expr *ExprTranslator::translateCast(CastInst &I) {
  Value *X = I.getOperand(0);
  Expr *A = translateValue(X);
  if (Model.Failure)
    return getPlaceholder(&I);
  switch (I.getOpcode()) {
  case Instruction::ZExt:
  case Instruction::SExt: {
    bool Signed = I.getOpcode() == Instruction::SExt;
    if (A->IsMask)
      return DAG.createSelect(A, DAG.getConstant(Signed ? -1 : 1), DAG.getConstant(0));
    return translateExact(X, Signed);
  }
  case Instruction::Trunc:
    if (getBitWidth(&I) == 1)
      return DAG.createCompare(Op::NotEqual, DAG.createWrap(A, 1, false), DAG.getConstant(0));
    for (bool Signed : {false, true})
      if ((Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()) &&
          A->Values.fitsInBits(getBitWidth(X), Signed))
        return DAG.createAssumeRange(A, ValueRange::getFullRange(getBitWidth(&I), Signed));
    return A;
  case Instruction::BitCast:
    return A;
  default:
    return translateFloatOperation(I);
  }
}

Expr *ExprTranslator::translateIntrinsic(IntrinsicInst &I) {
  unsigned Bits = getBitWidth(&I);
  auto GetArgument = [&](unsigned Index, bool Signed = false) {
    return translateExact(I.getArgOperand(Index), Signed);
  };
  auto CreateBitCount = [&](Op Kind, Expr *N) {
    return DAG.createExpr(Kind, {0, Bits}, {N}, Bits);
  };
  if (Bits == 1)
    return reportUnsupportedInstruction(I);
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return createNarrowMinMax(DAG, ICmpInst::isLT(MinMax->getPredicate()) ? Op::Min : Op::Max,
                              GetArgument(0, MinMax->isSigned()),
                              GetArgument(1, MinMax->isSigned()));
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I)) {
    bool Signed = Saturating->isSigned();
    Expr *A = GetArgument(0, Signed), *B = GetArgument(1, Signed);
    return DAG.createClamp(Saturating->getBinaryOp() == Instruction::Add ? DAG.createAdd(A, B)
                                                                         : DAG.createSub(A, B),
                           ValueRange::getFullRange(Bits, Signed));
  }
  if (auto *ThreeWayCompare = dyn_cast<CmpIntrinsic>(&I)) {
    Expr *A = GetArgument(0, ThreeWayCompare->isSigned()),
         *B = GetArgument(1, ThreeWayCompare->isSigned());
    return DAG.createSelect(DAG.createCompare(Op::Less, A, B), DAG.getConstant(-1),
                            DAG.createSelect(DAG.createCompare(Op::Less, B, A), DAG.getConstant(1),
                                             DAG.getConstant(0)));
  }
  switch (I.getIntrinsicID()) {
  case Intrinsic::abs:
    if (cast<ConstantInt>(I.getArgOperand(1))->isOne())
      return DAG.createAssumeRange(DAG.createAbs(GetArgument(0, true)),
                                   ValueRange::getFullRange(Bits, true));
    return DAG.createAbs(GetArgument(0, true));
  case Intrinsic::ctlz:
    return applySCEVRange(CreateBitCount(Op::LeadingZeros, GetArgument(0)), &I);
  case Intrinsic::cttz: {
    Expr *A = GetArgument(0);
    Expr *TrailingZeroMask =
        DAG.createBitwise(Op::And, DAG.createBitwise(Op::Xor, A, DAG.getConstant(-1)),
                          DAG.createSub(A, DAG.getConstant(1)));
    return DAG.createSub(
        DAG.getConstant(Bits),
        CreateBitCount(Op::LeadingZeros, DAG.createWrap(TrailingZeroMask, Bits, false)));
  }
  case Intrinsic::ctpop:
    return CreateBitCount(Op::Popcount, GetArgument(0));
  case Intrinsic::bswap:
    return DAG.createExpr(Op::ByteSwap, ValueRange::getFullRange(Bits, false), {GetArgument(0)},
                          Bits);
  case Intrinsic::bitreverse: {
    if (Bits % 8 || !isPowerOfTwo(Bits))
      break;
    Expr *N = Bits > 8 ? DAG.createExpr(Op::ByteSwap, ValueRange::getFullRange(Bits, false),
                                        {GetArgument(0)}, Bits)
                       : GetArgument(0);
    for (unsigned Shift : {4, 2, 1}) {
      Expr *LowMask = DAG.getConstant(getPowerOfTwo(Bits) / (getPowerOfTwo(Shift) + 1)),
           *Amount = DAG.getConstant(Shift);
      N = DAG.createBitwise(Op::Or, DAG.createBitwise(Op::And, DAG.createShr(N, Amount), LowMask),
                            DAG.createShl(DAG.createBitwise(Op::And, N, LowMask), Amount));
    }
    return N;
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    if (!isPowerOfTwo(Bits))
      break;
    Expr *Amount = DAG.createWrap(GetArgument(2), getBitLength(Bits - 1), false);
    if (I.getIntrinsicID() == Intrinsic::fshl)
      Amount = DAG.createSub(DAG.getConstant(Bits), Amount);
    if (GetArgument(0) != GetArgument(1))
      return DAG.createFunnelShift(GetArgument(0), GetArgument(1), Amount, Bits);
    return DAG.createExpr(Op::RotateRight, ValueRange::getFullRange(Bits, false),
                          {GetArgument(0), Amount}, Bits);
  }
  case Intrinsic::fabs:
  case Intrinsic::copysign:
  case Intrinsic::sqrt:
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::round:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::lrint:
  case Intrinsic::lround:
    return translateFloatOperation(I);
  default:
    break;
  }
  return reportUnsupportedInstruction(I);
}

Expr *ExprTranslator::translateFloatOperation(Instruction &I) {
  SmallVector<Expr *, 3> In;
  auto *Call = dyn_cast<CallInst>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    Expr *N = translateValue(Operand);
    bool Signed = isa<SIToFPInst>(I);
    if (Model.Failure)
      return getPlaceholder(&I);
    N = N->IsMask ? DAG.createSelect(N, DAG.getConstant(Signed ? -1 : 1), DAG.getConstant(0))
                  : translateExact(Operand, Signed);
    if (!N->Values.fitsInBits(32))
      return reportFailureAt(I, "UnsupportedIntToFloat", "the conversion to floating point",
                             "has an operand of more than 32 bits");
    In.push_back(N);
  }
  if (isa<FCmpInst>(I))
    return DAG.createMask(Op::Float, In, &I);
  if (getBitWidth(&I) > 32 || getBitWidth(&I) == 1)
    return reportFailureAt(I, "UnsupportedFloatToInt", "the conversion from floating point",
                           "has a result of 1 bit or of more than 32 bits");
  bool Signed = I.getType()->isIntegerTy() && !isa<FPToUIInst>(I);
  return DAG.createExpr(Op::Float, ValueRange::getFullRange(getBitWidth(&I), Signed), In, 0, &I);
}

Expr *ExprTranslator::translateShiftAmount(Value *V) {
  return DAG.createAssumeRange(translateExact(V, false), {0, getBitWidth(V) - 1});
}

void ExprTranslator::speculateOperandRange(Instruction &I) {
  bool IsMultiply = I.getOpcode() == Instruction::Mul;
  if (!isa<MinMaxIntrinsic>(I) && !IsMultiply && I.getOpcode() != Instruction::Add &&
      I.getOpcode() != Instruction::Sub)
    return;
  for (unsigned OperandIndex : {0, 1}) {
    Value *Parameter = I.getOperand(OperandIndex), *Data = I.getOperand(1 - OperandIndex);
    if (!L.isLoopInvariant(Parameter) || isUniform(Data) || getBitWidth(Parameter) != 32 ||
        translateValue(Parameter)->Values.fitsInBits(16) ||
        translateValue(Parameter)->Kind != Op::Uniform)
      continue;
    Expr *Other = translateValue(Data);
    // A shift may be the rounding constant 1 << (n - 1), which a rounding pack absorbs.
    auto *Definition = dyn_cast<Instruction>(Parameter);
    if (!Other->Values.fitsInBits(IsMultiply ? 16 : 22) || !Other->MinSourceBits ||
        Other->MinSourceBits > 16 || (Definition && Definition->isShift()))
      continue;
    Model.HasRangeSpeculation = true;
    if (!Model.AllowRangeVersioning)
      continue;
    ValueRange Speculated = ValueRange::getFullRange(IsMultiply ? 16 : 12, true);
    setTranslation(Parameter, DAG.createExpr(Op::Uniform, Speculated, {}, 0, Parameter));
    auto GetConstant = [&](Int Value) { return SE.getConstant(I.getType(), uint32_t(Value)); };
    Model.addCheck("value range", GetConstant(Speculated.High - Speculated.Low),
                   SE.getMinusSCEV(SE.getSCEV(Parameter), GetConstant(Speculated.Low)));
  }
}
