// Lowers the accesses of a block loop. See BlockLowering.h. The loads and stores are plain IR, so
// that SROA keeps a local array between two block loops in registers.

#include "llvm-target/Vectorize/Lowering/BlockLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

using MemberList = SmallVector<const BlockAccess *, 8>;

/// The used accesses of each array that has any.
static SmallVector<MemberList> groupByArray(const LoopModel &Model,
                                            ArrayRef<BlockAccess> Accesses) {
  SmallVector<MemberList> Groups(Model.BlockArrays.size());
  for (const BlockAccess &Member : Accesses)
    if (Member.Stored || Member.IsUsed)
      Groups[Member.Array].push_back(&Member);
  erase_if(Groups, [](const MemberList &Members) { return Members.empty(); });
  return Groups;
}

static BytePattern getUniformPattern(int Byte) {
  BytePattern Pattern;
  Pattern.fill(Byte);
  return Pattern;
}

BlockLowering::Layout BlockLowering::computeLayout(ArrayRef<const BlockAccess *> Members,
                                                   bool AllowGaps) const {
  unsigned ArrayIndex = Members[0]->Array;
  const BlockArray &Array = Model.BlockArrays[ArrayIndex];
  Layout Result;
  for (int Iteration : seq<int>(Model.MaxCount))
    for (auto [Index, Member] : enumerate(Members))
      Result.Elements.push_back({unsigned(Index), Iteration, Array.ConstantStep ? 0 : Iteration,
                                 Member->Offset + Array.ConstantStep * Iteration});
  sort(Result.Elements, [](const Element &A, const Element &B) {
    return std::pair(A.Row, A.Offset) < std::pair(B.Row, B.Offset);
  });
  // A window starts and ends with an element, so it touches no other 64-byte line than they do.
  for (Element &E : Result.Elements) {
    const Window *Last = Result.Windows.empty() ? nullptr : &Result.Windows.back();
    if (!Last || Last->Row != E.Row || E.Offset + Array.Bytes - Last->Offset > VectorBytes ||
        (!AllowGaps && E.Offset > Last->Offset + Last->Bytes))
      Result.Windows.push_back({ArrayIndex, E.Row, E.Offset, 0});
    E.WindowIndex = Result.Windows.size() - 1;
    E.WindowOffset = E.Offset - Result.Windows.back().Offset;
    Result.Windows.back().Bytes = E.WindowOffset + Array.Bytes;
  }
  return Result;
}

Value *BlockLowering::getRowPointer(unsigned ArrayIndex, int Row) {
  if (Value *Cached = RowPointers.lookup({ArrayIndex, Row}))
    return Cached;
  const BlockArray &Array = Model.BlockArrays[ArrayIndex];
  Value *Pointer = Array.Pointer;
  if (Array.isIndirect()) {
    IRBuilder<> &B = VB.CheckBuilder;
    Value *Entry = B.CreatePtrAdd(Pointer, B.CreateMul(Array.Stride, VB.getInt32(Row)));
    Pointer = B.CreatePtrAdd(B.CreateLoad(B.getPtrTy(), Entry), Array.RowOffsetValue);
  } else if (Row) {
    Pointer = VB.BodyBuilder.CreatePtrAdd(getRowPointer(ArrayIndex, Row - 1), Array.Stride);
  }
  return RowPointers[{ArrayIndex, Row}] = Pointer;
}

Value *BlockLowering::getAddress(const Window &W) {
  Value *Row = getRowPointer(W.Array, W.Row);
  return W.Offset ? VB.BodyBuilder.CreatePtrAdd(Row, VB.getInt32(W.Offset)) : Row;
}

Value *BlockLowering::loadWindow(const Window &W) {
  IRBuilder<> &B = VB.BodyBuilder;
  int Size = Model.BlockArrays[W.Array].Bytes, Count = W.Bytes / Size;
  Value *Loaded = B.CreateAlignedLoad(FixedVectorType::get(B.getIntNTy(8 * Size), Count),
                                      getAddress(W), Align(Size));
  return W.Bytes == VectorBytes
             ? Loaded
             : B.CreateShuffleVector(Loaded,
                                     createSequentialMask(0, Count, VectorBytes / Size - Count));
}

void BlockLowering::loadArray(ArrayRef<const BlockAccess *> Members) {
  Layout Loaded = computeLayout(Members, /*AllowGaps=*/true);
  Registers Sources;
  for (const Window &W : Loaded.Windows)
    Sources.push_back(loadWindow(W));
  int ZeroByte = Sources.size() * VectorBytes;
  Sources.push_back(VB.getSplat(Int(0), 8));

  // An unsigned element is extended with zero bytes. A signed one goes to the top of its lane.
  int Size = Model.BlockArrays[Members[0]->Array].Bytes,
      LaneSize = std::max<int>(Size, MinBits / 8);
  unsigned Bits = 8 * LaneSize, PartCount = Plan.getPartCount(Bits);
  SmallVector<BytePattern> Patterns(Members.size() * PartCount, getUniformPattern(-1));
  for (const Element &E : Loaded.Elements) {
    bool IsSigned = Members[E.Member]->IsSigned;
    int LaneOffset = E.Iteration * LaneSize;
    BytePattern &Pattern = Patterns[E.Member * PartCount + LaneOffset / VectorBytes];
    for (int Byte : seq(LaneSize)) {
      int From = Byte - (IsSigned ? LaneSize - Size : 0);
      Pattern[LaneOffset % VectorBytes + Byte] =
          From < 0       ? -1
          : From >= Size ? ZeroByte
                         : int(E.WindowIndex) * VectorBytes + E.WindowOffset + From;
    }
  }
  Registers Parts = VB.permuteBytes(Sources, Patterns);
  for (auto [Index, Member] : enumerate(Members)) {
    WideValue Lanes{Bits, Registers(ArrayRef(Parts).slice(Index * PartCount, PartCount))};
    LoadedValues[Member] = Member->IsSigned && Size < LaneSize
                               ? Alu.emitWithImmediate(Family::SRAI, Lanes, Bits - 8 * Size)
                               : Lanes;
  }
}

void BlockLowering::emitRowCheck(const RowCheck &Check) {
  // A row is disjoint from the range if its last byte is at least Length + width - 1 past Begin.
  IRBuilder<> &B = VB.CheckBuilder;
  auto [Low, High] = Model.getRowExtent(Check.Array);
  Value *Bias = B.CreateSub(VB.getInt32(High - 1), Check.BeginValue), *MinDistance = nullptr;
  for (int Row : seq<int>(Model.MaxCount)) {
    Value *Distance =
        B.CreateAdd(B.CreatePtrToInt(getRowPointer(Check.Array, Row), B.getInt32Ty()), Bias);
    MinDistance = Row ? B.CreateBinaryIntrinsic(Intrinsic::umin, MinDistance, Distance) : Distance;
  }
  Context.Conditions.push_back(
      B.CreateICmpUGE(MinDistance, B.CreateAdd(Check.LengthValue, VB.getInt32(High - Low - 1))));
}

void BlockLowering::emitLoads() {
  assert((!Model.IsBlock || !Context.HasLoop) && "a block loop is one vector iteration");
  for (const RowCheck &Check : Model.RowChecks)
    emitRowCheck(Check);
  for (const MemberList &Members : groupByArray(Model, Model.BlockLoads))
    loadArray(Members);
}

WideValue BlockLowering::lowerLoad(Expr *N) {
  const BlockAccess &Load = Model.BlockLoads[N->Index];
  const WideValue &Lanes = LoadedValues.at(&Load);
  return N->isSigned() == Load.IsSigned
             ? Lanes
             : Alu.extendInRegister(Lanes, 8 * Model.BlockArrays[Load.Array].Bytes, N->isSigned());
}

Registers BlockLowering::permuteToWindows(const Layout &Stored, ArrayRef<Expr *> Values,
                                          bool ClearsGaps) {
  int Size = Model.BlockArrays[Stored.Windows[0].Array].Bytes;
  Registers Sources;
  auto GetSourceByte = [&](Value *Register) {
    if (!is_contained(Sources, Register))
      Sources.push_back(Register);
    return int(find(Sources, Register) - Sources.begin()) * VectorBytes;
  };
  SmallVector<WideValue> Lanes;
  for (Expr *N : Values) {
    // The permutation truncates, so a value stays in the lanes in which it is computed.
    unsigned Bits = std::max({8U * Size, MinBits, std::min(N->MinSourceBits, 32U)});
    for (Value *Part : Lanes.emplace_back(Widener.widen(N, Bits)).Parts)
      GetSourceByte(Part);
  }
  SmallVector<BytePattern> Patterns(
      Stored.Windows.size(),
      getUniformPattern(ClearsGaps ? GetSourceByte(VB.getSplat(Int(0), 8)) : -1));
  for (const Element &E : Stored.Elements) {
    const WideValue &From = Lanes[E.Member];
    int LaneOffset = From.getByteOffset(E.Iteration);
    int First = GetSourceByte(From.Parts[LaneOffset / VectorBytes]) + LaneOffset % VectorBytes;
    for (int Byte : seq(Size))
      Patterns[E.WindowIndex][E.WindowOffset + Byte] = First + Byte;
  }
  return VB.permuteBytes(Sources, Patterns);
}

void BlockLowering::prepareStores() {
  for (const MemberList &Members : groupByArray(Model, Model.BlockStores)) {
    bool IsMasked =
        any_of(Members, [](const BlockAccess *Store) { return !Store->Mask->equalsConstant(1); });
    Layout Stored = computeLayout(Members, /*AllowGaps=*/IsMasked);
    auto Values = map_to_vector(Members, [](const BlockAccess *Store) { return Store->Stored; });
    for (auto [W, Data] : zip(Stored.Windows, permuteToWindows(Stored, Values, false)))
      W.Data = Data;
    if (IsMasked) {
      Values = map_to_vector(Members, [&](const BlockAccess *Store) {
        return DAG.createSelect(Store->Mask, DAG.getConstant(-1), DAG.getConstant(0));
      });
      for (auto [W, Flags] : zip(Stored.Windows, permuteToWindows(Stored, Values, true)))
        W.Flags = Flags;
    }
    append_range(PendingStores, Stored.Windows);
  }
}

void BlockLowering::emitStores() {
  IRBuilder<> &B = VB.BodyBuilder;
  for (const Window &W : PendingStores) {
    Value *Address = getAddress(W);
    if (W.Flags) {
      Value *Data = B.CreateBitCast(W.Data, VB.getVectorType(8));
      B.CreateMaskedStore(Data, Address, Align(1),
                          B.CreateIsNotNull(B.CreateBitCast(W.Flags, Data->getType())));
      continue;
    }
    int Size = Model.BlockArrays[W.Array].Bytes;
    Value *Data = B.CreateBitCast(W.Data, VB.getVectorType(8 * Size));
    if (W.Bytes < VectorBytes)
      Data = B.CreateShuffleVector(Data, createSequentialMask(0, W.Bytes / Size, 0));
    B.CreateAlignedStore(Data, Address, Align(Size));
  }
}
