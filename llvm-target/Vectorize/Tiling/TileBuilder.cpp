// Emits the loops and the vector instructions of a tiled nest.

#include "llvm-target/Vectorize/Tiling/TileBuilder.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

void TileBuilder::emitDoWhile(MutableArrayRef<Value *> State, function_ref<Value *()> EmitBody) {
  BasicBlock *Preheader = B.GetInsertBlock(), *Header = B.enterNewBlock("tile.loop");
  SmallVector<PHINode *> Phis;
  for (Value *&Element : State)
    Element = Phis.emplace_back(B.createPhi(Element, Preheader));
  Value *Repeats = EmitBody();
  for (auto [Phi, Next] : zip_equal(Phis, State))
    Phi->addIncoming(Next, B.GetInsertBlock());
  BasicBlock *After = B.createBlock("tile.after");
  B.CreateCondBr(Repeats, Header, After)
      ->setMetadata(LLVMContext::MD_loop, createVectorizedLoopID(B.getContext()));
  B.SetInsertPoint(After);
}

void TileBuilder::emitLoop(Value *TripCount, MutableArrayRef<Value *> State,
                           function_ref<void(Value *)> EmitBody) {
  if (TripCount == B.getInt32(1))
    return EmitBody(B.getInt32(0));
  BasicBlock *Preheader = B.GetInsertBlock();
  emitDoWhile(State, [&] {
    PHINode *Iteration = B.createPhi(B.getInt32(0), Preheader);
    EmitBody(Iteration);
    Value *Next = B.CreateNUWAdd(Iteration, B.getInt32(1));
    Iteration->addIncoming(Next, B.GetInsertBlock());
    return B.CreateICmpNE(Next, TripCount);
  });
}

void TileBuilder::emitLoops(ArrayRef<const Loop *> Loops,
                            const DenseMap<const Loop *, Value *> &TripCounts,
                            const NestPoint &Outer,
                            function_ref<void(const NestPoint &)> EmitBody) {
  if (Loops.empty())
    return EmitBody(Outer);
  emitLoop(TripCounts.at(Loops[0]), {}, [&](Value *Index) {
    NestPoint Point = Outer;
    Point.Indices[Loops[0]] = Index;
    emitLoops(Loops.drop_front(), TripCounts, Point, EmitBody);
  });
}

void TileBuilder::emitBlockLoop(Value *Total, Value *BlockSize,
                                function_ref<void(Value *, Value *)> EmitBody,
                                MutableArrayRef<Value *> State) {
  Value *One = B.getInt32(1), *Last = B.CreateSub(Total, One);
  if (B.CreateICmpULE(Total, BlockSize) == B.getTrue())
    return EmitBody(B.getInt32(0), Total);
  bool AreAllFull = isa<Constant>(Total) && isa<Constant>(BlockSize) &&
                    B.CreateURem(Total, BlockSize) == B.getInt32(0);
  BasicBlock *Preheader = B.GetInsertBlock();
  emitDoWhile(State, [&] {
    PHINode *First = B.createPhi(B.getInt32(0), Preheader);
    // In this form, ScalarEvolution knows that the size is not 0.
    Value *Remaining = B.CreateSub(Last, First);
    EmitBody(First, AreAllFull ? BlockSize
                               : B.CreateNUWAdd(
                                     B.createUMin(Remaining, B.CreateSub(BlockSize, One)), One));
    Value *Next = B.CreateNUWAdd(First, BlockSize);
    First->addIncoming(Next, B.GetInsertBlock());
    return B.CreateICmpULT(Next, Total);
  });
}

void TileBuilder::emitIfElse(Value *Condition, function_ref<void(bool)> EmitBody) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return EmitBody(Known->isOne());
  BasicBlock *Then = B.createBlock("tile.then"), *Else = B.createBlock("tile.else"),
             *Merge = B.createBlock("tile.merge");
  B.CreateCondBr(Condition, Then, Else);
  for (BasicBlock *Arm : {Then, Else}) {
    B.SetInsertPoint(Arm);
    EmitBody(Arm == Then);
    B.CreateBr(Merge);
  }
  B.SetInsertPoint(Merge);
}

void TileBuilder::emitIf(Value *Condition, MutableArrayRef<Value *> State,
                         function_ref<void()> EmitBody) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? EmitBody() : void();
  BasicBlock *Before = B.GetInsertBlock(), *Body = B.createBlock("tile.then"),
             *Merge = B.createBlock("tile.merge");
  ValueList Previous(State.begin(), State.end());
  B.CreateCondBr(Condition, Body, Merge);
  B.SetInsertPoint(Body);
  EmitBody();
  BasicBlock *After = B.CreateBr(Merge)->getParent();
  B.SetInsertPoint(Merge);
  for (auto [Element, Unchanged] : zip_equal(State, Previous)) {
    PHINode *Phi = B.createPhi(Unchanged, Before);
    Phi->addIncoming(Element, After);
    Element = Phi;
  }
}

AllocaInst *TileBuilder::createTileBuffer(unsigned Bytes) {
  assert(Bytes <= MaxTileBytes && "the tile exceeds the stack budget");
  IRBuilder<> Entry(&B.GetInsertBlock()->getParent()->front().front());
  AllocaInst *Buffer = Entry.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes), nullptr, "tile");
  Buffer->setAlignment(Align(VectorBytes));
  B.CreateLifetimeStart(Buffer);
  return Buffer;
}

Value *TileBuilder::getZeroVector() const {
  return Constant::getNullValue(FixedVectorType::get(B.getInt8Ty(), VectorBytes));
}

ValueList TileBuilder::createOp(q7_opcode Opcode, ArrayRef<Value *> Arguments) {
  return createIntrinsicResults(B, Opcode, Arguments);
}

ValueList TileBuilder::createSteppingOp(q7_opcode Opcode, ArrayRef<Value *> Arguments,
                                        Value *&Pointer) {
  ValueList Results = createOp(Opcode, Arguments);
  Pointer = B.CreatePtrAdd(Pointer, Results.pop_back_val());
  return Results;
}

/// Returns the lower and the upper half of the alternating elements of Even and Odd.
ValueList TileBuilder::interleavePair(Value *Even, Value *Odd, unsigned ElementBytes) {
  auto GetSourceByte = [&](unsigned Byte) {
    unsigned Element = Byte / ElementBytes;
    return Element % 2 * VectorBytes + Element / 2 * ElementBytes + Byte % ElementBytes;
  };
  auto CreateSelect = [&](q7_opcode Opcode, auto GetControlByte) {
    std::array<uint8_t, VectorBytes> Control;
    for (unsigned Byte = 0; Byte < VectorBytes; ++Byte)
      Control[Byte] = GetControlByte(Byte);
    return createOp(Opcode, {Odd, Even, ConstantDataVector::get(B.getContext(), Control)});
  };
  if (ElementBytes == 1)
    return {CreateSelect(Q7_OP_IVP_SEL2NX8, GetSourceByte)[0],
            CreateSelect(Q7_OP_IVP_SEL2NX8,
                         [&](unsigned Byte) { return GetSourceByte(VectorBytes + Byte); })[0]};
  // Each pair of control bytes selects a halfword for the lower result and one for the upper.
  ValueList Halves = CreateSelect(Q7_OP_IVP_DSELNX16, [&](unsigned Byte) {
    return GetSourceByte(Byte % 2 * VectorBytes + Byte / 2 * 2) / 2;
  });
  return {Halves[1], Halves[0]};
}

ValueList TileBuilder::interleaveRepeatedly(ValueList Vectors, unsigned ElementBytes) {
  size_t Half = Vectors.size() / 2;
  for (unsigned Round = 0; Round < Log2_32(Vectors.size()); ++Round) {
    ValueList Interleaved;
    for (size_t Index = 0; Index < Half; ++Index)
      Interleaved.append(interleavePair(Vectors[Index], Vectors[Half + Index], ElementBytes));
    Vectors = Interleaved;
  }
  return Vectors;
}
