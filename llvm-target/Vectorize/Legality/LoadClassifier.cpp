// Classifies loads. See LoadClassifier.h.

#include "llvm-target/Vectorize/Legality/LoadClassifier.h"
#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"
#include "llvm-target/Vectorize/Legality/BlockAccesses.h"
#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/ComputedTables.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/LocalMemory.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The largest tables for which selects are faster than a gather, and than per-lane loads.
static constexpr int MaxLocalTableBytes = 4 * VectorBytes, MaxTableBytes = 16 * VectorBytes;

namespace {

/// Replaces i / Repeat with i.
struct DivisionRemover : SCEVRewriteVisitor<DivisionRemover> {
  DivisionRemover(ScalarEvolution &SE, const Loop &L) : SCEVRewriteVisitor(SE), L(L) {}

  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *AddRec) {
    HasUndividedAddRec |= AddRec->getLoop() == &L;
    return AddRec;
  }
  /// InstCombine rewrites (i & ~1) + 1 as i | 1.
  const SCEV *visitUnknown(const SCEVUnknown *Unknown) {
    using namespace PatternMatch;
    Value *Counter;
    if (!match(Unknown->getValue(), m_Or(m_Value(Counter), m_One())) ||
        SE.isLoopInvariant(Unknown, &L))
      return Unknown;
    const SCEV *Two = SE.getConstant(Unknown->getType(), 2);
    return SE.getAddExpr(SE.getMulExpr(visit(SE.getUDivExpr(SE.getSCEV(Counter), Two)), Two),
                         SE.getOne(Unknown->getType()));
  }
  const SCEV *visitUDivExpr(const SCEVUDivExpr *Quotient) {
    auto *Counter = dyn_cast<SCEVAddRecExpr>(Quotient->getLHS());
    int64_t Divisor = getConstantValue(Quotient->getRHS()).value_or(0);
    if (Repeat || (Divisor != 2 && Divisor != 4) || !Counter || Counter->getLoop() != &L ||
        !Counter->getStart()->isZero() || !Counter->getOperand(1)->isOne() ||
        Counter->getType()->getIntegerBitWidth() < 32)
      return Quotient;
    Repeat = Divisor;
    return Counter;
  }

  const Loop &L;
  int Repeat = 0;
  bool HasUndividedAddRec = false;
};

} // namespace

Expr *LoadClassifier::translateLoad(LoadInst &I, const SCEV *Address, Expr *Mask) {
  int Bytes = getBitWidth(&I) / 8;
  Model.NarrowestBits = std::min(Model.NarrowestBits, getBitWidth(&I));

  if (auto *AddRec = dyn_cast<SCEVAddRecExpr>(Address);
      AddRec && AddRec->getLoop() != &L && L.contains(AddRec->getLoop()))
    return translateInnerLoad(I, Address, Mask);

  // InstCombine folds a select or phi of loads into a load from a select or phi of pointers.
  if (Expr *Blend = Addresses.translateAlternatives(
          Address, SE.getPointerBase(Address), Mask, Masks,
          [&](const SCEV *Arm, Expr *ArmMask) { return translateLoad(I, Arm, ArmMask); }))
    return Blend;

  if (Expr *Element = BlockAccessClassifier(*this, Addresses).tryAddLoad(I, Address, Mask))
    return Element;

  bool IsOwnAddress = Address == SE.getSCEV(I.getPointerOperand());
  auto AddRec = Addresses.matchAffineAddress(Address);
  if (Expr *Repeated = !AddRec && Mask->equalsConstant(1) ? matchRepeatedLoad(I, Address) : nullptr)
    return Repeated;
  if (!AddRec)
    return IsOwnAddress ? translateIndexedLoad(I, Mask) : Addresses.reportVariantBase(I);
  auto [Start, Step] = *AddRec;
  std::optional<int64_t> ConstantStep = getConstantValue(Step);
  // Store-to-load forwarding within the iteration.
  for (StridedAccess &Store : Model.Stores)
    if (L.isInnermost() && Store.Start == Start && ConstantStep == Store.Step &&
        Store.Bytes == Bytes && Store.Mask->equalsConstant(1) && !Store.OutputPointer)
      return Store.Stored;

  Model.Accesses.push_back({&I, Start, Step, Bytes, true});
  if (ConstantStep &&
      (isStreamStep(*ConstantStep, Bytes) ||
       shouldReverseRecords(Model, Start, *ConstantStep, Bytes)) &&
      (Mask->equalsConstant(1) || Addresses.isAlwaysAccessed(Address, getBitWidth(&I), false) ||
       (IsOwnAddress && isDereferenceableAndAlignedInLoop(&I, &L, SE, DT, &AC))))
    return getStridedLoad({Start, int(*ConstantStep), Bytes});
  Expr *Stride = Translator.translateInvariantSCEV(Step);
  if (!Stride)
    return reportFailureAt(I, "UnsupportedLoadStride", "the stride of the load",
                           "is not a sum or product of loop-invariant integers");
  return createGather(I, Start, Step, DAG.createMul(DAG.getLaneIndex(), Stride), Mask);
}

Expr *LoadClassifier::matchForwardedLoad(PHINode &Phi) {
  Value *First = Phi.getIncomingValueForBlock(L.getLoopPreheader()), *Next = &Phi;
  int Delay = 0;
  for (auto *ChainPhi = &Phi;
       ChainPhi && ChainPhi->getParent() == L.getHeader() && Delay < VectorBytes;
       ChainPhi = dyn_cast<PHINode>(Next), ++Delay)
    Next = ChainPhi->getIncomingValueForBlock(L.getLoopLatch());
  // Each phi of the chain must be an earlier element too.
  auto *NextPhi = dyn_cast<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (Delay == VectorBytes || (Delay > 1 && !matchForwardedLoad(*NextPhi)))
    return nullptr;

  auto *Extension = dyn_cast<CastInst>(Next);
  if (Extension) {
    auto *InitialExtension = dyn_cast<CastInst>(First);
    if (!isa<ZExtInst, SExtInst>(Extension) || !InitialExtension ||
        !InitialExtension->isSameOperationAs(Extension))
      return nullptr;
    First = InitialExtension->getOperand(0), Next = Extension->getOperand(0);
  }
  auto *InitialLoad = dyn_cast<LoadInst>(First), *LoopLoad = dyn_cast<LoadInst>(Next);
  if (!InitialLoad || !LoopLoad || !InitialLoad->isSimple() ||
      !is_contained({8U, 16U, 32U}, getBitWidth(LoopLoad)))
    return nullptr;
  auto AddRec = matchAffineAddRec(SE.getSCEV(LoopLoad->getPointerOperand()), L);
  std::optional<int64_t> Step = AddRec ? getConstantValue(AddRec->second) : std::nullopt;
  const SCEV *Start = SE.getSCEV(InitialLoad->getPointerOperand());
  int Bytes = getBitWidth(LoopLoad) / 8;
  if (!Step || !isStreamStep(*Step, Bytes) ||
      getConstantDistance(SE, Start, AddRec->first) != Delay * *Step)
    return nullptr;

  // Nothing may write the array between the initial load and the end of the loop.
  auto Array = MemoryLocation::getBeforeOrAfter(LoopLoad->getPointerOperand());
  auto MayWriteArray = [&](Instruction &I) {
    return I.mayWriteToMemory() && isModSet(AA.getModRefInfo(&I, Array));
  };
  for (BasicBlock *Block = L.getLoopPreheader();; Block = Block->getSinglePredecessor()) {
    bool IsFirst = Block == InitialLoad->getParent();
    if (!Block || std::any_of(IsFirst ? InitialLoad->getIterator() : Block->begin(), Block->end(),
                              MayWriteArray))
      return nullptr;
    if (IsFirst)
      break;
  }
  if (any_of(L.blocks(), [&](BasicBlock *Block) { return any_of(*Block, MayWriteArray); }))
    return nullptr;
  Expr *N = getStridedLoad({Start, int(*Step), Bytes});
  return DAG.createWrap(N, 8 * Bytes, isa_and_nonnull<SExtInst>(Extension));
}

Expr *LoadClassifier::getStridedLoad(const StridedAccess &Load) {
  auto GetKey = [](const StridedAccess &E) {
    return std::tie(E.Start, E.Step, E.Bytes, E.Inner, E.Repeat);
  };
  auto Found = find_if(Model.Loads,
                       [&](const StridedAccess &Other) { return GetKey(Other) == GetKey(Load); });
  unsigned Index = Found - Model.Loads.begin();
  if (Found == Model.Loads.end())
    Model.Loads.push_back(Load);
  return DAG.createExpr(Op::Load, ValueRange::getFullRange(8 * Load.Bytes, false), {}, Index);
}

Expr *LoadClassifier::matchRepeatedLoad(LoadInst &I, const SCEV *Address) {
  DivisionRemover Rewriter(SE, L);
  auto AddRec = matchAffineAddRec(Rewriter.visit(Address), L);
  int Bytes = getBitWidth(&I) / 8, Repeat = Rewriter.Repeat;
  if (!AddRec || !Repeat || Rewriter.HasUndividedAddRec)
    return nullptr;
  int64_t Step = getConstantValue(AddRec->second).value_or(0);
  if (Step <= 0 || !isStreamStep(Step, Bytes))
    return nullptr;
  Type *Word = Model.Count->getType();
  const SCEV *LastIndex =
      SE.getUDivExpr(SE.getMinusSCEV(Model.Count, SE.getOne(Word)), SE.getConstant(Word, Repeat));
  Model.Accesses.push_back({&I, AddRec->first, SE.getZero(Word), Bytes, false,
                            SE.getMulExpr(LastIndex, AddRec->second)});
  return getStridedLoad({AddRec->first, int(Step), Bytes, {}, Repeat});
}

Expr *LoadClassifier::translateInnerLoad(LoadInst &I, const SCEV *Address, Expr *Mask) {
  InnerSteps Steps;
  const SCEV *Zero = SE.getZero(Model.Count->getType()), *MinOffset = Zero, *InnerLoopExtent = Zero;
  for (const InnerLoop &Inner : reverse(Model.InnerLoops)) {
    auto *AddRec = dyn_cast<SCEVAddRecExpr>(Address);
    if (!AddRec || AddRec->getLoop() != Inner.Source)
      continue;
    const SCEV *Step = AddRec->getOperand(1);
    if (!AddRec->isAffine() || !SE.isLoopInvariant(Step, &L) || !Inner.Source->contains(&I))
      return reportFailureAt(I, "NonAffineInnerLoad", "the address of the load",
                             "is not affine in the inner loop");
    const SCEV *Displacement =
        SE.getMulExpr(SE.getMinusSCEV(Inner.Count, SE.getOne(Zero->getType())), Step);
    const SCEV *NegativePart =
        SE.isKnownNonNegative(Step) ? Zero : SE.getSMinExpr(Displacement, Zero);
    MinOffset = SE.getAddExpr(MinOffset, NegativePart);
    InnerLoopExtent = SE.getMinusSCEV(SE.getAddExpr(InnerLoopExtent, Displacement),
                                      SE.getAddExpr(NegativePart, NegativePart));
    Steps.insert(Steps.begin(), {Inner.Source, Step});
    Address = AddRec->getStart();
  }

  auto [Start, Step] = matchAffineAddRec(Address, L).value_or(std::pair(Address, Zero));
  auto *ConstantStep = dyn_cast<SCEVConstant>(Step);
  int Bytes = getBitWidth(&I) / 8,
      Distance = ConstantStep ? ConstantStep->getAPInt().getSExtValue() : -1;
  if (!Mask->equalsConstant(1) || !SE.isLoopInvariant(Start, &L) || I.getAlign() < Bytes ||
      Distance < 0 || (Distance && !isStreamStep(Distance, Bytes)))
    return reportFailureAt(I, "NonConsecutiveInnerLoad", "the load",
                           "is conditional, misaligned or not consecutive in the outer loop");
  Model.Accesses.push_back(
      {&I, SE.getAddExpr(Start, MinOffset), Step, Bytes, false, InnerLoopExtent});
  return getStridedLoad({Start, Distance, Bytes, Steps});
}

Expr *LoadClassifier::translateIndexedLoad(LoadInst &I, Expr *Mask) {
  std::optional<IndexedAddress> Address = Addresses.decomposeAddress(I);
  if (!Address)
    return getPlaceholder(&I);
  if (Expr *Entry = computeTableEntry(Model, *Address, getAccessSize(I)))
    return Entry;
  auto [Base, Step, Offset, IsElementMultiple] = *Address;
  Expr *Stride = Translator.translateInvariantSCEV(Step);
  if (!Stride)
    return reportFailureAt(I, "UnsupportedLoadStride", "the stride of the load",
                           "is not a sum or product of loop-invariant integers");

  ValueRange OffsetRange = Offset->Values;
  if (OffsetRange.fitsInBits(24, true))
    Model.Accesses.push_back(
        {&I, SE.getAddExpr(Base, SE.getConstant(Step->getType(), uint32_t(OffsetRange.Low))), Step,
         int64_t(OffsetRange.High - OffsetRange.Low) + getBitWidth(&I) / 8, Offset->isConstant()});
  else
    Model.Accesses.push_back({&I, nullptr, nullptr, 0, false});
  std::optional<LookupTable> Table = Addresses.matchLookupTable(
      *Address, getAccessSize(I), isKnownLocal(Model, Base) ? MaxLocalTableBytes : MaxTableBytes);
  if (Expr *Entry = Table ? createTableLookup(I, *Table, Mask) : nullptr)
    return Entry;
  return createGather(I, Base, Step,
                      DAG.createAdd(Offset, DAG.createMul(DAG.getLaneIndex(), Stride)), Mask);
}

Expr *LoadClassifier::createTableLookup(LoadInst &I, const LookupTable &Table, Expr *Mask) {
  auto [Start, Length, Index] = Table;
  Type *Word = Model.Count->getType();
  auto *Object = dyn_cast<SCEVUnknown>(SE.getPointerBase(Start));
  int64_t ObjectOffset = getConstantValue(SE.removePointerBase(Start)).value_or(-1);
  if (!Object || ObjectOffset < 0 ||
      !isDereferenceableAndAlignedPointer(Object->getValue(), Align(1),
                                          APInt(32, ObjectOffset + Length), I.getDataLayout())) {
    Model.HasRangeSpeculation |= Mask->equalsConstant(1);
    if (!Model.AllowRangeVersioning || !Mask->equalsConstant(1))
      return nullptr;
    addPageCheck("table within one page", Start, Length);
  }
  Model.Gathers.push_back({Start, SE.getZero(Word), getAccessSize(I), Length});
  return DAG.createExpr(Op::Gather, ValueRange::getFullRange(getBitWidth(&I), false), {Index},
                        Model.Gathers.size() - 1);
}

Expr *LoadClassifier::createGather(LoadInst &I, const SCEV *Base, const SCEV *Step, Expr *Offset,
                                   Expr *Mask) {
  int Bytes = getBitWidth(&I) / 8;
  if (!L.isInnermost())
    return reportFailureAt(I, "GatherInOuterLoop", "the load",
                           "needs a gather, which is supported only in an innermost loop");
  if (I.getAlign() < Bytes)
    return reportFailureAt(I, "MisalignedGather", "the load",
                           "needs a gather, but is not aligned to its size");
  bool IsConsecutive = getConstantValue(Step) == Bytes &&
                       Offset == DAG.createMul(DAG.getLaneIndex(), DAG.getConstant(Bytes));
  GatherLowering Lowering = requireLocalMemory(Model, Base)       ? GatherLowering::Native
                            : IsConsecutive                       ? GatherLowering::MaskedLines
                            : Step->isZero() && Offset->IsUniform ? GatherLowering::MaskedElement
                                                                  : GatherLowering::PerLane;
  auto CreateGather = [&](const SCEV *Start, Expr *ByteOffset, int Size) {
    Model.Gathers.push_back({Start, Step, Size, 0, Lowering});
    return DAG.createExpr(Op::Gather, ValueRange::getFullRange(8 * Size, false), {ByteOffset, Mask},
                          Model.Gathers.size() - 1);
  };
  if (Lowering != GatherLowering::Native || Bytes == 4 || Offset->Values.fitsInBits(16, false))
    return CreateGather(Base, Offset, Bytes);
  Type *Word = Model.Count->getType();
  if (Int Low = Offset->Values.Low; Offset->Values.High - Low < getPowerOfTwo(16))
    return CreateGather(SE.getAddExpr(Base, SE.getConstant(Word, uint32_t(Low))),
                        DAG.createSub(Offset, DAG.getConstant(Low)), Bytes);

  // Only 32-bit gathers have 32-bit offsets, so load the aligned word that contains the element.
  Expr *BaseMisalignment = DAG.createExpr(Op::BaseMisalignment, {0, 3}, {}, Model.Gathers.size());
  Expr *ByteOffset = DAG.createAdd(Offset, BaseMisalignment);
  Expr *ContainingWord = CreateGather(
      Base,
      DAG.createSub(DAG.createBitwise(Op::And, ByteOffset, DAG.getConstant(-4)), BaseMisalignment),
      4);
  return DAG.createWrap(
      DAG.createShr(ContainingWord,
                    DAG.createMul(DAG.createWrap(ByteOffset, 2, false), DAG.getConstant(8))),
      getBitWidth(&I), false);
}
