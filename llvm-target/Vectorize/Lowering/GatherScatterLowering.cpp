#include "llvm-target/Vectorize/Lowering/GatherScatterLowering.h"
#include "llvm-target/Vectorize/Lowering/GatherEmulation.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/Analysis/ScalarEvolution.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

WideValue GatherScatterLowering::lowerTableLookup(Expr *N) {
  const GatherBase &Base = Model.Gathers[N->Index];
  Registers &Table = Tables[{Base.Pointer, Base.TableBytes}];
  Value *Align = Table.empty()
                     ? VB.createMultiResultOp(VB.PreheaderBuilder, Q7_OP_IVP_LA_PP, Base.Pointer)[0]
                     : nullptr;
  for (int ByteOffset = 0; Align && ByteOffset < Base.TableBytes; ByteOffset += VectorBytes) {
    Registers Loaded = VB.createMultiResultOp(
        VB.PreheaderBuilder, Q7_OP_IVP_LAV2NX8_XP,
        {Align, VB.PreheaderBuilder.CreatePtrAdd(Base.Pointer, VB.getInt32(ByteOffset)),
         VB.getInt32(Base.TableBytes - ByteOffset)});
    Table.push_back(Loaded[0]), Align = Loaded[1];
  }
  Registers TableParts = Table;

  unsigned Lane = 8 * Base.Bytes, Bits = std::max(Lane, MinBits);
  Registers Indices = Widener.widenInOrder(N->In[0], Bits);
  WideValue Result{Bits, Indices};
  for (size_t First = 0; First < TableParts.size(); First += 2) {
    Expr *IsEarlier =
        DAG.createCompare(Op::Less, N->In[0], DAG.getConstant(First * VectorBits / Lane));
    for (auto [Part, Index, Found] : enumerate(Indices, Result.Parts)) {
      Value *Picked = First + 1 < TableParts.size()
                          ? VB.createOp(getOpcode(Family::SEL, Lane),
                                        {TableParts[First + 1], TableParts[First], Index})
                          : VB.createOp(getOpcode(Family::SHFL, Lane), {TableParts[First], Index});
      Found = First ? VB.createOp(Q7_OP_IVP_MOV2NX8T,
                                  {Found, Picked, Widener.widenMask(IsEarlier, Bits)[Part]})
                    : Picked;
    }
  }
  return Alu.extendInRegister(Result, Lane, false);
}

WideValue GatherScatterLowering::gatherWords(const GatherBase &Base, Value *Pointer,
                                             Expr *Enabled) {
  Value *BaseMisalignment = VB.PreheaderBuilder.CreateAnd(
      VB.PreheaderBuilder.CreatePtrToInt(Base.Pointer, Context.Count->getType()), 3);
  auto CreateControl = [&](q7_opcode Opcode, int First) {
    return VB.createOp(Opcode, {VB.getConstantVector(8, [&](int Byte) { return First + Byte; }),
                                VB.createOp(Q7_OP_IVP_MOVVA8, BaseMisalignment)});
  };
  Value *Zero = VB.getSplat(Int(0), 8), *Down = CreateControl(Q7_OP_IVP_SUB2NX8, VectorBytes);
  Value *Words =
      VB.BodyBuilder.CreatePtrAdd(Pointer, VB.PreheaderBuilder.CreateNeg(BaseMisalignment));
  WideValue Result{8U * Base.Bytes};
  for (auto [Part, Flags] : enumerate(Widener.widenInOrder(
           DAG.createSelect(Enabled, DAG.getConstant(-1), DAG.getConstant(0)), Result.Bits))) {
    auto GatherMaskedWords = [&](int First, Value *High, Value *Low) {
      Value *Offsets = VB.getConstantVector(32, [&](int Word) { return First + 4 * Word; });
      Value *Mask = VB.createOp(Q7_OP_IVP_NEQN_2X32,
                                {VB.createOp(Q7_OP_IVP_SEL2NX8, {High, Low, Down}), Zero});
      return VB.createOp(Q7_OP_IVP_GATHERDNX16,
                         VB.createOp(Q7_OP_IVP_GATHERAN_2X32T, {Words, Offsets, Mask}));
    };
    Value *FirstWords = GatherMaskedWords(Part * VectorBytes, Flags, Zero);
    Value *LastWord = GatherMaskedWords((Part + 1) * VectorBytes, Zero, Flags);
    Result.Parts.push_back(VB.createOp(
        Q7_OP_IVP_SEL2NX8, {LastWord, FirstWords, CreateControl(Q7_OP_IVP_ADD2NX8, 0)}));
  }
  return Result;
}

WideValue GatherScatterLowering::gatherPackedWords(const GatherBase &Base, Value *Pointer,
                                                   Expr *Enabled) {
  WideValue Result{8U * Base.Bytes};
  if (Result.Bits < MinBits)
    return Context.reportFailure("packed words do not fill a vector register at this VF", MinBits);
  bool IsMasked = !Enabled->equalsConstant(1);
  for (unsigned Part = 0; Part < Plan.getPartCount(Result.Bits); ++Part) {
    Value *Offsets = VB.getConstantVector(
        32, [&](int Word) { return Int(Part * VectorBits / 32 + Word) * Base.PackedWordStep; });
    // The lanes of a word are all active or all inactive, so their mask is that of the word.
    Value *Mask = IsMasked ? Widener.widenMask(Enabled, Result.Bits)[Part] : nullptr;
    Value *Fetched = VB.createOp(getPredicatedOpcode(Q7_OP_IVP_GATHERAN_2X32, IsMasked),
                                 ArrayRef({Pointer, Offsets, Mask}).drop_back(!IsMasked));
    Result.Parts.push_back(VB.createOp(Q7_OP_IVP_GATHERDNX16, Fetched));
  }
  return Result;
}

Value *GatherScatterLowering::advanceOffset(const GatherBase &Base) {
  if (Base.Step->isZero())
    return VB.getInt32(0);
  LoopCarriedValue &Carried = CarriedOffsets[Base.Step];
  Value *&Offset = CurrentOffsets[Base.Step];
  if (Offset)
    return Offset;
  Offset = Context.readCarried(Carried, [&] { return VB.getInt32(0); });
  Context.updateCarried(
      Carried, VB.BodyBuilder.CreateAdd(
                   Offset, VB.PreheaderBuilder.CreateMul(Base.Stride, VB.getInt32(Plan.VF))));
  return Offset;
}

Registers GatherScatterLowering::computeLaneOffsets(Expr *LaneOffset, Value *Offset, Expr *Enabled,
                                                    Value *DummyOffset) {
  Registers Offsets = Widener.widenInOrder(LaneOffset, 32);
  for (auto [Part, Register] : enumerate(Offsets)) {
    if (Offset != VB.getInt32(0))
      Register =
          VB.createOp(Q7_OP_IVP_ADDN_2X32, {Register, VB.createOp(Q7_OP_IVP_MOVVA32, Offset)});
    if (!Enabled->equalsConstant(1))
      Register =
          VB.createOp(Q7_OP_IVP_MOV2NX8T, {Register, VB.createOp(Q7_OP_IVP_MOVVA32, DummyOffset),
                                           Widener.widenMask(Enabled, 32)[Part]});
  }
  return Offsets;
}

WideValue GatherScatterLowering::emulateGather(Expr *N, unsigned Bits) {
  const GatherBase &Base = Model.Gathers[N->Index];
  Expr *LaneOffset = N->In[0], *Enabled = DAG.createAnd(Context.getActiveMask(), N->In[1]);
  Value *Offset = advanceOffset(Base);
  unsigned ElementBits = 8 * Base.Bytes;
  WideValue Result{std::max(ElementBits, MinBits)};
  if (Base.Lowering == GatherLowering::MaskedLines) {
    if (ElementBits < MinBits)
      return Context.reportFailure("a conditional load does not fill a vector register at this VF",
                                   Bits);
    for (auto [Part, Mask] : enumerate(Widener.widenMask(Enabled, ElementBits)))
      Result.Parts.push_back(
          loadMaskedLines(VB, Base.Pointer,
                          VB.BodyBuilder.CreateAdd(Offset, VB.getInt32(Part * VectorBytes)), Mask));
  } else if (Base.Lowering == GatherLowering::MaskedElement) {
    Result.Parts.assign(Plan.getPartCount(Result.Bits),
                        loadMaskedElement(VB, Base.Pointer, VB.getScalar(LaneOffset),
                                          Widener.widenMask(Enabled, Result.Bits), Base.Bytes));
  } else {
    Value *Dummy = Enabled->equalsConstant(1) ? nullptr : createDummyLoadOffset(VB, Base.Pointer);
    Result.Parts =
        loadLanes(VB, Base.Pointer, computeLaneOffsets(LaneOffset, Offset, Enabled, Dummy),
                  Base.Bytes, Result.Bits);
  }
  return Alu.extendInRegister(Result, ElementBits, false);
}

WideValue GatherScatterLowering::lowerGather(Expr *N, unsigned Bits) {
  const GatherBase &Base = Model.Gathers[N->Index];
  if (Base.TableBytes)
    return lowerTableLookup(N);
  if (Base.Lowering != GatherLowering::Native)
    return emulateGather(N, Bits);
  // If only the low half of each word is demanded, one gather fetches twice as many of them.
  bool GathersLowHalves = Bits <= 16 && N->Uses == 1 && N->In[0]->Values.fitsInBits(16, false);
  unsigned Lane = GathersLowHalves ? 16 : Base.getLaneBits();
  if (Lane < MinBits && !Model.IsBlock)
    return Context.reportFailure("a gather does not fill a vector register at this VF", Bits);
  Value *Pointer = Base.Pointer;
  if (!isa<Constant>(Base.Stride) || !cast<Constant>(Base.Stride)->isNullValue()) {
    // Gathers that share a base need one pointer per requested lane width.
    LoopCarriedValue &Carried = GatherPointers[{&Base, Bits}];
    Pointer = Context.readCarried(Carried, [&] { return Base.Pointer; });
    Context.updateCarried(
        Carried, VB.BodyBuilder.CreatePtrAdd(
                     Pointer, VB.PreheaderBuilder.CreateMul(Base.Stride, VB.getInt32(Plan.VF))));
  }
  Expr *Enabled = DAG.createAnd(Context.getActiveMask(), N->In[1]);
  if (Base.PackedWordStep)
    return gatherPackedWords(Base, Pointer, Enabled);
  Expr *ConsecutiveOffsets = DAG.createMul(DAG.getLaneIndex(), DAG.getConstant(Base.Bytes));
  if (N->In[0] == ConsecutiveOffsets && Base.Bytes < 4 && 8U * Base.Bytes >= MinBits &&
      Base.Stride == VB.getInt32(Base.Bytes) && Context.isOptionEnabled(GatherWords))
    return gatherWords(Base, Pointer, Enabled);
  unsigned OffsetBits = std::max(Lane, MinBits);
  bool IsMasked = !Enabled->equalsConstant(1) || Lane < OffsetBits;
  Registers Offsets = Widener.widenInOrder(N->In[0], OffsetBits),
            Masks = IsMasked ? Widener.widenMask(Enabled, OffsetBits) : Offsets;
  // A narrow gather into 32-bit lanes masks off their upper halves, which become zero.
  if (Lane < OffsetBits)
    Masks[0] = VB.createOp(
        Q7_OP_IVP_ANDB, {Masks[0], VB.createOp(Q7_OP_IVP_NEQNX16,
                                               {VB.getSplat(Int(1), 32), VB.getSplat(Int(0), 8)})});
  WideValue Result{Base.Bytes == 1 && Bits == 8 ? 8 : OffsetBits};
  for (auto [Part, Offset, Mask] : enumerate(Offsets, Masks)) {
    Value *Fetched = VB.createOp(
        getPredicatedOpcode(
            Base.Bytes == 1 ? Q7_OP_IVP_GATHERANX8U : getOpcode(Family::GATHERA, Lane), IsMasked),
        ArrayRef({Pointer, Offset, Mask}).drop_back(!IsMasked));
    if (Result.Bits == 8 && Part % 2)
      Result.Parts.back() = VB.createOp(Q7_OP_IVP_GATHERD2NX8_H, {Result.Parts.back(), Fetched});
    else
      Result.Parts.push_back(
          VB.createOp(Result.Bits == 8 ? Q7_OP_IVP_GATHERD2NX8_L : Q7_OP_IVP_GATHERDNX16, Fetched));
  }
  return Result;
}

void GatherScatterLowering::emitScatter(const Scatter &Store, ArrayRef<Value *> Data,
                                        ArrayRef<Value *> Masks) {
  const GatherBase &Base = Model.Gathers[Store.Base];
  unsigned Lane = Base.getLaneBits();
  if (Base.Lowering == GatherLowering::PerLane) {
    Value *Offset = advanceOffset(Base);
    Expr *Enabled = DAG.createAnd(Context.getActiveMask(), Store.Mask);
    Value *Dummy = Enabled->equalsConstant(1) ? nullptr : createDummyStoreOffset(VB, Base.Pointer);
    storeLanes(VB, Base.Pointer, computeLaneOffsets(Store.Offset, Offset, Enabled, Dummy), Data,
               Base.Bytes, std::max(Lane, MinBits));
    return;
  }
  if (Lane < MinBits) {
    Context.reportFailure("a scatter does not fill a vector register at this VF", MinBits);
    return;
  }
  Value *Pointer = Context.readCarried(ScatterPointers[&Base], [&] { return Base.Pointer; });
  Value *Offsets = Widener.widenInOrder(Store.Offset, Lane)[0];
  for (auto [Part, Register] : enumerate(Data)) {
    VB.createOp(getPredicatedOpcode(Base.Bytes == 1 ? Q7_OP_IVP_SCATTERNX8U
                                                    : getOpcode(Family::SCATTER, Lane),
                                    !Masks.empty()),
                ArrayRef({Register, Pointer, Offsets, Masks.empty() ? nullptr : Masks[Part]})
                    .drop_back(Masks.empty()));
    Pointer = VB.BodyBuilder.CreatePtrAdd(
        Pointer, VB.PreheaderBuilder.CreateMul(Base.Stride, VB.getInt32(VectorBits / Lane)));
  }
  Context.updateCarried(ScatterPointers[&Base], Pointer);
}

void GatherScatterLowering::waitForScatters() {
  if (any_of(Model.Scatters, [&](const Scatter &Store) {
        return Model.Gathers[Store.Base].Lowering == GatherLowering::Native;
      }))
    VB.createMultiResultOp(VB.BodyBuilder, Q7_OP_IVP_SCATTERW, {});
}
