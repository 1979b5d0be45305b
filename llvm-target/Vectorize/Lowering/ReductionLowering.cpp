#include "llvm-target/Vectorize/Lowering/ReductionLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Flushing partial sums more often than this would cost more than wider lanes.
static constexpr Int MinFlushInterval = 64;

static unsigned getReductionBits(const Reduction &R) {
  return R.Phi->getType()->getScalarSizeInBits();
}

static bool isMinMax(const Reduction &R) {
  return R.Operation == Op::Min || R.Operation == Op::Max;
}

/// The instruction that combines two registers of R lane by lane.
static q7_opcode getCombineOpcode(const Reduction &R, unsigned Bits) {
  if (isMinMax(R))
    return getOpcode(R.Operation == Op::Min ? Family::MIN : Family::MAX, Bits, R.Input->isSigned());
  if (R.Operation == Op::Add)
    return getOpcode(Family::ADD, Bits);
  return R.Operation == Op::And  ? Q7_OP_IVP_AND2NX8
         : R.Operation == Op::Or ? Q7_OP_IVP_OR2NX8
                                 : Q7_OP_IVP_XOR2NX8;
}

/// The instruction that reduces the lanes of a minimum or maximum.
static q7_opcode getHorizontalOpcode(const Reduction &R, unsigned Bits) {
  assert(isMinMax(R) && "R must be a minimum or a maximum");
  return getOpcode(R.Operation == Op::Min ? Family::RMIN : Family::RMAX, Bits, R.Input->isSigned());
}

static Int getIdentity(const Reduction &R, unsigned Bits) {
  ValueRange All = ValueRange::getFullRange(Bits, R.Input->isSigned());
  return R.Operation == Op::Min   ? All.High
         : R.Operation == Op::Max ? All.Low
                                  : -(R.Operation == Op::And);
}

Int Q7::vectorize::getMaxAddendCount(ValueRange Values, unsigned Bits, bool Signed) {
  return ValueRange::getFullRange(Bits, Signed).High / std::max<Int>(Values.getMaxMagnitude(), 1);
}

unsigned ReductionLowering::getLaneBits(const Reduction &R) const {
  if (R.Kind == Reduction::FloatingPoint || R.Kind == Reduction::Scan)
    return std::max(getReductionBits(R), MinBits);
  if (R.Kind == Reduction::ArgMinMax)
    return std::max(MinBits, Model.MaxCount < UINT16_MAX ? 16U : 32U);
  unsigned RequiredBits = std::max(R.Input->Values.getMinLaneBits(), R.Input->MinSourceBits);
  return std::max<unsigned>(
      MinBits, isMinMax(R) ? RequiredBits
                           : std::min<unsigned>(RequiredBits, PowerOf2Ceil(getReductionBits(R))));
}

void ReductionLowering::updateLanewise(const Reduction &R, Expr *Input, unsigned Bits,
                                       Int Identity) {
  if (Bits > 32) {
    Context.reportFailure("64-bit reduction", MinBits);
    Bits = 32;
  }
  q7_opcode Opcode = getCombineOpcode(R, Bits);
  Expr *Mask = DAG.getBool(true);
  Input = Alu.maskInactiveLanes(Input, Identity);
  if (Input->Kind == Op::Select && hasPredicatedOpcode(Opcode)) {
    auto [Condition, First, Second] = Input->In;
    if (Second->equalsConstant(Identity))
      Mask = Condition, Input = First;
    else if (First->equalsConstant(Identity))
      Mask = DAG.createNot(Condition), Input = Second;
  }
  // Lane order matters only with a mask, or for an argmin or argmax.
  bool InOrder = !Mask->equalsConstant(1) || isMinMax(R);
  Registers Parts = InOrder ? Widener.widenInOrder(Input, Bits) : Widener.widen(Input, Bits).Parts;
  Registers Masks = Mask->equalsConstant(1) ? Parts : Widener.widenMask(Mask, Bits);
  for (auto [Part, Data, Predicate] : enumerate(Parts, Masks)) {
    LoopCarriedValue &Carried = VectorStates[{&R, Part}];
    Value *Old = Context.readCarried(Carried, [&] { return VB.getSplat(Identity, Bits); });
    Context.updateCarried(
        Carried, Mask->equalsConstant(1)
                     ? (Context.HasLoop ? VB.createOp(Opcode, {Old, Data}) : Data)
                     : VB.createOp(getPredicatedOpcode(Opcode), {Old, Old, Data, Predicate}));
    Carried->IsPartialSum = R.Operation == Op::Add;
  }
}

ReductionLowering::SumPlan ReductionLowering::planSum(const Reduction &R, bool MayUseAccumulators) {
  unsigned Width = getReductionBits(R);
  SumPlan Candidate{std::nullopt, R.Input, 32};
  auto LimitTripCount = [&](Int Trips) {
    Context.MaxTrips = std::min<Int>(Context.MaxTrips, Trips);
  };
  if (Expr *Core = R.Input->stripNoopCasts(Width);
      MayUseAccumulators && Core->Kind == Op::Popcount && Core->In[0]->Values.fitsInBits(32)) {
    LimitTripCount(getMaxAddendCount({0, 8 * Plan.getPartCount(32)}, getAccumulatorBits(8), true));
    return {std::nullopt, DAG.getConstant(0), 32, true};
  }
  for (unsigned Lane = MinBits; Lane <= 32 && MayUseAccumulators && !R.Input->IsUniform;
       Lane *= 2) {
    SumOfProducts Sum = Macs.matchSum(R.Input, Lane, Width);
    auto IsProduct = [](const Term &T) { return T.isProduct(); };
    if (Width > 32 ? !Sum.WideTerms.empty() : any_of(Sum.WideTerms, IsProduct))
      continue;
    if (Width <= 32 && (Lane >= Width ||
                        (none_of(Sum.Terms, IsProduct) && !Context.isOptionEnabled(AddByMultiply))))
      Sum.keepOnlyProducts();
    if (Sum.Terms.empty())
      continue;
    ValueRange Addend{0, 0};
    for (auto [A, B, IsNegated] : Sum.Terms)
      Addend = Addend + (IsNegated ? -(A->Values * B->Values) : A->Values * B->Values);
    if (getAccumulatorBits(Lane) < Width) {
      Int Trips = getMaxAddendCount(Addend, getAccumulatorBits(Lane), true);
      if (Trips < MinFlushInterval)
        continue;
      LimitTripCount(Trips);
    }
    Candidate.Rest = DAG.createAdd(Sum.createRemainder(DAG), Sum.createBias(DAG));
    Candidate.Products = Sum;
    break;
  }
  ValueRange Addend = Candidate.Rest->Values;
  for (Candidate.RestBits = std::max(MinBits, Candidate.Rest->MinSourceBits);
       Candidate.RestBits < Width; Candidate.RestBits *= 2)
    if (Int Trips = getMaxAddendCount(Addend, Candidate.RestBits, Addend.Low < 0);
        Trips >= MinFlushInterval && Candidate.RestBits < 32) {
      LimitTripCount(Candidate.Rest->equalsConstant(0) ? Context.MaxTrips : Trips);
      break;
    }
  return Candidate;
}

void ReductionLowering::planSums() {
  unsigned AccumulatorCount = 0;
  for (const Reduction &R : Model.Reductions)
    if (R.Kind == Reduction::Integer && R.Operation == Op::Add) {
      const SumPlan &Sum = SumPlans[&R] = planSum(R, true);
      AccumulatorCount += Sum.Products ? Plan.getPartCount(Sum.Products->Lane) : Sum.CountsBits;
    }
  if (AccumulatorCount > MaxSumAccumulators && SumPlans.size() > MaxSumAccumulators)
    for (auto &[R, Sum] : SumPlans)
      if (getReductionBits(*R) <= 32)
        Sum = planSum(*R, false);
}

void ReductionLowering::updateBitCount(const Reduction &R) {
  Expr *Words = Alu.maskInactiveLanes(R.Input->stripNoopCasts(getReductionBits(R))->In[0], 0);
  LoopCarriedValue &Carried = AccumulatorStates[{&R, 0}];
  Value *Accumulator = Context.readCarried(Carried, [&] { return VB.createZeroAccumulator(); });
  Registers Counts;
  for (Value *Part : Widener.widen(Words, std::max(MinBits, Words->Values.getMinLaneBits())).Parts)
    Counts.push_back(VB.createOp(Q7_OP_IVP_POPC2NX8, Part));
  Context.updateCarried(
      Carried,
      VB.createOp(Q7_OP_IVP_MULA2NX8, {Accumulator, reduceRegisters(VB, Q7_OP_IVP_ADD2NX8, Counts),
                                       VB.getSplat(Int(1), 8)}));
  Carried->IsPartialSum = true;
}

void ReductionLowering::updateSum(const Reduction &R) {
  if (SumPlans.empty() && !IsTile)
    IsTile = Tile.matchTile();
  if (IsTile)
    return &R == &Model.Reductions.front() ? Tile.emitUpdate() : void();
  if (SumPlans.empty())
    planSums();
  const SumPlan &Candidate = SumPlans.find(&R)->second;
  if (Candidate.CountsBits)
    updateBitCount(R);
  if (!Candidate.Rest->equalsConstant(0))
    updateLanewise(R, Candidate.Rest, Candidate.RestBits, 0);
  if (!Candidate.Products)
    return;
  SumOfProducts Sum = *Candidate.Products;
  for (Term &T : Sum.Terms)
    if (!Alu.isZeroInInactiveLanes(T.B))
      T.A = Alu.maskInactiveLanes(T.A, 0);
  Registers Accumulators;
  for (unsigned Part = 0; Part < Plan.getPartCount(Sum.Lane); ++Part) {
    Value *Old = Context.readCarried(AccumulatorStates[{&R, Part}],
                                     [&] { return VB.createZeroAccumulator(); });
    Accumulators.push_back(Context.HasLoop ? Old : nullptr);
  }
  Macs.accumulateSum(Sum, Accumulators);
  for (auto [Part, Accumulator] : enumerate(Accumulators)) {
    Context.updateCarried(AccumulatorStates[{&R, Part}], Accumulator);
    AccumulatorStates[{&R, Part}]->IsPartialSum = true;
  }
}

static Value *getStartValue(const LoopModel &Model, const Reduction &R) {
  return R.Phi->getIncomingValueForBlock(Model.Source.getLoopPreheader());
}

void ReductionLowering::updatePrefixSum(const Reduction &R) {
  unsigned Bits = getLaneBits(R);
  int Size = Bits / 8;
  q7_opcode Add = getOpcode(Family::ADD, Bits);
  LoopCarriedValue &Carried = VectorStates[{&R, 0}];
  Value *Total = Context.readCarried(Carried, [&] {
    return VB.createOp(
        getOpcode(Family::MOVVA, Bits),
        VB.CheckBuilder.CreateZExt(getStartValue(Model, R), Context.Count->getType()));
  });
  WideValue Before{Bits};
  for (Value *Addends : Widener.widenInOrder(Alu.maskInactiveLanes(R.Input, 0), Bits)) {
    Value *Sums = Addends;
    for (int Shift = Size; Shift < VectorBytes; Shift *= 2)
      Sums = VB.createOp(
          Add,
          {Sums, Widener.permuteLanes({VB.getSplat(Int(0), 8), Sums}, Bits, 1, Bits, [&](int Lane) {
             return VectorBytes + Lane * Size - Shift;
           })[0]});
    Before.Parts.push_back(
        VB.createOp(Add, {Total, VB.createOp(getOpcode(Family::SUB, Bits), {Sums, Addends})}));
    Total = VB.createOp(Add, {Total, VB.createOp(getOpcode(Family::REP, Bits),
                                                 {Sums, VB.getInt32(VectorBytes / Size - 1)})});
  }
  Context.updateCarried(Carried, Total);
  Widener.bindPhi(R.State, Alu.extendInRegister(Before, getReductionBits(R), true));
}

void ReductionLowering::updateFloatingPoint(const Reduction &R) {
  unsigned Bits = getReductionBits(R);
  Value *First = isMinMax(R)
                     ? getStartValue(Model, R)
                     : ConstantFP::get(R.Phi->getType(), R.Operation == Op::Add ? -0.0 : 1.0);
  WideValue Old{Bits};
  for (unsigned Part = 0; Part < Plan.getPartCount(Bits); ++Part)
    Old.Parts.push_back(Context.readCarried(VectorStates[{&R, Part}], [&] {
      return VB.PreheaderBuilder.CreateVectorSplat(VectorBits / Bits, First);
    }));
  Widener.bindPhi(R.State, Old);
  for (auto [Part, Next] : enumerate(
           Widener.widenInOrder(DAG.createSelect(Context.getActiveMask(), R.Input, R.State), Bits)))
    Context.updateCarried(VectorStates[{&R, Part}], Next);
}

void ReductionLowering::updateArgMinMax(const Reduction &R) {
  unsigned Bits = getLaneBits(R);
  Registers Chosen;
  if (R.MinMaxReductionIndex < 0) {
    Chosen = Widener.widenMask(DAG.createAnd(Context.getActiveMask(), R.Condition), Bits);
  } else {
    const Reduction &MinMax = Model.Reductions[R.MinMaxReductionIndex];
    unsigned Lane = std::min(getLaneBits(MinMax), 32U);
    Registers Live =
        Context.IsPartial ? Widener.widenMask(Context.getActiveMask(), Lane) : Registers();
    for (auto [Part, Data] : enumerate(Widener.widenInOrder(MinMax.Input, Lane))) {
      Value *Pair[] = {
          Context.readCarried(VectorStates[{&MinMax, Part}],
                              [&] { return VB.getSplat(getIdentity(MinMax, Lane), Lane); }),
          Data};
      if (MinMax.Operation == Op::Min)
        std::swap(Pair[0], Pair[1]);
      Value *Better = VB.createOp(
          getOpcode(R.UpdatesOnTie ? Family::LE : Family::LT, Lane, MinMax.Input->isSigned()),
          Pair);
      Chosen.push_back(Context.IsPartial ? VB.createOp(Q7_OP_IVP_ANDB, {Better, Live[Part]})
                                         : Better);
    }
    Chosen = Widener.resizeMask(Chosen, Lane, Bits);
  }
  Expr *Ordinal = DAG.createExpr(Op::Induction, ValueRange::getFullRange(68, true),
                                 {DAG.getConstant(1), DAG.getConstant(1)});
  for (auto [Part, Number, Predicate] : enumerate(Widener.widenInOrder(Ordinal, Bits), Chosen)) {
    LoopCarriedValue &Carried = VectorStates[{&R, Part}];
    Value *Old = Context.readCarried(Carried, [&] { return VB.getSplat(Int(0), 8); });
    Context.updateCarried(Carried, VB.createOp(Q7_OP_IVP_MOV2NX8T, {Number, Old, Predicate}));
  }
}

void ReductionLowering::emitUpdate(const Reduction &R) {
  if (R.Kind == Reduction::FloatingPoint)
    updateFloatingPoint(R);
  else if (R.Kind == Reduction::Scan)
    updatePrefixSum(R);
  else if (R.Kind == Reduction::ArgMinMax)
    updateArgMinMax(R);
  else if (R.Operation == Op::Add)
    updateSum(R);
  else
    updateLanewise(R, R.Input, getLaneBits(R), getIdentity(R, getLaneBits(R)));
}

Registers ReductionLowering::getCurrentValues(const Reduction &R, const StateMap &States,
                                              unsigned Bits) {
  Registers Parts;
  for (unsigned Part = 0; Part < Plan.getPartCount(Bits); ++Part)
    Parts.push_back(States.at({&R, Part})->Current);
  return Parts;
}

Value *Q7::vectorize::reduceRegisters(VectorIRBuilder &VB, q7_opcode Opcode,
                                      ArrayRef<Value *> Parts) {
  if (Parts.size() == 1)
    return Parts[0];
  Value *First = reduceRegisters(VB, Opcode, Parts.take_front(Parts.size() / 2));
  return VB.createOp(Opcode,
                     {First, reduceRegisters(VB, Opcode, Parts.drop_front(Parts.size() / 2))});
}

Value *ReductionLowering::reduceLanes(Value *Vector, unsigned Bits,
                                      function_ref<Value *(Value *, Value *)> CombineValues) {
  Value *Bytes = VB.getConstantVector(8, [](int Byte) { return Byte; });
  for (unsigned Half = VectorBytes / 2; Half >= Bits / 8; Half /= 2)
    Vector = CombineValues(
        Vector,
        VB.createOp(Q7_OP_IVP_SHFL2NX8,
                    {Vector, VB.createOp(Q7_OP_IVP_XOR2NX8, {Bytes, VB.getSplat(Int(Half), 8)})}));
  return Vector;
}

Value *ReductionLowering::extractFirstLane(Value *Vector, unsigned Bits, bool Signed, Type *Ty) {
  return VB.BodyBuilder.CreateIntCast(
      VB.createOp(getOpcode(Family::MOVAV, Bits, Signed || Bits == 32), Vector), Ty, Signed);
}

Value *ReductionLowering::sumLanes(ArrayRef<Value *> Parts, unsigned Bits, bool Signed, Type *Ty) {
  if (Bits == 32)
    return extractFirstLane(
        VB.createOp(Q7_OP_IVP_RADDN_2X32, reduceRegisters(VB, Q7_OP_IVP_ADDN_2X32, Parts)), 32,
        Signed, Ty);
  Registers Sums;
  for (Value *Part : Parts)
    Sums.push_back(VB.createOp(getOpcode(Family::RADD, Bits, Signed), Part));
  return extractFirstLane(reduceRegisters(VB, getOpcode(Family::ADD, 2 * Bits), Sums), 2 * Bits,
                          Signed, Ty);
}

Value *ReductionLowering::flushPartialSums(const Reduction &R, Value *Total) {
  if (IsTile)
    return VB.BodyBuilder.CreateAdd(
        Total, VB.BodyBuilder.CreateTrunc(Tile.extractSum(R), Total->getType()));
  auto Found = SumPlans.find(&R);
  if (Found == SumPlans.end())
    return Total;
  const SumPlan &Candidate = Found->second;
  Type *Ty = Total->getType();
  auto AddLanes = [&](ArrayRef<Value *> Parts, unsigned Bits, bool Signed, unsigned Shift = 0) {
    Total = VB.BodyBuilder.CreateAdd(
        Total, VB.BodyBuilder.CreateShl(sumLanes(Parts, Bits, Signed, Ty), Shift));
  };
  if (!Candidate.Rest->equalsConstant(0))
    AddLanes(getCurrentValues(R, VectorStates, Candidate.RestBits), Candidate.RestBits,
             Candidate.Rest->isSigned());
  if (Candidate.CountsBits)
    AddLanes(Packs.readAccumulators(AccumulatorStates[{&R, 0}]->Current, 8, 32), 32, true);
  if (!Candidate.Products)
    return Total;

  unsigned Lane = Candidate.Products->Lane;
  Registers Accumulators = getCurrentValues(R, AccumulatorStates, Lane);
  if (Lane == 8 || getReductionBits(R) <= 32) {
    AddLanes(Packs.readAccumulators(Accumulators, Lane, 32), 32, true);
    return Total;
  }
  // A 64-bit total is added up in slices, whose own sums fit a word.
  for (unsigned Shift : {0, 16, 32}) {
    Registers Slices;
    for (Value *Accumulator : Accumulators) {
      Value *Slice = VB.createOp(Lane == 16 ? Q7_OP_IVP_PACKVRNRNX48 : Q7_OP_IVP_PACKVRNRN_2X64W,
                                 {Accumulator, VB.getInt32(Shift)});
      Slices.push_back(Lane == 32 && Shift < 32
                           ? VB.createOp(Q7_OP_IVP_AND2NX8, {Slice, VB.getSplat(Int(0xffff), 32)})
                           : Slice);
    }
    AddLanes(Slices, Lane, Shift == 32, Shift);
  }
  return Total;
}

Value *ReductionLowering::finishFloatingPoint(const Reduction &R, Value *Start) {
  unsigned Bits = getReductionBits(R);
  IRBuilder<> &B = VB.BodyBuilder;
  IRBuilderBase::FastMathFlagGuard Guard(B);
  Registers Parts = getCurrentValues(R, VectorStates, Bits);
  Type *FloatVectorType = Parts[0]->getType();
  auto CombineValues = [&](Value *X, Value *Y) -> Value * {
    Y = B.CreateBitCast(Y, X->getType());
    if (isMinMax(R))
      return R.Operation == Op::Min ? B.CreateMinNum(X, Y) : B.CreateMaxNum(X, Y);
    return R.Operation == Op::Add ? B.CreateFAdd(X, Y) : B.CreateFMul(X, Y);
  };
  for (size_t Half = Parts.size() / 2; Half; Half /= 2)
    for (size_t Part = 0; Part < Half; ++Part)
      Parts[Part] = CombineValues(Parts[Part], Parts[Part + Half]);
  if (!isMinMax(R))
    return CombineValues(
        Start, B.CreateExtractElement(reduceLanes(Parts[0], Bits, CombineValues), uint64_t(0)));
  Value *Best = VB.createOp(R.Operation == Op::Min
                                ? (Bits == 32 ? Q7_OP_IVP_RMINNUMN_2XF32 : Q7_OP_IVP_RMINNUMNXF16)
                                : (Bits == 32 ? Q7_OP_IVP_RMAXNUMN_2XF32 : Q7_OP_IVP_RMAXNUMNXF16),
                            Parts[0]);
  return Best->getType()->isVectorTy()
             ? B.CreateExtractElement(B.CreateBitCast(Best, FloatVectorType), uint64_t(0))
             : Best;
}

Value *ReductionLowering::evaluateAtIteration(Expr *N, Value *Iteration) {
  unsigned Bits = Iteration->getType()->getIntegerBitWidth();
  N = N->stripNoopCasts(Bits);
  if (N->IsUniform)
    return VB.getScalar(N, Bits);
  Value *Second = VB.getScalar(N->In[1], Bits), *First = evaluateAtIteration(N->In[0], Iteration);
  IRBuilder<> &B = VB.BodyBuilder;
  if (N->Kind == Op::Induction)
    return B.CreateAdd(First, B.CreateMul(Second, Iteration));
  return N->Kind == Op::Add   ? B.CreateAdd(First, Second)
         : N->Kind == Op::Sub ? B.CreateSub(First, Second)
                              : B.CreateMul(First, Second);
}

Value *ReductionLowering::finishArgMinMax(const Reduction &R, Value *Start) {
  unsigned Bits = getLaneBits(R);
  IRBuilder<> &B = VB.BodyBuilder;
  Registers Ordinals = getCurrentValues(R, VectorStates, Bits);
  bool TakesFirst = R.MinMaxReductionIndex >= 0 && !R.UpdatesOnTie;
  Value *IsUpdated = nullptr;
  if (R.MinMaxReductionIndex >= 0) {
    const Reduction &MinMax = Model.Reductions[R.MinMaxReductionIndex];
    unsigned Lane = getLaneBits(MinMax);
    Registers Bests = getCurrentValues(MinMax, VectorStates, Lane), Ties;
    Value *Best = VB.createOp(getHorizontalOpcode(MinMax, Lane),
                              reduceRegisters(VB, getCombineOpcode(MinMax, Lane), Bests));
    for (Value *Part : Bests)
      Ties.push_back(
          VB.createOp(getOpcode(Family::EQ, Lane),
                      {Part, VB.createOp(getOpcode(Family::REP, Lane), {Best, VB.getInt32(0)})}));
    for (auto [Ordinal, Tie] : zip(Ordinals, Widener.resizeMask(Ties, Lane, Bits)))
      Ordinal = VB.createOp(Q7_OP_IVP_MOV2NX8T, {Ordinal, VB.getSplat(-Int(TakesFirst), 8), Tie});
    CmpInst::Predicate Test = MinMax.Operation == Op::Min ? CmpInst::ICMP_ULT : CmpInst::ICMP_UGT;
    Test = R.UpdatesOnTie ? CmpInst::getNonStrictPredicate(Test) : Test;
    IsUpdated =
        B.CreateICmp(MinMax.IsSigned ? ICmpInst::getSignedPredicate(Test) : Test,
                     extractFirstLane(Best, Lane, MinMax.Input->isSigned(), MinMax.Phi->getType()),
                     getStartValue(Model, MinMax));
  }
  q7_opcode CombineValues =
      getOpcode(TakesFirst ? Family::MIN : Family::MAX, Bits, /*IsSigned=*/false);
  q7_opcode Horizontal =
      getOpcode(TakesFirst ? Family::RMIN : Family::RMAX, Bits, /*IsSigned=*/false);
  Value *Ordinal =
      extractFirstLane(VB.createOp(Horizontal, reduceRegisters(VB, CombineValues, Ordinals)), Bits,
                       false, Context.Count->getType());
  // If every value equals the identity, no lane selected an iteration, and the result is the
  // first.
  Value *Iteration = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Ordinal, VB.getInt32(1));
  return B.CreateSelect(
      IsUpdated ? IsUpdated : B.CreateIsNotNull(Ordinal),
      evaluateAtIteration(R.Input, B.CreateZExtOrTrunc(Iteration, Start->getType())), Start);
}

Value *ReductionLowering::emitFinalValue(const Reduction &R, Value *Total) {
  if (R.Kind == Reduction::FloatingPoint)
    return finishFloatingPoint(R, Total);
  if (R.Kind == Reduction::ArgMinMax)
    return finishArgMinMax(R, Total);
  if (R.Kind == Reduction::Scan)
    return extractFirstLane(VectorStates[{&R, 0}]->Current, getLaneBits(R), true, Total->getType());
  if (R.Operation == Op::Add)
    return flushPartialSums(R, Total);
  unsigned Bits = getLaneBits(R);
  q7_opcode Opcode = getCombineOpcode(R, Bits);
  Value *Vector = reduceRegisters(VB, Opcode, getCurrentValues(R, VectorStates, Bits));
  Vector = isMinMax(R) ? VB.createOp(getHorizontalOpcode(R, Bits), Vector)
                       : reduceLanes(Vector, Bits, [&](Value *X, Value *Y) {
                           return VB.createOp(Opcode, {X, Y});
                         });
  Value *Folded = extractFirstLane(Vector, Bits, R.Input->isSigned(), Total->getType());
  if (isMinMax(R))
    return VB.BodyBuilder.CreateBinaryIntrinsic(
        R.Operation == Op::Min ? (R.IsSigned ? Intrinsic::smin : Intrinsic::umin)
                               : (R.IsSigned ? Intrinsic::smax : Intrinsic::umax),
        Total, Folded);
  return VB.BodyBuilder.CreateBinOp(R.Operation == Op::And  ? Instruction::And
                                    : R.Operation == Op::Or ? Instruction::Or
                                                            : Instruction::Xor,
                                    Total, Folded);
}

void ReductionLowering::widenLiveOuts() {
  for (const LiveOut &Last : Model.LiveOuts) {
    unsigned ValueBits = std::max(Last.Lanes->Values.getMinLaneBits(), Last.Lanes->MinSourceBits);
    unsigned TypeBits = PowerOf2Ceil(Last.Source->getType()->getScalarSizeInBits());
    unsigned Bits = std::clamp(std::min(ValueBits, TypeBits), MinBits, 32U);
    LiveOutValues[&Last] = {Bits, Widener.widenInOrder(Last.Lanes, Bits)};
  }
}

Value *ReductionLowering::emitFinalValue(const LiveOut &Last) {
  IRBuilder<> &B = VB.BodyBuilder;
  const WideValue &Lanes = LiveOutValues.at(&Last);
  unsigned LaneCount = VectorBits / Lanes.Bits;
  Value *LastIndex = B.CreateAnd(B.CreateSub(Context.Count, VB.getInt32(1)), Plan.VF - 1);
  Value *Control =
      VB.createOp(getOpcode(Family::MOVVA, Lanes.Bits), B.CreateAnd(LastIndex, LaneCount - 1));
  Type *Ty = Last.Source->getType();
  Value *Result = nullptr;
  for (auto [Part, Register] : enumerate(Lanes.Parts)) {
    Value *Element = extractFirstLane(
        VB.createOp(getOpcode(Family::SHFL, Lanes.Bits), {Register, Control}), Lanes.Bits,
        Last.Lanes->isSigned(), B.getIntNTy(Ty->getScalarSizeInBits()));
    Result = Result ? B.CreateSelect(B.CreateICmpUGE(LastIndex, VB.getInt32(Part * LaneCount)),
                                     Element, Result)
                    : Element;
  }
  return B.CreateBitCast(Result, Ty);
}
