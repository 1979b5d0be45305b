#include "llvm-target/Vectorize/Lowering/GatherEmulation.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned OffsetsPerRegister = VectorBits / 32;

static Value *createPointerDifference(VectorIRBuilder &VB, Value *To, Value *From) {
  Value *End = VB.PreheaderBuilder.CreatePtrToInt(To, VB.PreheaderBuilder.getInt32Ty());
  return VB.PreheaderBuilder.CreateSub(
      End, VB.PreheaderBuilder.CreatePtrToInt(From, VB.PreheaderBuilder.getInt32Ty()));
}

Value *Q7::vectorize::createDummyLoadOffset(VectorIRBuilder &VB, Value *Base) {
  constexpr StringLiteral Name = "q7.dummy.line";
  Module &M = *VB.PreheaderBuilder.GetInsertBlock()->getModule();
  Type *LineType = VB.getVectorType(8);
  Value *Line = M.getOrInsertGlobal(Name, LineType, [&] {
    auto *Global = new GlobalVariable(M, LineType, true, GlobalValue::PrivateLinkage,
                                      Constant::getNullValue(LineType), Name);
    Global->setAlignment(Align(VectorBytes));
    return Global;
  });
  return createPointerDifference(VB, Line, Base);
}

Value *Q7::vectorize::createDummyStoreOffset(VectorIRBuilder &VB, Value *Base) {
  IRBuilder<> Entry(&VB.PreheaderBuilder.GetInsertBlock()->getParent()->front().front());
  return createPointerDifference(VB, Entry.CreateAlloca(Entry.getInt32Ty()), Base);
}

static Value *selectIfAnyLane(VectorIRBuilder &VB, Value *Mask, Value *IfAny, Value *IfNone) {
  Value *SelectedBytes = VB.createMultiResultOp(VB.BodyBuilder, Q7_OP_IVP_SQZ2N, Mask)[1];
  return VB.BodyBuilder.CreateSelect(VB.BodyBuilder.CreateIsNull(SelectedBytes), IfNone, IfAny);
}

Value *Q7::vectorize::loadMaskedLines(VectorIRBuilder &VB, Value *Base, Value *Offset,
                                      Value *Mask) {
  IRBuilder<> &PreheaderBuilder = VB.PreheaderBuilder;
  Value *Misalignment = PreheaderBuilder.CreateAnd(
      PreheaderBuilder.CreatePtrToInt(Base, PreheaderBuilder.getInt32Ty()), VectorBytes - 1);
  Value *InFirstLine = VB.createOp(
      Q7_OP_IVP_LTRS2N, PreheaderBuilder.CreateSub(VB.getInt32(VectorBytes), Misalignment));
  Value *Control =
      VB.createOp(Q7_OP_IVP_ADD2NX8, {VB.getConstantVector(8, [](int Byte) { return Byte; }),
                                      VB.createOp(Q7_OP_IVP_MOVVA8, Misalignment)});
  Value *Line = PreheaderBuilder.CreatePtrAdd(Base, PreheaderBuilder.CreateNeg(Misalignment));
  Value *DummyOffset = createDummyLoadOffset(VB, Line);
  auto LoadLine = [&](Value *LineOffset, Value *LineMask) {
    return VB.createOp(Q7_OP_IVP_LV2NX8_X,
                       {Line, selectIfAnyLane(VB, LineMask, LineOffset, DummyOffset)});
  };
  Value *First = LoadLine(Offset, VB.createOp(Q7_OP_IVP_ANDB, {Mask, InFirstLine}));
  Value *NextOffset = VB.BodyBuilder.CreateAdd(Offset, VB.getInt32(VectorBytes));
  Value *Second = LoadLine(NextOffset, VB.createOp(Q7_OP_IVP_ANDNOTB, {Mask, InFirstLine}));
  return VB.createOp(Q7_OP_IVP_SEL2NX8, {Second, First, Control});
}

static Value *loadSplat(VectorIRBuilder &VB, Value *Base, Value *Offset, int ElementBytes) {
  return VB.createOp(getOpcode(Family::LSR_X, 8 * ElementBytes), {Base, Offset});
}

Value *Q7::vectorize::loadMaskedElement(VectorIRBuilder &VB, Value *Base, Value *Offset,
                                        ArrayRef<Value *> Masks, int ElementBytes) {
  Value *Union = Masks.front();
  for (Value *Mask : Masks.drop_front())
    Union = VB.createOp(Q7_OP_IVP_ORB, {Union, Mask});
  return loadSplat(VB, Base, selectIfAnyLane(VB, Union, Offset, createDummyLoadOffset(VB, Base)),
                   ElementBytes);
}

static Value *extractOffset(VectorIRBuilder &VB, ArrayRef<Value *> Offsets, unsigned Lane) {
  return VB.createOp(Q7_OP_IVP_EXTRN_2X32,
                     {Offsets[Lane / OffsetsPerRegister], VB.getInt32(Lane % OffsetsPerRegister)});
}

/// The lanes merge in a binary tree, which needs one mask for each level.
Registers Q7::vectorize::loadLanes(VectorIRBuilder &VB, Value *Base, ArrayRef<Value *> Offsets,
                                   int ElementBytes, unsigned LaneBits) {
  unsigned LanesPerRegister = VectorBits / LaneBits;
  Value *LaneIndices = VB.getConstantVector(LaneBits, [](int Lane) { return Lane; });
  Registers Stack;
  for (unsigned Lane = 0; Lane < Offsets.size() * OffsetsPerRegister; ++Lane) {
    Value *Merged = loadSplat(VB, Base, extractOffset(VB, Offsets, Lane), ElementBytes);
    for (unsigned Bit = 1; Bit < LanesPerRegister && (Lane & Bit); Bit *= 2) {
      Value *HasBit = VB.createOp(
          getOpcode(Family::NEQ, LaneBits),
          {VB.createOp(Q7_OP_IVP_AND2NX8, {LaneIndices, VB.getSplat(Int(Bit), LaneBits)}),
           VB.getSplat(Int(0), 8)});
      Merged = VB.createOp(Q7_OP_IVP_MOV2NX8T, {Merged, Stack.pop_back_val(), HasBit});
    }
    Stack.push_back(Merged);
  }
  return Stack;
}

void Q7::vectorize::storeLanes(VectorIRBuilder &VB, Value *Base, ArrayRef<Value *> Offsets,
                               ArrayRef<Value *> Data, int ElementBytes, unsigned LaneBits) {
  unsigned LanesPerRegister = VectorBits / LaneBits;
  for (unsigned Lane = 0; Lane < Data.size() * LanesPerRegister; ++Lane) {
    Value *Element =
        VB.createOp(getOpcode(Family::REP, LaneBits),
                    {Data[Lane / LanesPerRegister], VB.getInt32(Lane % LanesPerRegister)});
    VB.createOp(getOpcode(Family::SS_X, 8 * ElementBytes),
                {Element, Base, extractOffset(VB, Offsets, Lane)});
  }
}
