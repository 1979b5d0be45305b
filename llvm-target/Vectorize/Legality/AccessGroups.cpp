// Partitions the live strided accesses into interleave groups, whose members share vector loads or
// stores. For example, a[2 * i] and a[2 * i + 1] form one group with a stride of 2.

#include "llvm-target/Vectorize/Legality/AccessGroups.h"
#include "llvm-target/Analysis/AffineSCEV.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static void countUses(LoopModel &Model, Expr *N) {
  if (N->Uses++)
    return;
  if (N->Kind == Op::Load) {
    Model.Loads[N->Index].GroupIndex = 0;
    Model.Loads[N->Index].IsSigned |= N->isSigned();
  }
  if (N->Kind == Op::BlockLoad) {
    Model.BlockLoads[N->Index].IsUsed = true;
    Model.BlockLoads[N->Index].IsSigned |= N->isSigned();
  }
  for (Expr *Operand : N->In)
    if (Operand)
      countUses(Model, Operand);
  for (const InnerState &State : Model.InnerStates)
    if (N->Kind == Op::Inner && State.Owner == Model.InnerStates[N->Index].Owner)
      countUses(Model, State.Start), countUses(Model, State.Addend ? State.Addend : State.Next);
}

static void groupAccesses(LoopModel &Model, std::vector<StridedAccess> &Accesses, bool IsStore) {
  // Sorting by the distance from the first related access makes each group start at its lowest
  // address, or with a negative step at its highest.
  SmallVector<std::tuple<unsigned, unsigned, int64_t, unsigned>> Order;
  SmallVector<const SCEV *> Bases;
  for (auto [Index, Member] : enumerate(Accesses))
    for (auto [LeaderIndex, Other] : enumerate(Accesses)) {
      if (!IsStore && Member.GroupIndex < 0)
        break;
      if (Other.Step != Member.Step || Other.Bytes != Member.Bytes || Other.Inner != Member.Inner ||
          Other.Repeat != Member.Repeat)
        continue;
      if (auto Distance = getConstantDistance(Model.SE, Other.Start, Member.Start);
          Distance && *Distance % Member.Bytes == 0) {
        const SCEV *Base = Model.SE.getPointerBase(Member.Start);
        if (!is_contained(Bases, Base))
          Bases.push_back(Base);
        Order.emplace_back(find(Bases, Base) - Bases.begin(), LeaderIndex,
                           Member.Step < 0 ? -*Distance : *Distance, Index);
        break;
      }
    }
  sort(Order);
  std::optional<std::pair<unsigned, int64_t>> GroupStart;
  for (auto [Base, LeaderIndex, Distance, Index] : Order) {
    StridedAccess &Member = Accesses[Index];
    // A load stream reads one access ahead, and the shortest access is half a vector.
    int MaxSpanBytes = Member.Step <= 0 ? std::max(Member.Bytes, -Member.Step)
                       : IsStore        ? Member.Step
                                        : Member.Step + VectorBytes / 2;
    if (!GroupStart || GroupStart->first != LeaderIndex ||
        Distance - GroupStart->second >= MaxSpanBytes || Member.OutputPointer ||
        Model.Groups.back().IsCompressStore) {
      GroupStart = {LeaderIndex, Distance};
      Model.Groups.push_back(
          {Member.Start, Member.Step, Member.Bytes, IsStore, Member.Inner, Member.Repeat});
    }
    AccessGroup &Group = Model.Groups.back();
    Member.GroupIndex = Model.Groups.size() - 1;
    Member.Offset = (Distance - GroupStart->second) / Member.Bytes;
    Group.Span = Member.Offset + 1;
    Group.Members.push_back(Index);
    Group.IsCompressStore = Member.OutputPointer;
    Group.IsMasked |= IsStore && !Member.OutputPointer && !Member.Mask->equalsConstant(1);
  }
}

bool Q7::vectorize::formAccessGroups(LoopModel &Model) {
  for (StridedAccess &Store : Model.Stores)
    countUses(Model, Store.Stored), countUses(Model, Store.Mask);
  for (BlockAccess &Store : Model.BlockStores)
    countUses(Model, Store.Stored), countUses(Model, Store.Mask);
  for (Scatter &Store : Model.Scatters)
    countUses(Model, Store.Stored), countUses(Model, Store.Mask);
  for (Histogram &H : Model.Histograms)
    countUses(Model, H.Index), countUses(Model, H.Mask);
  for (LiveOut &Last : Model.LiveOuts)
    countUses(Model, Last.Lanes);
  for (Reduction &R : Model.Reductions)
    for (Expr *Root : {R.Input, R.Condition})
      if (Root)
        countUses(Model, Root);
  if (Model.Stores.empty() && Model.BlockStores.empty() && Model.Scatters.empty() &&
      Model.Histograms.empty() && Model.Reductions.empty())
    return Model.reportFailure("NoResult", "loop has no store and no reduction");

  groupAccesses(Model, Model.Stores, true);
  for (AccessGroup &Group : Model.Groups) {
    Group.IsMasked |= int(Group.Members.size()) < std::abs(Group.getStride());
    if (Group.IsMasked && Group.Step < 0)
      return Model.reportFailure("MaskedReverseStore",
                                 "loop has a conditional store with a negative stride");
  }
  groupAccesses(Model, Model.Loads, false);

  // Byte counts are signed. A group that is accessed in every iteration proves that they fit.
  const SCEV *BackedgeTakenCount = Model.SE.getBackedgeTakenCount(&Model.Source);
  uint64_t MaxSafeCount = (uint64_t(1) << 30) / (4 * MaxStride);
  bool IsProven = any_of(Model.Groups, [](AccessGroup &Group) {
    return !Group.IsMasked && !Group.IsCompressStore && Group.Step;
  });
  Type *WideTy = Model.SE.getWiderType(BackedgeTakenCount->getType(), Model.Count->getType());
  if (!IsProven && Model.MaxCount > MaxSafeCount)
    Model.addCheck("trip count", Model.SE.getConstant(WideTy, MaxSafeCount),
                   Model.SE.getNoopOrZeroExtend(BackedgeTakenCount, WideTy));
  return true;
}
