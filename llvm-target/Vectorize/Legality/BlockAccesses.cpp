// Classifies the loads and stores of a block loop. See BlockAccesses.h.

#include "llvm-target/Vectorize/Legality/BlockAccesses.h"
#include "llvm-target/Vectorize/Legality/AddressAnalysis.h"
#include "llvm-target/Vectorize/Legality/LocalArrayMoves.h"
#include "llvm-target/Vectorize/Model/MaskLogic.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Bounds the offsets and constant steps of an array, so that they fit an int.
static constexpr int64_t MaxOffset = 1 << 20;
/// The larger a speculated array, the more likely it crosses a page boundary and fails its check.
static constexpr int MaxSpeculatedBytes = 256;

std::optional<std::pair<const SCEV *, const SCEV *>>
BlockAccessClassifier::matchRowPointer(Value *V) {
  auto *Load = dyn_cast<LoadInst>(V);
  if (!Model.IsBlock || !Load || !Load->getType()->isPointerTy() || !L.contains(Load) ||
      Load->getAlign() < getAccessSize(*Load) || !DT.dominates(Load->getParent(), L.getLoopLatch()))
    return std::nullopt;
  return matchAffineAddRec(SE.getSCEV(Load->getPointerOperand()), L);
}

bool BlockAccessClassifier::tryAddRowPointer(Instruction &I) {
  auto Table = matchRowPointer(&I);
  if (Table)
    Model.Accesses.push_back({&I, Table->first, Table->second, getAccessSize(I), true});
  return Table.has_value();
}

std::optional<BlockArray> BlockAccessClassifier::matchArray(Instruction &I, const SCEV *Address) {
  int Bytes = getAccessSize(I);
  if (!Model.IsBlock || getLoadStoreAlignment(&I) < Bytes)
    return std::nullopt;
  if (auto AddRec = matchAffineAddRec(Address, L)) {
    int64_t Step = getConstantValue(AddRec->second).value_or(0);
    if (Step % Bytes || std::abs(Step) > MaxOffset)
      return std::nullopt;
    return BlockArray{AddRec->first, AddRec->second, nullptr, Bytes, int(Step)};
  }
  auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Address));
  auto Table = Base ? matchRowPointer(Base->getValue()) : std::nullopt;
  const SCEV *RowOffset = SE.removePointerBase(Address);
  if (!Table || !SE.isLoopInvariant(RowOffset, &L))
    return std::nullopt;
  return BlockArray{Table->first, Table->second, RowOffset, Bytes};
}

std::optional<int> BlockAccessClassifier::getOffsetInArray(const BlockArray &Other,
                                                           const BlockArray &Array) {
  if (Other.Step != Array.Step || Other.Bytes != Array.Bytes ||
      Other.isIndirect() != Array.isIndirect() ||
      (Array.isIndirect() && Other.Start != Array.Start))
    return std::nullopt;
  std::optional<int64_t> Offset = Array.isIndirect()
                                      ? getConstantDistance(SE, Other.RowOffset, Array.RowOffset)
                                      : getConstantDistance(SE, Other.Start, Array.Start);
  if (!Offset || *Offset % Array.Bytes || std::abs(*Offset) > MaxOffset)
    return std::nullopt;
  return *Offset;
}

BlockAccess BlockAccessClassifier::addAccess(Instruction &I, const BlockArray &Array) {
  BlockAccess Result{0, 0};
  for (const BlockArray &Other : Model.BlockArrays) {
    if (std::optional<int> Offset = getOffsetInArray(Other, Array)) {
      Result.Offset = *Offset;
      break;
    }
    ++Result.Array;
  }
  if (Result.Array == Model.BlockArrays.size())
    Model.BlockArrays.push_back(Array);
  Access &Added = Model.Accesses.emplace_back(Access{&I, nullptr, nullptr, Array.Bytes, true});
  if (Array.isIndirect())
    Added.IndirectArray = Result.Array;
  else
    Added.Start = Array.Start, Added.Step = Array.Step;
  return Result;
}

bool BlockAccessClassifier::hasUnconditionalNeighbor(const BlockArray &Array) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      const SCEV *Address = isa<LoadInst>(I) ? SE.getSCEV(I.getOperand(0)) : nullptr;
      std::optional<BlockArray> Other = Address ? matchArray(I, Address) : std::nullopt;
      if (Other && getOffsetInArray(*Other, Array) &&
          Addresses.isAlwaysAccessed(Address, 8 * Array.Bytes, false))
        return true;
    }
  return false;
}

Expr *BlockAccessClassifier::tryAddLoad(LoadInst &I, const SCEV *Address, Expr *Mask) {
  std::optional<BlockArray> Array = matchArray(I, Address);
  if (!Array)
    return nullptr;
  bool IsSpeculated = !Mask->equalsConstant(1) &&
                      !Addresses.isAlwaysAccessed(Address, getBitWidth(&I), false) &&
                      !(Address == SE.getSCEV(I.getPointerOperand()) &&
                        isDereferenceableAndAlignedInLoop(&I, &L, SE, DT, &AC));
  if (IsSpeculated && (!Array->ConstantStep || !hasUnconditionalNeighbor(*Array)))
    return nullptr;
  BlockAccess Load = addAccess(I, *Array);
  Model.BlockArrays[Load.Array].IsSpeculated |= IsSpeculated;
  unsigned Index = find(Model.BlockLoads, Load) - Model.BlockLoads.begin();
  if (Index == Model.BlockLoads.size())
    Model.BlockLoads.push_back(Load);
  return DAG.createExpr(Op::BlockLoad, ValueRange::getFullRange(getBitWidth(&I), false), {}, Index);
}

bool BlockAccessClassifier::tryAddStore(StoreInst &I, const SCEV *Address, Expr *Stored,
                                        Expr *Mask) {
  std::optional<BlockArray> Array = matchArray(I, Address);
  if (!Array)
    return false;
  BlockAccess Store = addAccess(I, *Array);
  if (auto Earlier = find(Model.BlockStores, Store); Earlier != Model.BlockStores.end()) {
    Earlier->Stored = DAG.createSelect(Mask, Stored, Earlier->Stored, 8 * Array->Bytes);
    Earlier->Mask = DAG.createOr(Earlier->Mask, Mask);
  } else {
    Store.Stored = Stored, Store.Mask = Mask;
    Model.BlockStores.push_back(Store);
  }
  return true;
}

void BlockAccessClassifier::finishAccesses() {
  // A block loop saves about one cycle in this many scalar operations.
  constexpr unsigned OperationsPerSavedCycle = 8;
  if (estimateLocalArrayMoves(Model, DT) * OperationsPerSavedCycle >
      double(Model.ScalarOperations) * double(Model.MaxCount))
    Model.reportFailure("ScalarLocalArray", "scalar code accesses the elements of a local array");
  for (BlockAccess &Store : Model.BlockStores)
    if (isImplied(DAG, DAG.getBool(true), Store.Mask))
      Store.Mask = DAG.getBool(true);
  for (auto [Index, Array] : enumerate(Model.BlockArrays)) {
    if (!Array.IsSpeculated)
      continue;
    auto [Low, High] = Model.getRowExtent(Index);
    int LastRow = Array.ConstantStep * int(Model.MaxCount - 1);
    Low += std::min(LastRow, 0), High += std::max(LastRow, 0);
    if (High - Low > MaxSpeculatedBytes) {
      Model.reportFailure("SpeculatedBlockTooLarge", "the conditional loads span more than ",
                          RemarkArgument("Limit", MaxSpeculatedBytes), " bytes");
      return;
    }
    addPageCheck("block within one page",
                 SE.getAddExpr(Array.Start, SE.getConstant(Model.Count->getType(), Low, true)),
                 High - Low);
  }
}
