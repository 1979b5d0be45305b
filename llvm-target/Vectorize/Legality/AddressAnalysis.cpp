// Address analysis that the classification of loads and of stores share. See AddressAnalysis.h.

#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"
#include "llvm-target/Vectorize/Legality/BlockMasks.h"
#include "llvm-target/Vectorize/Legality/ExprTranslator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

void AddressAnalysis::speculateDenseSteps() {
  constexpr size_t MaxRecordElements = 4;
  struct Record {
    const SCEV *Start;
    int ElementBytes;
    SmallSet<int64_t, MaxRecordElements> Offsets = {};
  };
  MapVector<const SCEV *, Record> Records; // by step
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      auto AddRec = Pointer ? matchAffineAddRec(SE.getSCEV(Pointer), L) : std::nullopt;
      if (!AddRec || isa<SCEVConstant>(AddRec->second))
        continue;
      Record &Found =
          Records.insert({AddRec->second, {AddRec->first, getAccessSize(I)}}).first->second;
      if (auto Offset = getConstantDistance(SE, Found.Start, AddRec->first))
        Found.Offsets.insert(*Offset);
    }
  for (auto &[Step, Found] : Records) {
    int64_t ElementCount = Found.Offsets.size(), RecordBytes = ElementCount * Found.ElementBytes;
    if (ElementCount < 2 || Found.Offsets.size() > MaxRecordElements ||
        *max_element(Found.Offsets) - *min_element(Found.Offsets) + Found.ElementBytes !=
            RecordBytes)
      continue;
    Model.HasRangeSpeculation = true;
    if (!Model.AllowRangeVersioning)
      continue;
    const SCEV *DenseStep = SpeculatedSteps[Step] = SE.getConstant(Step->getType(), RecordBytes);
    Model.addCheck("dense stride", SE.getZero(Step->getType()), SE.getMinusSCEV(Step, DenseStep));
  }
}

std::optional<std::pair<const SCEV *, const SCEV *>>
AddressAnalysis::matchAffineAddress(const SCEV *Address) {
  auto AddRec = matchAffineAddRec(Address, L);
  if (AddRec)
    AddRec->second = SpeculatedSteps.lookup_or(AddRec->second, AddRec->second);
  return AddRec;
}

Expr *
AddressAnalysis::translateAlternatives(const SCEV *Address, const SCEV *Part, Expr *Mask,
                                       BlockMasks &Masks,
                                       function_ref<Expr *(const SCEV *, Expr *)> TranslateArm) {
  constexpr size_t MaxAccesses = 64;
  Instruction *Blend = nullptr;
  auto MatchBlend = [&](const SCEV *S) {
    auto *Unknown = dyn_cast<SCEVUnknown>(S);
    auto *I = Unknown ? dyn_cast<Instruction>(Unknown->getValue()) : nullptr;
    if (I && L.contains(I) &&
        (isa<SelectInst>(I) ||
         (isa<PHINode>(I) && L.isInnermost() && I->getParent() != L.getHeader())))
      Blend = I;
    return Blend != nullptr;
  };
  if (Model.Accesses.size() >= MaxAccesses || !SCEVExprContains(Part, MatchBlend))
    return nullptr;
  auto TranslateIncoming = [&](Value *Incoming, Expr *ArmMask) {
    if (Model.Failure)
      return DAG.getConstant(0);
    ValueToSCEVMapTy Replacements{{Blend, SE.getSCEV(Incoming)}};
    return TranslateArm(SCEVParameterRewriter::rewrite(Address, SE, Replacements),
                        DAG.createAnd(Mask, ArmMask));
  };
  if (auto *Select = dyn_cast<SelectInst>(Blend)) {
    Expr *Condition = Translator.translateValue(Select->getCondition());
    Expr *First = TranslateIncoming(Select->getTrueValue(), Condition);
    return DAG.createSelect(Condition, First,
                            TranslateIncoming(Select->getFalseValue(), DAG.createNot(Condition)));
  }
  return Masks.translateBlend(*cast<PHINode>(Blend), TranslateIncoming, AllBits);
}

bool AddressAnalysis::isAlwaysAccessed(const SCEV *Address, unsigned Bits, bool ByStore) {
  auto AccessesAddress = [&](Instruction &I) {
    return (isa<StoreInst>(I) || (isa<LoadInst>(I) && !ByStore)) &&
           getLoadStoreType(&I)->getPrimitiveSizeInBits() == Bits &&
           SE.getSCEV(getLoadStorePointerOperand(&I)) == Address;
  };
  SmallPtrSet<BasicBlock *, 8> Visited;
  SmallVector<BasicBlock *> Worklist{L.getHeader()};
  while (!Worklist.empty()) {
    BasicBlock *Block = Worklist.pop_back_val();
    if (!Visited.insert(Block).second || any_of(*Block, AccessesAddress))
      continue;
    if (Block == L.getLoopLatch())
      return false;
    append_range(Worklist, successors(Block));
  }
  return true;
}

std::optional<IndexedAddress> AddressAnalysis::decomposeAddress(Instruction &Access) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  IndexedAddress Address{SE.getSCEV(Pointer), SE.getZero(Model.Count->getType()),
                         DAG.getConstant(0), true};
  for (; !SE.isLoopInvariant(Address.Base, &L) && !matchAffineAddRec(Address.Base, L);
       Address.Base = SE.getSCEV(Pointer)) {
    auto *GEP = dyn_cast<GEPOperator>(Pointer);
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt ConstantOffset(32, 0);
    if (!GEP || !GEP->collectOffset(Access.getDataLayout(), 32, Indices, ConstantOffset))
      return reportVariantBase(Access), std::nullopt;
    Address.Offset = DAG.createAdd(Address.Offset, DAG.getConstant(ConstantOffset.getSExtValue()));
    Address.IsElementMultiple &= ConstantOffset.srem(getAccessSize(Access)) == 0;
    for (auto &[Index, Scale] : Indices) {
      if (Translator.translateValue(Index)->IsMask)
        return reportFailureAt(Access, "MaskIndex", "the access", "has an index of type i1"),
               std::nullopt;
      Address.Offset =
          DAG.createAdd(Address.Offset, DAG.createMul(Translator.translateExact(Index, true),
                                                      DAG.getConstant(Scale.getSExtValue())));
      Address.IsElementMultiple &= Scale.srem(getAccessSize(Access)) == 0;
    }
    Pointer = GEP->getPointerOperand();
  }
  if (auto AddRec = matchAffineAddRec(Address.Base, L))
    std::tie(Address.Base, Address.Step) = *AddRec;
  return Address;
}

std::optional<LookupTable> AddressAnalysis::matchLookupTable(const IndexedAddress &Address,
                                                             int ElementBytes, int MaxBytes) {
  auto [Low, High] = Address.Offset->Values;
  if (!L.isInnermost() || !Address.IsElementMultiple || !Address.Step->isZero() ||
      Address.Offset->IsUniform || High - Low + ElementBytes > MaxBytes ||
      !Address.Offset->Values.fitsInBits(24, true))
    return std::nullopt;
  // Offsets are multiples of ElementBytes, but the bounds of their range need not be.
  Low = (Low + ElementBytes - 1) & -ElementBytes;
  Expr *Index = DAG.createShr(DAG.createSub(Address.Offset, DAG.getConstant(Low)),
                              DAG.getConstant(Log2_32(ElementBytes)));
  return LookupTable{
      SE.getAddExpr(Address.Base, SE.getConstant(Address.Step->getType(), uint32_t(Low))),
      int((High & -ElementBytes) - Low + ElementBytes), Index};
}
