// Estimates the cycles of a candidate from its IR: ResMII by packing the operations into bundles,
// RecMII from their latencies, and penalties for bank conflicts and register pressure.

#include "llvm-target/Vectorize/CostModel.h"
#include "lib/isa/bundle.h"
#include "lib/timing/timing.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// An opcode with the same slots as the machine instructions of I, and their count.
static std::pair<q7_opcode, unsigned> estimateInstructions(const Instruction &I) {
  constexpr unsigned NewtonSteps = 14, MaskedStoreSteps = 6;
  if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&I))
    return {*Opcode, 1};
  auto *Address = dyn_cast<GetElementPtrInst>(&I);
  if (isa<PHINode, BitCastInst, ExtractValueInst, BranchInst, ICmpInst, InsertElementInst>(I) ||
      (Address && isa<ConstantInt, ExtractValueInst>(Address->getOperand(1))) ||
      (I.hasNUses(2) && any_of(I.users(), IsaPred<ICmpInst>) &&
       any_of(I.users(), IsaPred<PHINode>)))
    return {Q7_OP_NOP, 0};
  // The plain accesses of a block loop, of which the shuffles only change the length.
  if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isVectorTy()) {
    bool IsLocal = isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&I)));
    return isa<LoadInst>(I) ? std::pair(Q7_OP_IVP_LAV2NX8_XP, IsLocal ? 0U : 2U)
                            : std::pair(Q7_OP_IVP_SAV2NX8_XP, IsLocal ? 0U : 2U);
  }
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
      Shuffle && (Shuffle->isIdentityWithPadding() || Shuffle->isIdentityWithExtract()))
    return {Q7_OP_NOP, 0};
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::masked_store)
    return {Q7_OP_IVP_SHFL2NX8, MaskedStoreSteps};
  if (!I.getType()->isVectorTy())
    return {Q7_OP_ADDI_A, 1};
  switch (isa<IntrinsicInst>(I) ? cast<IntrinsicInst>(I).getIntrinsicID() : 0) {
  case Intrinsic::sqrt:
    return {Q7_OP_IVP_MULAN_2XF32, NewtonSteps};
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return {Q7_OP_IVP_MULAN_2XF32, 1};
  case Intrinsic::fabs:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    return {Q7_OP_IVP_MAXNUMN_2XF32, 1};
  }
  if (I.isIntDivRem())
    return I.getType()->getScalarSizeInBits() == 16 ? std::pair(Q7_OP_IVP_DIVNX16U_4STEP, 8U)
                                                    : std::pair(Q7_OP_IVP_MULN_2X16X32_0, 30U);
  if (I.getOpcode() == Instruction::FDiv)
    return {Q7_OP_IVP_MULAN_2XF32, NewtonSteps};
  return {I.isBinaryOp()     ? Q7_OP_IVP_ADDN_2XF32
          : isa<FCmpInst>(I) ? Q7_OP_IVP_OLTN_2XF32
                             : Q7_OP_IVP_FLOATN_2X32,
          1};
}

/// Packs Block by first fit, starting with the operations that have the fewest legal slots.
static unsigned countBundles(const BasicBlock &Block) {
  SmallVector<q7_opcode, 64> Operations;
  for (const Instruction &I : Block) {
    auto [Opcode, Count] = estimateInstructions(I);
    Operations.append(Count, Opcode);
    // An instruction that updates a loop-invariant accumulator needs a copy of it.
    if (auto *Call = dyn_cast<CallInst>(&I); Call && getOpaqueTypeFile(I.getType()) == Q7_FILE_WVEC)
      if (auto *Input = dyn_cast<Instruction>(Call->getArgOperand(0));
          Input && Input->getType() == I.getType() && Input->getParent() != &Block &&
          !isa<PHINode>(Input))
        Operations.push_back(Q7_OP_IVP_MOVWW);
  }
  sort(Operations, [](q7_opcode A, q7_opcode B) {
    return std::pair(popcount(q7_instructions[A].slots), A) <
           std::pair(popcount(q7_instructions[B].slots), B);
  });
  SmallVector<SmallVector<q7_opcode, Q7_MAX_SLOTS>, 16> Bundles;
  size_t FirstFit = 0;
  for (auto [Index, Opcode] : enumerate(Operations)) {
    if (Index && Opcode != Operations[Index - 1])
      FirstFit = 0;
    for (; FirstFit < Bundles.size(); ++FirstFit) {
      auto &Bundle = Bundles[FirstFit];
      Bundle.push_back(Opcode);
      if (Bundle.size() <= Q7_MAX_SLOTS && q7_assign_slots(&q7_unrestricted_rules, Bundle.data(),
                                                           Bundle.size(), nullptr) == Q7_LEGAL)
        break;
      Bundle.pop_back();
    }
    if (FirstFit == Bundles.size())
      Bundles.push_back({Opcode});
  }
  return Bundles.size();
}

/// The cycles that a gather or scatter stalls for its most-accessed bank.
static unsigned estimateBankConflicts(const Instruction &I) {
  std::optional<IRAccess> Access = matchAccess(const_cast<Instruction &>(I));
  if (!Access || !Access->Desc || Access->Desc->mode != Q7_MODE_SCATTERED)
    return 0;
  auto *Offsets = dyn_cast<ConstantDataVector>(Access->Pointer[1].get());
  std::array<unsigned, Q7_SUB_BANKS> AccessCounts = {};
  for (unsigned Lane = 0; Offsets && Lane < Offsets->getNumElements(); ++Lane)
    ++AccessCounts[Offsets->getElementAsInteger(Lane) / Q7_SUB_BANK_BYTES % Q7_SUB_BANKS];
  constexpr unsigned RandomOffsetStalls = 3;
  return Offsets ? *max_element(AccessCounts) - 1 : RandomOffsetStalls;
}

static bool isAccumulator(const Value *V) {
  return getOpaqueTypeFile(V->getType()) == Q7_FILE_WVEC;
}

static unsigned estimateLatency(const Instruction &From, const Instruction &To) {
  constexpr int VectorReadStage = 10;
  auto [Opcode, Count] = estimateInstructions(From);
  if (!Count)
    return 0;
  if (q7_instructions[Opcode].may_store || (isAccumulator(&From) && isAccumulator(&To)))
    return 1;
  const q7_instruction *Writer = &q7_instructions[Opcode];
  return Count * q7_compute_latency(q7_get_ready_stage(Writer, Writer->def_stage), VectorReadStage);
}

/// The latency of the recurrence through Phi or, if Phi is null, of the critical path of Block.
static unsigned computeCriticalPath(const BasicBlock &Block, const PHINode *Phi) {
  SmallDenseMap<const Value *, unsigned, 32> IssueCycles;
  unsigned PathLength = 0;
  if (Phi)
    IssueCycles[Phi] = 0;
  for (const Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    std::optional<unsigned> Ready = Phi ? std::nullopt : std::optional(0U);
    for (const Value *Operand : I.operands())
      if (auto Found = IssueCycles.find(Operand); Found != IssueCycles.end())
        Ready = std::max(Ready.value_or(0),
                         Found->second + estimateLatency(*cast<Instruction>(Operand), I));
    if (!Ready)
      continue;
    IssueCycles[&I] = *Ready;
    if (!Phi || Phi->getIncomingValueForBlock(&Block) == &I)
      PathLength = std::max(PathLength, *Ready + (Phi ? estimateLatency(I, *Phi) : 1));
  }
  return PathLength;
}

/// The II of the pipelined loop Body, or nothing if it needs too many accumulators.
static std::optional<unsigned> estimateII(const BasicBlock &Body) {
  // The registers available to values that are live throughout the loop; temporaries use the rest.
  constexpr unsigned FreeVectors = 22, FreeAddresses = 13, AccumulatorCount = 4;
  SmallPtrSet<const Value *, 32> LiveThrough;
  SmallPtrSet<const Value *, 8> Carried; // the loop-carried accumulators
  unsigned Occupancy = 0;                // of the other accumulators, in cycles
  unsigned II = countBundles(Body), Stalls = 0;
  for (const Instruction &I : Body) {
    Stalls += estimateBankConflicts(I);
    if (auto *Phi = dyn_cast<PHINode>(&I)) {
      LiveThrough.insert(Phi);
      Carried.insert(Phi);
      if (I.getType()->isVectorTy())
        II = std::max(II, computeCriticalPath(Body, Phi));
      continue;
    }
    if (isAccumulator(&I) && isAccumulator(I.getOperand(0)) && Carried.contains(I.getOperand(0)))
      Carried.insert(&I);
    else if (isAccumulator(&I))
      Occupancy += isAccumulator(I.getOperand(0)) ? 1 : 3;
    for (const Value *Operand : I.operands()) {
      auto *Definition = dyn_cast<Instruction>(Operand);
      if (Definition ? Definition->getParent() != &Body
                     : isa<Argument>(Operand) || Operand->getType()->isVectorTy())
        LiveThrough.insert(Operand);
    }
  }

  unsigned LiveAccumulators = count_if(LiveThrough, isAccumulator);
  unsigned Addresses =
      count_if(LiveThrough, [](const Value *V) { return !V->getType()->isVectorTy(); });
  unsigned Vectors = count_if(LiveThrough, [](const Value *V) {
    return V->getType()->getPrimitiveSizeInBits() == VectorBits && !getOpaqueTypeFile(V->getType());
  });
  // Sums that start at zero are copies of a further accumulator, if a loop encloses this one.
  if (LiveAccumulators + (Occupancy || any_of(Carried, isAccumulator)) > AccumulatorCount)
    return std::nullopt;
  if (Occupancy)
    II = std::max<unsigned>(II, divideCeil(Occupancy, AccumulatorCount - LiveAccumulators));
  // A partial sum that several sums continue stays in an accumulator until the last of them starts.
  constexpr unsigned AccumulatorSpillCycles = 8;
  unsigned HeldAccumulators =
      LiveAccumulators + count_if(Body, [&](const Instruction &I) {
        return isAccumulator(&I) && !Carried.contains(&I) && count_if(I.users(), isAccumulator) > 1;
      });
  if (HeldAccumulators > std::max(LiveAccumulators, AccumulatorCount - 1))
    II += AccumulatorSpillCycles * (HeldAccumulators + 1 - AccumulatorCount);
  // The longer the body, the more likely its temporaries are to spill.
  constexpr unsigned MaxIIWithoutSpills = 32;
  II += (std::max(II, MaxIIWithoutSpills) - MaxIIWithoutSpills) / 2;
  return II + Stalls + 2 * (std::max(Addresses, FreeAddresses) - FreeAddresses) +
         std::max(Vectors, FreeVectors) - FreeVectors;
}

std::optional<CostEstimate> Q7::vectorize::estimateCost(const LoopSkeleton &Skeleton,
                                                        double TripCount) {
  assert(Skeleton.Failure.empty() && "a failed skeleton is incomplete");
  CostEstimate Cost;
  SmallPtrSet<const Value *, 16> Constants;
  for (const BasicBlock *Block : Skeleton.Blocks)
    for (const Instruction &I : *Block)
      for (const Value *Operand : I.operands())
        if (isa<Constant>(Operand) && Operand->getType()->isVectorTy())
          Constants.insert(Operand);
  // Code that runs once overlaps some of its stalls with what surrounds it.
  unsigned ExitBundles = countBundles(*Skeleton.End);
  Cost.Cycles =
      Constants.size() + countBundles(*Skeleton.Setup) +
      (ExitBundles + std::max(ExitBundles, computeCriticalPath(*Skeleton.End, nullptr))) / 2.0;

  // On average, half a vector is left over.
  double VectorTripCount =
      std::max(TripCount / Skeleton.Plan.VF + (Skeleton.HasTail ? -0.5 : 0.5), 0.5);
  auto AddLoopCost = [&](const BasicBlock &Body, double LoopTripCount, double EntryCount) {
    std::optional<unsigned> II = estimateII(Body);
    Cost.II = II.value_or(0);
    Cost.Cycles += EntryCount * ((LoopTripCount - 1) * Cost.II +
                                 std::max(computeCriticalPath(Body, nullptr), Cost.II));
    return II.has_value();
  };
  for (auto [Body, LoopTripCount] : Skeleton.InnerBodies)
    if (!AddLoopCost(*Body, LoopTripCount, Skeleton.Body ? VectorTripCount : 1))
      return std::nullopt;
  if (Skeleton.Body && Skeleton.InnerBodies.empty() &&
      !AddLoopCost(*Skeleton.Body, VectorTripCount, 1))
    return std::nullopt;
  return Cost;
}

uint64_t Q7::vectorize::estimateMaxTripCount(const Loop &L, ScalarEvolution &SE) {
  uint64_t MaxTripCount = SE.getSmallConstantMaxTripCount(&L);
  if (!MaxTripCount)
    MaxTripCount = UINT32_MAX;
  std::optional<Loop::LoopBounds> Bounds = L.getBounds(SE);
  if (!Bounds || !Bounds->getFinalIVValue().getType()->isIntegerTy(32))
    return MaxTripCount;
  const SCEV *Low = SE.getSCEV(&Bounds->getInitialIVValue()),
             *High = SE.getSCEV(&Bounds->getFinalIVValue());
  if (Bounds->getDirection() == Loop::LoopBounds::Direction::Decreasing)
    std::swap(Low, High);
  if (!SE.isKnownNonNegative(Low) || !SE.getSignedRangeMax(High).isStrictlyPositive())
    return MaxTripCount;
  return std::min(MaxTripCount, SE.getSignedRangeMax(High).getZExtValue() + 1);
}

double Q7::vectorize::getExpectedTripCount(const LoopModel &Model) {
  if (isa<SCEVConstant>(Model.Count))
    return Model.MaxCount;
  // A nested loop more likely covers one dimension of an array than a whole buffer.
  const Loop &L = Model.Source;
  return std::min<double>(Model.MaxCount, !L.isInnermost() ? 128 : L.isOutermost() ? 2048 : 384);
}

bool Q7::vectorize::isProfitableAtExpectedTripCount(const LoopModel &Model, double Cycles) {
  // Below this trip count, the inner loop is the better one to vectorize.
  constexpr unsigned MinOuterTripCount = 16;
  if (!Model.Source.isInnermost())
    return Model.MaxCount >= MinOuterTripCount;
  // Per-lane accesses are no faster than scalar ones, so assume a scalar loop with full bundles.
  double ScalarOperationsPerCycle = countPerLaneAccesses(Model) ? 3 : 2;
  return Cycles + Model.Checks.size() <
         getExpectedTripCount(Model) * Model.ScalarOperations / ScalarOperationsPerCycle;
}

/// The cycles of one iteration of a scalar loop, its inner loops included.
static double estimateScalarIterationCycles(const Loop &L, const LoopModel &Model) {
  constexpr double LoopControlOperations = 3, OperationsPerCycle = 2.5;
  double OperationCount = -LoopControlOperations, Cycles = 0;
  for (BasicBlock *Block : L.blocks())
    if (none_of(L, [&](Loop *Inner) { return Inner->contains(Block); }))
      OperationCount += count_if(*Block, [&](Instruction &I) {
        return !isa<PHINode, CastInst, GetElementPtrInst>(I) && !L.hasLoopInvariantOperands(&I);
      });
  for (const InnerLoop &Inner : Model.InnerLoops)
    // An inner loop without a recurrence is dead, and is deleted later.
    if (Inner.Source->getParentLoop() == &L &&
        any_of(Model.InnerStates,
               [&](const InnerState &State) { return Inner.Source->contains(State.Owner); }))
      Cycles += getLikelyTripCount(Inner) * estimateScalarIterationCycles(*Inner.Source, Model);
  return Cycles + std::max(OperationCount / OperationsPerCycle, 1.0);
}

unsigned Q7::vectorize::countPerLaneAccesses(const LoopModel &Model) {
  return count_if(Model.Gathers,
                  [](const GatherBase &Base) { return Base.Lowering == GatherLowering::PerLane; });
}

double Q7::vectorize::estimatePerLaneStalls(const LoopModel &Model) {
  // Each address moves from a vector register. That stalls for 1 cycle in a pipelined loop, and for
  // about 10 if register pressure serializes the accesses.
  constexpr double StallsPerAccess = 3;
  return StallsPerAccess * countPerLaneAccesses(Model);
}

bool Q7::vectorize::isProfitableAt(const LoopModel &Model, const LoopSkeleton &Skeleton,
                                   uint64_t TripCount) {
  double Overhead = Skeleton.Guard->size() / 2.0;
  if (!Model.Source.isInnermost())
    for (const BasicBlock *Block : Skeleton.Blocks)
      if (!is_contained(make_first_range(Skeleton.InnerBodies), Block))
        Overhead += Block->size() / 2.0;
  // The first vector iteration costs the same however few of its lanes are active.
  double CostedTripCount = std::max<double>(TripCount, Skeleton.Plan.VF / 2.0);
  double Cycles =
      Overhead + estimateCost(Skeleton, CostedTripCount).value_or(CostEstimate()).Cycles;
  Cycles += alignTo(TripCount, Skeleton.Plan.VF) * estimatePerLaneStalls(Model);
  // estimateCost assumes some overlap with the surrounding code. A short-trip-count version is
  // pipelined and overlaps more; straight-line code behind a trip count guard does not overlap.
  bool IsConstant = isa<SCEVConstant>(Model.Count);
  Cycles *= Skeleton.Body ? 1.2 : Model.IsOneVector ? 0.7 : IsConstant ? 1.0 : 2.0;
  constexpr double ScalarEntryCycles = 8;
  double ScalarCycles =
      (IsConstant ? 0.0 : ScalarEntryCycles) +
      TripCount * estimateScalarIterationCycles(Model.Source, Model) / Model.RerollFactor;
  // A fully unrolled scalar loop folds its addresses and fills its bundles.
  constexpr uint64_t MaxFullUnrollCount = 16;
  if (IsConstant && TripCount <= MaxFullUnrollCount)
    ScalarCycles *= 0.8;
  return Cycles <= ScalarCycles;
}
