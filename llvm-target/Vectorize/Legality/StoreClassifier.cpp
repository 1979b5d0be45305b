// Classifies stores. See StoreClassifier.h.

#include "llvm-target/Vectorize/Legality/StoreClassifier.h"
#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"
#include "llvm-target/Vectorize/Legality/BlockAccesses.h"
#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm-target/Vectorize/Legality/LocalMemory.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

void StoreClassifier::addStore(StoreInst &I) {
  addStore(I, SE.getSCEV(I.getPointerOperand()), Masks.getBlockMask(I.getParent()));
}

void StoreClassifier::addStore(StoreInst &I, const SCEV *Address, Expr *Mask) {
  // SimplifyCFG sinks the stores of both branches into one, whose address has a select or phi.
  if (L.isInnermost() && Addresses.translateAlternatives(Address, Address, Mask, Masks,
                                                         [&](const SCEV *Arm, Expr *ArmMask) {
                                                           addStore(I, Arm, ArmMask);
                                                           return DAG.getConstant(0);
                                                         }))
    return;
  unsigned Bits = getBitWidth(I.getValueOperand());
  int Bytes = Bits / 8;
  auto AddRec = Addresses.matchAffineAddress(Address);
  std::optional<int64_t> Step = AddRec ? getConstantValue(AddRec->second) : std::nullopt;
  Model.NarrowestBits = std::min(Model.NarrowestBits, Bits);
  if (Model.IsBlock &&
      BlockAccessClassifier(*this, Addresses)
          .tryAddStore(I, Address, Translator.translateValue(I.getValueOperand()), Mask))
    return;
  if (!AddRec || LI.getLoopFor(I.getParent()) != &L) {
    if (!L.isInnermost() || Address != SE.getSCEV(I.getPointerOperand()) || !tryAddCompressStore(I))
      reportFailureAt(I, "NonAffineStore", "the address of the store", "is not affine");
    return;
  }
  if (!Step || !isStreamStep(*Step, Bytes))
    return addScatter(I, AddRec->first, AddRec->second, Mask);
  Expr *Stored = Translator.translateValue(I.getValueOperand());
  Model.Accesses.push_back({&I, AddRec->first, AddRec->second, Bytes, true});

  auto Earlier = find_if(Model.Stores, [&](const StridedAccess &Other) {
    return Other.Start == AddRec->first && Other.Step == *Step && Other.Bytes == Bytes &&
           !Other.OutputPointer;
  });
  if (Earlier == Model.Stores.end()) {
    Model.Stores.push_back({AddRec->first, int(*Step), Bytes, {}, 1, Stored, Mask});
    return;
  }
  Earlier->Stored = DAG.createSelect(Mask, Stored, Earlier->Stored, Bits);
  Earlier->Mask = DAG.createOr(Earlier->Mask, Mask);
}

StoreInst *StoreClassifier::matchHistogramUpdate(Instruction &I) {
  using namespace PatternMatch;
  User *Last = &I;
  for (int Step = 0; Step < 2 && isa<LoadInst>(I) && Last->hasOneUse(); ++Step)
    Last = Last->user_back();
  auto *Store = dyn_cast<StoreInst>(Last);
  Value *Bin = getLoadStorePointerOperand(&I);
  Instruction *OldCount;
  bool IsIncrement = Store && Store->getPointerOperand() == Bin &&
                     match(Store->getValueOperand(),
                           m_OneUse(m_Add(m_OneUse(m_Instruction(OldCount)), m_One()))) &&
                     match(OldCount, m_Load(m_Specific(Bin))) &&
                     OldCount->getParent() == Store->getParent();
  return IsIncrement && !matchAffineAddRec(SE.getSCEV(Bin), L) &&
                 !SE.isLoopInvariant(SE.getSCEV(Bin), &L)
             ? Store
             : nullptr;
}

void StoreClassifier::addHistogram(StoreInst &I) {
  constexpr int MaxBins = 512;
  int Bytes = getAccessSize(I);
  std::optional<IndexedAddress> Address = Addresses.decomposeAddress(I);
  std::optional<LookupTable> Bins =
      Address ? Addresses.matchLookupTable(*Address, Bytes, MaxBins * Bytes) : std::nullopt;
  if (!Bins || Bytes == 1 || I.getAlign() < Bytes) {
    reportFailureAt(I, "UnsupportedHistogram", "the histogram",
                    "is not known to have at most 512 aligned bins of 16 or 32 bits");
    return;
  }
  if (!isAllMemoryLocal(Model)) {
    reportFailureAt(I, "NonlocalHistogram", "the histogram",
                    "scatters to the stack, which is not known to be in local data RAM; see "
                    "-massume-local-memory");
    return;
  }
  // Adding the table to the bins costs about one scalar iteration for every four bins.
  Model.addCheck("trip count", Model.Count,
                 SE.getConstant(Model.Count->getType(), Bins->Bytes / Bytes / 4));
  Model.Accesses.push_back({&I, Bins->Start, Address->Step, Bins->Bytes, false});
  Model.Histograms.push_back(
      {unsigned(Model.Gathers.size()), Bins->Index, Masks.getBlockMask(I.getParent())});
  Model.Gathers.push_back({Bins->Start, Address->Step, Bytes, Bins->Bytes});
}

void StoreClassifier::addScatter(StoreInst &I, const SCEV *Start, const SCEV *Step, Expr *Mask) {
  int Bytes = getBitWidth(I.getValueOperand()) / 8;
  if (!Translator.translateInvariantSCEV(Step)) {
    reportFailureAt(I, "UnsupportedStoreStride", "the stride of the store",
                    "is not a sum or product of loop-invariant integers");
    return;
  }
  if (I.getAlign() < Bytes) {
    reportFailureAt(I, "MisalignedScatter", "the store",
                    "needs a scatter, but is not aligned to its size");
    return;
  }
  Expr *Stored = Translator.translateValue(I.getValueOperand());
  Model.Accesses.push_back({&I, Start, Step, Bytes, true});
  for (PendingScatter &Earlier : Scatters)
    if (Earlier.Start == Start && Earlier.Step == Step && Earlier.Bytes == Bytes) {
      Earlier.Stored = DAG.createSelect(Mask, Stored, Earlier.Stored, 8 * Bytes);
      Earlier.Mask = DAG.createOr(Earlier.Mask, Mask);
      return;
    }
  Scatters.push_back({Start, Step, Bytes, Stored, Mask});
}

SmallVector<StoreClassifier::PendingScatter>
StoreClassifier::takeRecord(const PendingScatter &First, int RecordBytes,
                            function_ref<bool()> Accept) {
  auto FindElement = [&](int Offset) {
    return find_if(Scatters, [&](const PendingScatter &Other) {
      return Other.Step == First.Step && Other.Bytes == First.Bytes && Other.Mask == First.Mask &&
             getConstantDistance(SE, First.Start, Other.Start) == Offset;
    });
  };
  // Records are formed from the lowest address upward.
  if (FindElement(-First.Bytes) != Scatters.end())
    return {};
  for (int Offset = 0; Offset < RecordBytes; Offset += First.Bytes)
    if (FindElement(Offset) == Scatters.end())
      return {};
  if (!Accept())
    return {};
  SmallVector<PendingScatter> Elements;
  for (int Offset = 0; Offset < RecordBytes; Offset += First.Bytes) {
    PendingScatter *Element = FindElement(Offset);
    Elements.push_back(*Element);
    Scatters.erase(Element);
  }
  return Elements;
}

bool StoreClassifier::convertToReverseStream(PendingScatter First) {
  int64_t Step = getConstantValue(First.Step).value_or(0);
  if (!shouldReverseRecords(Model, First.Start, Step, First.Bytes) ||
      !First.Mask->equalsConstant(1))
    return false;
  SmallVector<PendingScatter> Elements = takeRecord(First, int(-Step), [] { return true; });
  for (const PendingScatter &Element : Elements)
    Model.Stores.push_back(
        {Element.Start, int(Step), Element.Bytes, {}, 1, Element.Stored, Element.Mask});
  return !Elements.empty();
}

bool StoreClassifier::mergeIntoWord(PendingScatter First) {
  constexpr int WordBytes = 4;
  if (First.Bytes == WordBytes || getConstantValue(First.Step).value_or(0) % WordBytes)
    return false;
  SmallVector<PendingScatter> Elements = takeRecord(First, WordBytes, [&] {
    Type *Word = Model.Count->getType();
    for (const SCEV *Operand : {SE.getPtrToIntExpr(First.Start, Word), First.Step}) {
      const SCEV *Misalignment = SE.getURemExpr(Operand, SE.getConstant(Word, WordBytes));
      if (Misalignment->isZero())
        continue;
      if (isa<SCEVConstant>(Misalignment))
        return false;
      Model.HasRangeSpeculation = true;
      if (!Model.AllowRangeVersioning)
        return false;
      Model.addCheck("alignment", SE.getZero(Word), Misalignment);
    }
    return true;
  });
  if (Elements.empty())
    return false;
  Expr *Stored = DAG.getConstant(0);
  for (auto [Index, Element] : enumerate(Elements))
    Stored =
        DAG.createAdd(Stored, DAG.createShl(DAG.createWrap(Element.Stored, 8 * First.Bytes, false),
                                            DAG.getConstant(Int(Index) * 8 * First.Bytes)));
  Scatters.push_back({First.Start, First.Step, WordBytes, Stored, First.Mask});
  return true;
}

void StoreClassifier::addScatterToModel(const PendingScatter &Store) {
  auto [Start, Step, Bytes, Stored, Mask] = Store;
  GatherLowering Lowering =
      requireLocalMemory(Model, Start) ? GatherLowering::Native : GatherLowering::PerLane;
  // No two lanes may overlap, and the offsets of 32 narrow lanes must fit 16 bits.
  constexpr int LastNarrowLane = 31;
  auto GetConstant = [&](int Value) { return SE.getConstant(Store.Step->getType(), Value); };
  int MaxStep = Bytes == 4 ? INT32_MAX / MaxVF : UINT16_MAX / LastNarrowLane;
  Model.addCheck("stride", GetConstant(MaxStep - Bytes),
                 SE.getMinusSCEV(SE.getAbsExpr(Step, /*IsNSW=*/false), GetConstant(Bytes)));
  Expr *Stride = Translator.translateInvariantSCEV(Step);
  Expr *Offset = DAG.createMul(DAG.getLaneIndex(), Stride);
  // Narrow offsets are unsigned, so with a negative step the base is the last lane's address.
  if (Bytes < 4 && Lowering == GatherLowering::Native) {
    Start = SE.getAddExpr(
        Start, SE.getMulExpr(SE.getSMinExpr(Step, GetConstant(0)), GetConstant(LastNarrowLane)));
    Expr *NegativeStride =
        DAG.createMinMax(Op::Min, DAG.createWrap(Stride, 32, true), DAG.getConstant(0));
    Offset = DAG.createSub(Offset, DAG.createMul(NegativeStride, DAG.getConstant(LastNarrowLane)));
  }
  Model.Scatters.push_back({unsigned(Model.Gathers.size()), Offset, Stored, Mask});
  Model.Gathers.push_back({Start, Step, Bytes, 0, Lowering});
}

void StoreClassifier::finishScatters() {
  for (size_t Index = 0; Index < Scatters.size();)
    Index = convertToReverseStream(Scatters[Index]) ? 0 : Index + 1;
  for (size_t Index = 0; Index < Scatters.size();)
    Index = mergeIntoWord(Scatters[Index]) ? 0 : Index + 1;
  for (const PendingScatter &Store : Scatters)
    addScatterToModel(Store);
}

bool StoreClassifier::tryAddCompressStore(StoreInst &I) {
  const SCEV *Address = SE.getSCEV(I.getPointerOperand());
  Type *Word = Model.Count->getType();
  int Bytes = getAccessSize(I);
  const SCEV *Size = SE.getConstant(Word, Bytes);
  for (PHINode &OutputPointer : L.getHeader()->phis()) {
    bool IsPointer = OutputPointer.getType()->isPointerTy();
    if (!IsPointer && OutputPointer.getType() != Word)
      continue;
    const SCEV *Current = SE.getSCEV(&OutputPointer);
    const SCEV *First = SE.getSCEV(OutputPointer.getIncomingValueForBlock(L.getLoopPreheader()));
    const SCEV *InvariantPart =
        SE.getMinusSCEV(Address, IsPointer ? Current : SE.getMulExpr(Current, Size));
    if (isa<SCEVCouldNotCompute>(InvariantPart) || !SE.isLoopInvariant(InvariantPart, &L) ||
        !isIncrementedWithStore(I, OutputPointer.getIncomingValueForBlock(L.getLoopLatch()),
                                Current,
                                SE.getAddExpr(Current, IsPointer ? Size : SE.getOne(Word))))
      continue;
    const SCEV *Start =
        SE.getAddExpr(InvariantPart, IsPointer ? First : SE.getMulExpr(First, Size));
    Expr *Stored = Translator.translateValue(I.getValueOperand()),
         *Mask = Masks.getBlockMask(I.getParent());
    Model.Accesses.push_back({&I, Start, Size, Bytes, true, nullptr, true});
    Model.Stores.push_back({Start, Bytes, Bytes, {}, 1, Stored, Mask, &OutputPointer});
    return true;
  }
  return false;
}

bool StoreClassifier::isIncrementedWithStore(StoreInst &I, Value *Next, const SCEV *Before,
                                             const SCEV *After) {
  SmallPtrSet<BasicBlock *, 1> Header{L.getHeader()};
  auto IsReachableFromStore = [&](BasicBlock *Block) {
    return Block != L.getHeader() && isPotentiallyReachable(I.getParent(), Block, &Header);
  };
  auto *Merge = dyn_cast<PHINode>(Next);
  if (!Merge || !L.contains(Merge) || Merge->getParent() == I.getParent() ||
      !IsReachableFromStore(Merge->getParent()))
    return false;
  return all_of(Merge->incoming_values(), [&](Use &Incoming) {
    BasicBlock *From = Merge->getIncomingBlock(Incoming);
    const SCEV *IncomingValue = SE.getSCEV(Incoming);
    return IncomingValue == After    ? DT.dominates(I.getParent(), From)
           : IncomingValue == Before ? !IsReachableFromStore(From)
                                     : isIncrementedWithStore(I, Incoming, Before, After);
  });
}
