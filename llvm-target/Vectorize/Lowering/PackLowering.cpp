#include "llvm-target/Vectorize/Lowering/PackLowering.h"
#include "llvm-target/Vectorize/Lowering/ShiftAmounts.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The largest amounts that the packs are known to shift by.
static Int getMaxPackShift(unsigned Lane) { return Lane == 8 ? 23 : Lane == 16 ? 32 : 54; }

static Value *stripIntegerCasts(Value *V) {
  while (isa<ZExtInst, SExtInst, TruncInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  return V;
}

static Expr *stripWraps(Expr *N) { return N->stripNoopCasts(8); }

/// Whether Addend is half of 1 << Amount, for a uniform amount.
static bool isHalfOf(Expr *Addend, Expr *Amount) {
  using namespace PatternMatch;
  Addend = Addend->stripNoopCasts(), Amount = stripWraps(Amount);
  if (Addend->Kind != Op::Uniform || Amount->Kind != Op::Uniform)
    return false;
  Value *Shift = stripIntegerCasts(Amount->Source), *Half = Addend->Source, *Other, *Tested;
  // A guard against an amount of zero changes nothing, for then the pack adds nothing either.
  CmpPredicate Test;
  Value *First, *Second;
  if (match(Half,
            m_Select(m_ICmp(Test, m_Value(Tested), m_Zero()), m_Value(First), m_Value(Second))) &&
      Tested == Shift && (Test == CmpInst::ICMP_EQ || Test == CmpInst::ICMP_SGT) &&
      match(Test == CmpInst::ICMP_EQ ? First : Second, m_Zero()))
    Half = Test == CmpInst::ICMP_EQ ? Second : First;
  // The power of two must not reach the sign of its type.
  unsigned Bits = Half->getType()->getScalarSizeInBits();
  if (Bits < 32)
    return false;
  if (match(Half, m_LShr(m_Shl(m_One(), m_Value(Other)), m_One())))
    return stripIntegerCasts(Other) == Shift && Addend->Values.Low >= 0;
  return match(Half, m_Shl(m_One(), m_Value(Other))) &&
         match(stripIntegerCasts(Other), m_Add(m_Value(Other), m_AllOnes())) &&
         stripIntegerCasts(Other) == Shift;
}

bool PackLowering::planRounding(PackPlan &Candidate, Expr *N, std::optional<bool> SaturateSigned) {
  SumOfProducts &Sum = Candidate.Sum;
  Expr *Half =
      DAG.createShr(DAG.createShl(DAG.getConstant(1), Candidate.Amount), DAG.getConstant(1));
  auto *ExplicitHalf =
      find_if(Sum.Uniforms, [&](Expr *U) { return isHalfOf(U, Candidate.Amount); });
  bool HasHalf = Half->isConstant() ? Sum.Constant && Sum.Constant == Half->getConstantInt() &&
                                          Sum.Uniforms.empty()
                                    : ExplicitHalf != Sum.Uniforms.end();
  ValueRange Without = Sum.Values + -Half->Values;
  bool IsExact = !Sum.DropsWrap && Sum.DemandedBitCount > Sum.Lane &&
                 Without.fitsInBits(getAccumulatorBits(Sum.Lane), true) &&
                 (Candidate.Amount->Values.High <= getMaxPackShift(Sum.Lane) || Sum.Lane == 32);
  if (SaturateSigned) {
    if (!IsExact || !Half->IsUniform)
      return false;
    Candidate.Mode = *SaturateSigned ? PackMode::SaturateSigned : PackMode::SaturateUnsigned;
  } else if (HasHalf && IsExact && N->Values.fitsInBits(Candidate.Bits, true)) {
    Candidate.Mode = PackMode::SaturateSigned;
  } else if (HasHalf && IsExact && Sum.Lane == 8 && N->Values.fitsInBits(Candidate.Bits, false)) {
    Candidate.Mode = PackMode::SaturateUnsigned;
  } else if (HasHalf && Sum.Lane == 16 && Candidate.Bits == 16 &&
             (Candidate.Amount->equalsConstant(10) || Candidate.Amount->equalsConstant(15))) {
    Candidate.IsFixedRounding = true;
  } else {
    return Sum.DemandedBitCount <= getAccumulatorBits(Sum.Lane) ||
           Sum.Values.fitsInBits(getAccumulatorBits(Sum.Lane), true);
  }
  if (Half->isConstant())
    Sum.Constant -= Half->getConstantInt();
  else if (HasHalf)
    Sum.Uniforms.erase(ExplicitHalf);
  else
    Sum.Uniforms.push_back(DAG.createSub(DAG.getConstant(0), Half));
  return true;
}

bool PackLowering::planAddends(PackPlan &Candidate, bool IsPlain) {
  SumOfProducts &Sum = Candidate.Sum;
  Expr *Bias = Sum.createBias(DAG), *Rest = Sum.createRemainder(DAG);
  if (IsPlain && (!Rest->equalsConstant(0) || Sum.Lane >= Candidate.Bits)) {
    Candidate.FinalAddend = DAG.createAdd(Rest, Bias);
    return true;
  }
  if (Rest->equalsConstant(0) && !Bias->equalsConstant(0)) {
    // As a product, the addend may share a multiply with other terms.
    unsigned Shift = 0;
    while (Bias->isConstant() && Shift + 2 < Sum.Lane &&
           Bias->getConstantInt() % getPowerOfTwo(Shift + 1) == 0)
      ++Shift;
    if (Expr *Factor = DAG.createShr(Bias, DAG.getConstant(Shift));
        Sum.fitsFactorLane(Factor) && (!Sum.Terms.empty() || Candidate.InnerTotal)) {
      Sum.Terms.push_back({DAG.getConstant(getPowerOfTwo(Shift)), Factor, false});
      return true;
    }
  }
  Candidate.InitialValue = DAG.createAdd(Rest, Bias);
  if (Candidate.InnerTotal)
    return Candidate.InitialValue->equalsConstant(0);
  return Candidate.InitialValue->IsUniform ||
         (Sum.Lane < 32 && (Sum.DemandedBitCount <= 2 * Sum.Lane ||
                            Candidate.InitialValue->Values.fitsInBits(2 * Sum.Lane)));
}

std::optional<PackPlan> PackLowering::planPack(Expr *N, unsigned Bits,
                                               std::optional<bool> SaturateSigned) {
  bool Shifts = N->stripNoopCasts()->Kind == Op::Shr, IsPlain = !Shifts && !SaturateSigned;
  Expr *Whole = Shifts ? N->stripNoopCasts()->In[0] : N;
  Expr *Amount = Shifts ? N->stripNoopCasts()->In[1] : DAG.getConstant(0);
  unsigned DemandedBitCount = SaturateSigned ? AllBits : Amount->Values.High + Bits;
  bool IsRequired = DemandedBitCount > 32 && !Whole->Values.fitsInBits(32);

  for (unsigned Lane = MinBits; Lane <= 32; Lane *= 2) {
    bool Signed = SaturateSigned.value_or(true);
    if ((SaturateSigned && Bits < Lane) || (!Signed && Lane > 8) || (Bits > 2 * Lane && !IsPlain) ||
        (!Amount->IsUniform && Bits > Lane))
      continue;
    // A uniform amount acts as 23 on 24-bit lanes, and is checked before the loop for 64-bit ones.
    // Vector amounts for 64-bit lanes take a second shift.
    if (Amount->Values.High > getMaxPackShift(Lane) &&
        (Amount->IsUniform ? Lane == 16 || (Lane == 32 && Amount->Values.Low > 32)
                           : Lane < 32 || Amount->Values.Low > 32 || Amount->Values.High > 63))
      continue;
    PackPlan Candidate{Macs.matchSum(Whole, Lane, DemandedBitCount), Amount, std::max(Bits, Lane)};
    SumOfProducts &Sum = Candidate.Sum;
    auto IsProduct = [](const Term &T) { return T.isProduct(); };
    if (any_of(Sum.WideTerms, IsProduct))
      continue;

    Candidate.InnerTotal = IsPlain ? nullptr : InnerLoops.takeInnerTotal(Sum);
    unsigned Products = count_if(Sum.Terms, IsProduct) + bool(Candidate.InnerTotal);
    bool IsSameWidth = IsPlain && Lane >= Bits;
    if (IsSameWidth &&
        (Lane == 32 || Sum.Terms.size() < 3 || !Context.isOptionEnabled(AddByMultiply)))
      Sum.keepOnlyProducts();
    if (IsSameWidth && Sum.Terms.size() < (Lane == 16 ? 2 : 1))
      return std::nullopt;
    if (!Products && !IsRequired) {
      // Without products, the only benefit is the free extension or truncation.
      bool Narrows = !IsPlain && Bits == Lane && Whole->Values.getMinLaneBits() > Bits;
      if (Sum.Terms.size() < 2 && !Narrows)
        continue;
      if (!Context.isOptionEnabled(AddByMultiply))
        return std::nullopt;
    }
    if (planRounding(Candidate, N, SaturateSigned) && planAddends(Candidate, IsPlain))
      return Candidate;
  }
  return std::nullopt;
}

Registers PackLowering::initializeAccumulators(Expr *Start, unsigned Lane) {
  Registers Accumulators(Plan.getPartCount(Lane));
  if (!Start || Start->equalsConstant(0))
    return Accumulators;
  if (Lane < 32 && (!Start->IsUniform || Start->Values.fitsInBits(2 * Lane))) {
    WideValue Wide = Widener.widen(Start, 2 * Lane);
    bool Interleaves = Wide.IsDeinterleaved && Lane == 8 && Start->Values.fitsInBits(16, true);
    Registers Parts = Interleaves ? Wide.Parts : Widener.widenInOrder(Start, 2 * Lane);
    q7_opcode Convert = Lane == 8
                            ? (Start->isSigned() ? Q7_OP_IVP_CVT24S2NX16 : Q7_OP_IVP_CVT24U2NX16)
                            : (Start->isSigned() ? Q7_OP_IVP_CVT48SNX32 : Q7_OP_IVP_CVT48UNX32);
    for (auto [Part, Accumulator] : enumerate(Accumulators)) {
      Value *High = Parts[2 * Part + 1], *Low = Parts[2 * Part];
      Accumulator = Interleaves
                        ? VB.createOp(Q7_OP_IVP_MULI2NR8X16,
                                      {VB.packScalarFactors(DAG.getConstant(1), 8), High, Low})
                        : VB.createOp(Convert, {High, Low});
    }
    return Accumulators;
  }
  Value *Words = VB.getSplat(Start, 32);
  if (Lane > 8)
    Words =
        Widener.permuteLanes({Words, VB.getSplat(DAG.createShr(Start, DAG.getConstant(32)), 32)},
                             32, 1, 32, [](int Word) { return Word % 2 * VectorBytes; })[0];
  q7_opcode FillLow = Lane == 8 ? Q7_OP_IVP_CVT24UNX32L : Q7_OP_IVP_CVT48UN_2X64L;
  q7_opcode FillHigh = Lane == 8 ? Q7_OP_IVP_CVT24UNX32H : Q7_OP_IVP_CVT48UN_2X64H;
  Value *Filled = Lane == 32
                      ? VB.createOp(Q7_OP_IVP_CVT96UN_2X64, {Words, Words})
                      : VB.createOp(FillHigh, {VB.createOp(FillLow, {Words, Words}), Words, Words});
  return Registers(Plan.getPartCount(Lane), Filled);
}

Registers PackLowering::readAccumulators(ArrayRef<Value *> Accumulators, unsigned Lane,
                                         unsigned Bits) {
  Registers Parts;
  for (Value *Accumulator : Accumulators)
    if (Bits == Lane)
      Parts.push_back(VB.createOp(getOpcode(Family::PACKL, Lane), Accumulator));
    else
      for (q7_opcode Convert : getAccumulatorConversions(Lane, Bits))
        Parts.push_back(VB.createOp(Convert, Accumulator));
  return Parts;
}

WideValue PackLowering::emitPack(const PackPlan &Candidate) {
  unsigned Lane = Candidate.Sum.Lane;
  Registers Accumulators = initializeAccumulators(Candidate.InitialValue, Lane);
  if (Candidate.InnerTotal)
    Accumulators = InnerLoops.getLiveOutAccumulators(Candidate.InnerTotal, Accumulators);
  Macs.accumulateSum(Candidate.Sum, Accumulators);
  WideValue Result{Candidate.Bits};
  if (Candidate.Amount->equalsConstant(0) && Candidate.Mode == PackMode::Truncate) {
    Result.Parts = readAccumulators(Accumulators, Lane, Candidate.Bits);
    if (Candidate.FinalAddend && !Candidate.FinalAddend->equalsConstant(0))
      for (auto [Part, Addend] :
           zip(Result.Parts, Widener.widenInOrder(Candidate.FinalAddend, Candidate.Bits)))
        Part = VB.createOp(getOpcode(Family::ADD, Candidate.Bits), {Part, Addend});
    return Result;
  }

  bool InVector = !Candidate.Amount->IsUniform;
  Registers Amounts = InVector ? Widener.widenInOrder(Candidate.Amount, Lane)
                               : Registers(Plan.getPartCount(Lane), VB.getScalar(Candidate.Amount));
  bool HasExcess = Lane == 32 && Candidate.Amount->Values.High > getMaxPackShift(Lane);
  if (HasExcess && !InVector)
    Context.Conditions.push_back(
        VB.CheckBuilder.CreateICmpULE(Amounts[0], VB.getInt32(getMaxPackShift(Lane))));
  else if (InVector && !isAlwaysWithin(Candidate.Amount, getMaxPackShift(Lane)))
    for (Value *&Amount : Amounts)
      Amount = VB.createOp(getOpcode(Family::MIN, Lane, /*IsSigned=*/false),
                           {Amount, VB.getSplat(getMaxPackShift(Lane), Lane)});
  else if (Lane > 8 && !isAlwaysWithin(Candidate.Amount, getMaxPackShift(Lane)))
    fill(Amounts, VB.PreheaderBuilder.CreateBinaryIntrinsic(
                      Intrinsic::umin, VB.PreheaderBuilder.CreateFreeze(Amounts[0]),
                      VB.getInt32(getMaxPackShift(Lane))));
  // By the kind of shift amount and the rounding; then all lanes, even lanes, odd lanes.
  static constexpr Family Families[2][2][3] = {
      {{Family::PACKVR, Family::PACKVR_0, Family::PACKVR_1},
       {Family::PACKVRNR, Family::PACKVRNR_0, Family::PACKVRNR_1}},
      {{Family::PACKV, Family::PACKV_0, Family::PACKV_1},
       {Family::PACKVNR, Family::PACKVNR_0, Family::PACKVNR_1}}};
  auto GetPackOpcode = [&](unsigned Variant) {
    return getOpcode(Families[InVector][Candidate.Mode == PackMode::Truncate][Variant], Lane,
                     Candidate.Mode != PackMode::SaturateUnsigned);
  };
  Result.IsDeinterleaved = Candidate.Bits > Lane;
  for (auto [Accumulator, Amount] : zip(Accumulators, Amounts))
    if (Candidate.IsFixedRounding)
      Result.Parts.push_back(VB.createOp(Candidate.Amount->equalsConstant(10) ? Q7_OP_IVP_PACKPNX48
                                                                              : Q7_OP_IVP_PACKQNX48,
                                         Accumulator));
    else if (Result.IsDeinterleaved)
      Result.Parts.append({VB.createOp(GetPackOpcode(1), {Accumulator, Amount}),
                           VB.createOp(GetPackOpcode(2), {Accumulator, Amount})});
    else
      Result.Parts.push_back(VB.createOp(GetPackOpcode(0), {Accumulator, Amount}));
  // After the largest shift of a pack, the rest of the sum fits the lane.
  if (HasExcess && InVector) {
    assert(Candidate.Mode == PackMode::Truncate && "only a uniform amount rounds");
    Expr *Excess = DAG.createMinMax(
        Op::Max, DAG.createSub(Candidate.Amount, DAG.getConstant(getMaxPackShift(Lane))),
        DAG.getConstant(0));
    for (auto [Part, Amount] :
         zip(Result.Parts, Widener.widenInOrder(limitShiftAmount(DAG, Excess, Lane), Lane)))
      Part = VB.createOp(getOpcode(Family::SRA, Lane), {Part, Amount});
  }
  return Result;
}
