// Replaces lookups in constant tables by arithmetic. See ComputedTables.h.

#include "llvm-target/Vectorize/Legality/ComputedTables.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Matches Entries[Origin + Index] as clamp(Index + C, Low, High) or abs(Index + C).
static Expr *matchEntries(ExprDAG &DAG, ArrayRef<int64_t> Entries, int64_t Origin, Expr *Index) {
  // An initializer is often one entry short, so the last entry may differ.
  ArrayRef<int64_t> Regular = Entries.drop_back();
  auto MatchesAll = [&](auto ComputeEntry) {
    return all_of(seq<int64_t>(Regular.size()),
                  [&](int64_t Position) { return Regular[Position] == ComputeEntry(Position); });
  };
  const int64_t *Min = min_element(Regular), *Max = max_element(Regular);
  int64_t ClampAddend = *Max - (Max - Regular.begin()), AbsAddend = Regular.begin() - Min;
  auto Clamp = [&](int64_t Position) { return std::clamp(Position + ClampAddend, *Min, *Max); };
  auto Abs = [&](int64_t Position) { return std::abs(Position + AbsAddend); };
  bool IsClamp = MatchesAll(Clamp);
  if (!IsClamp && !MatchesAll(Abs))
    return nullptr;
  Expr *Operand =
      DAG.createAdd(Index, DAG.getConstant(Origin + (IsClamp ? ClampAddend : AbsAddend)));
  Expr *Result = IsClamp ? DAG.createClamp(Operand, {*Min, *Max}) : DAG.createAbs(Operand);
  int64_t Last = Regular.size();
  if (Entries.back() == (IsClamp ? Clamp(Last) : Abs(Last)))
    return Result;
  return DAG.createSelect(DAG.createCompare(Op::Equal, Index, DAG.getConstant(Last - Origin)),
                          DAG.getConstant(Entries.back()), Result);
}

Expr *Q7::vectorize::computeTableEntry(LoopModel &Model, const IndexedAddress &Address, int Bytes) {
  constexpr uint64_t MinEntries = 4, MaxEntries = 4096;
  auto *Object = dyn_cast<SCEVUnknown>(Model.SE.getPointerBase(Address.Base));
  auto *Global = Object ? dyn_cast<GlobalVariable>(Object->getValue()) : nullptr;
  if (!Global || !Global->isConstant() || !Global->hasDefinitiveInitializer() ||
      !Address.Step->isZero() || !Address.IsElementMultiple)
    return nullptr;
  std::optional<int64_t> Start = getConstantValue(Model.SE.removePointerBase(Address.Base));
  uint64_t Count = Global->getDataLayout().getTypeAllocSize(Global->getValueType()) / Bytes;
  // The offset must not wrap around the address space.
  if (!Start || *Start % Bytes || Count < MinEntries || Count > MaxEntries ||
      !Address.Offset->Values.fitsInBits(32, true))
    return nullptr;
  ExprDAG &DAG = Model.DAG;
  Expr *Index = DAG.createShr(Address.Offset, DAG.getConstant(Log2_32(Bytes)));
  Type *ElementType = Type::getIntNTy(Global->getContext(), 8 * Bytes);
  SmallVector<int64_t> Unsigned, Signed;
  for (uint64_t Position = 0; Position < Count; ++Position) {
    auto *Entry = dyn_cast_if_present<ConstantInt>(
        ConstantFoldLoadFromConst(Global->getInitializer(), ElementType,
                                  APInt(32, Position * Bytes), Global->getDataLayout()));
    if (!Entry)
      return nullptr;
    Unsigned.push_back(Entry->getZExtValue());
    Signed.push_back(Entry->getSExtValue());
  }
  Expr *Result = matchEntries(DAG, Unsigned, *Start / Bytes, Index);
  return Result ? Result : matchEntries(DAG, Signed, *Start / Bytes, Index);
}
