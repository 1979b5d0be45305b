// Lowers the sums of a register tile. See RegisterTileLowering.h.

#include "llvm-target/Vectorize/Lowering/RegisterTileLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr int WordBytes = 4, WordCount = VectorBytes / WordBytes;

bool RegisterTileLowering::matchColumns(const AccessGroup &Group) {
  int ColumnCount = Group.getStride();
  // Counted loads of such a group give zero past the last iteration, so no lane needs a mask.
  if (Group.IsStore || ColumnCount < 2 || !isPowerOf2_32(ColumnCount) || Group.Repeat != 1 ||
      Group.getOverlapBytes() || 8U * Group.Bytes != MinBits || Plan.getPartCount(MinBits) != 1)
    return false;
  Rows.clear(), Positions.clear(), ColumnFactor = nullptr;
  auto IsColumn = [&](Expr *N) {
    return N->Kind == Op::Load && is_contained(Group.Members, N->Index);
  };
  for (const Reduction &R : Model.Reductions) {
    unsigned Width = R.Phi->getType()->getScalarSizeInBits();
    if (R.Kind != Reduction::Integer || R.Operation != Op::Add || Width > 32 || R.Input->IsUniform)
      return false;
    SumOfProducts Sum = Macs.matchSum(R.Input, MinBits, Width);
    if (Sum.Terms.size() != 1 || !Sum.WideTerms.empty() || !Sum.Uniforms.empty() || Sum.Constant)
      return false;
    auto [Factor, Column, IsNegated] = Sum.Terms[0];
    if (!IsColumn(Column))
      std::swap(Factor, Column);
    if (IsNegated || !IsColumn(Column) || Factor->IsUniform ||
        !Factor->Values.fitsInBits(MinBits) ||
        (ColumnFactor && ColumnFactor->isSigned() != Column->isSigned()))
      return false;
    ColumnFactor = Column;
    unsigned RowIndex =
        find_if(Rows, [Factor = Factor](const Row &Other) { return Other.Factor == Factor; }) -
        Rows.begin();
    if (RowIndex == Rows.size())
      Rows.push_back({Factor});
    Positions[&R] = RowIndex * ColumnCount + Model.Loads[Column->Index].Offset;
  }
  Columns = &Group;
  return Rows.size() <= MaxSumAccumulators && Rows.size() * ColumnCount == Model.Reductions.size();
}

bool RegisterTileLowering::matchTile() {
  if (!Model.InnerLoops.empty() || MinBits > 16 ||
      none_of(Model.Groups, [&](const AccessGroup &Group) { return matchColumns(Group); }))
    return false;
  for (const Row &Current : Rows) {
    ValueRange Addend = Current.Factor->Values * ColumnFactor->Values;
    Context.MaxTrips = std::min<Int>(Context.MaxTrips,
                                     getMaxAddendCount(Addend, getAccumulatorBits(MinBits), true) /
                                         Columns->getStride());
  }
  return true;
}

Expr *RegisterTileLowering::bindOperand(Expr *N, unsigned Part, Value *Register) {
  Expr *Operand = DAG.createExpr(Op::TileOperand, N->Values, {N}, Part);
  Widener.cacheValue(Operand, MinBits, {MinBits, {Register}});
  return Operand;
}

void RegisterTileLowering::emitUpdate() {
  int ColumnCount = Columns->getStride();
  const Registers &Window = Streams.findLoadedGroup(*Columns)->Window;
  for (Row &Current : Rows) {
    Registers Repeated = Widener.permuteLanes(
        Widener.widenInOrder(Current.Factor, MinBits), MinBits, ColumnCount, MinBits,
        [&](int Lane) { return Lane / ColumnCount * Columns->Bytes; });
    SumOfProducts Sum{MinBits, AllBits};
    // Row factors are numbered after the columns, as they may be loads of the same group.
    for (int Part : seq(ColumnCount))
      Sum.Terms.push_back({bindOperand(Current.Factor, ColumnCount + Part, Repeated[Part]),
                           bindOperand(ColumnFactor, Part, Window[Part]), false});
    Value *Old =
        Context.readCarried(Current.Accumulator, [&] { return VB.createZeroAccumulator(); });
    Registers Accumulators{Context.HasLoop ? Old : nullptr};
    Macs.accumulateSum(Sum, Accumulators);
    Context.updateCarried(Current.Accumulator, Accumulators[0]);
    Current.Accumulator->IsPartialSum = true;
  }
}

Registers RegisterTileLowering::reduceAccumulators() {
  Registers Sums;
  for (const Row &Current : Rows)
    Sums.push_back(
        reduceRegisters(VB, Q7_OP_IVP_ADDN_2X32,
                        Packs.readAccumulators(Current.Accumulator->Current, MinBits, 32)));
  // Each step adds neighboring sets of columns, which halves the lanes of a row.
  int ColumnCount = Columns->getStride();
  for (int RowLanes = WordCount; RowLanes > ColumnCount; RowLanes /= 2) {
    Registers Halved;
    for (size_t First = 0; First < Sums.size(); First += 2) {
      ArrayRef<Value *> Pair = ArrayRef(Sums).drop_front(First).take_front(2);
      Registers Sets = Widener.permuteLanes(Pair, 32, 2, 32, [&](int Lane) {
        int Set = Lane % WordCount / ColumnCount * 2 + Lane / WordCount;
        return (Set * ColumnCount + Lane % ColumnCount) * WordBytes %
               int(Pair.size() * VectorBytes);
      });
      Halved.push_back(VB.createOp(Q7_OP_IVP_ADDN_2X32, Sets));
    }
    Sums = Halved;
  }
  return Sums;
}

Value *RegisterTileLowering::extractSum(const Reduction &R) {
  IRBuilder<> &B = VB.BodyBuilder;
  Registers &Sums = Totals[B.GetInsertBlock()];
  if (Sums.empty())
    Sums = reduceAccumulators();
  unsigned Position = Positions.at(&R);
  return B.CreateExtractElement(B.CreateBitCast(Sums[Position / WordCount], VB.getVectorType(32)),
                                Position % WordCount);
}
