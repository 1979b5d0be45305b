#include "llvm-target/Vectorize/Lowering/VectorIRBuilder.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

VectorIRBuilder::VectorIRBuilder(LoopModel &Model, SmallVectorImpl<BasicBlock *> &Blocks)
    : Model(Model), Blocks(Blocks), CheckBuilder(createBlock("guard")),
      PreheaderBuilder(createBlock("setup")), BodyBuilder(Blocks.back()) {
  for (IRBuilder<> *Builder : {&CheckBuilder, &PreheaderBuilder, &BodyBuilder})
    Builder->SetCurrentDebugLocation(Model.Source.getStartLoc());
}

void VectorIRBuilder::enterBlock(BasicBlock *Block) {
  BodyBuilder.SetInsertPoint(Block);
  Entered.insert(Block);
  InBlock.clear();
}

BasicBlock *VectorIRBuilder::appendToBlock(BasicBlock *Block, function_ref<void()> Emit) {
  IRBuilderBase::InsertPointGuard Guard(BodyBuilder);
  InstructionCache Suspended = std::move(InBlock);
  enterBlock(Block);
  Emit();
  InBlock = std::move(Suspended);
  return BodyBuilder.GetInsertBlock();
}

BasicBlock *VectorIRBuilder::createBlock(const Twine &Name) {
  BasicBlock *Header = Model.Source.getHeader();
  return Blocks.emplace_back(
      BasicBlock::Create(Header->getContext(), "vector." + Name, Header->getParent(), Header));
}

void VectorIRBuilder::closeLoop(BasicBlock *Before, BasicBlock *Header, BasicBlock *After,
                                Value *Trips) {
  PHINode *Counter = PHINode::Create(Trips->getType(), 2, "", Header->begin());
  Value *Next = BodyBuilder.CreateSub(Counter, getInt32(1));
  Counter->addIncoming(Trips, Before);
  Counter->addIncoming(Next, BodyBuilder.GetInsertBlock());
  BranchInst *Backedge = BodyBuilder.CreateCondBr(BodyBuilder.CreateIsNull(Next), After, Header);
  Backedge->setMetadata(LLVMContext::MD_loop,
                        createVectorizedLoopID(BodyBuilder.getContext(), {Q7::NoCarriedFlow}));
  Q7::setLoopVersion(*Backedge, "vector");
  enterBlock(After);
}

IRBuilderBase &VectorIRBuilder::selectBuilder(ArrayRef<Value *> Arguments) {
  auto IsLoopVariant = [&](Value *V) {
    return isa<Instruction>(V) && Entered.contains(cast<Instruction>(V)->getParent());
  };
  return any_of(Arguments, IsLoopVariant) ? BodyBuilder : PreheaderBuilder;
}

Value *VectorIRBuilder::createOp(q7_opcode Opcode, ArrayRef<Value *> Arguments) {
  assert(isUsableOpcode(Opcode) && "the semantics of Opcode are unknown");
  if (q7_instructions[Opcode].may_load || q7_instructions[Opcode].may_store)
    return createIntrinsic(BodyBuilder, Opcode, Arguments);
  IRBuilderBase &Builder = selectBuilder(Arguments);
  Value *&Result =
      (&Builder == &PreheaderBuilder ? InSetup : InBlock)[{Opcode, to_vector<6>(Arguments)}];
  return Result = Result ? Result : createIntrinsic(Builder, Opcode, Arguments);
}

Registers VectorIRBuilder::createMultiResultOp(IRBuilderBase &Builder, q7_opcode Opcode,
                                               ArrayRef<Value *> Arguments) {
  return createIntrinsicResults(Builder, Opcode, Arguments);
}

Value *VectorIRBuilder::getConstantVector(unsigned Bits, function_ref<Int(int)> Lane) {
  auto BuildVector = [&](auto Element) {
    std::array<decltype(Element), VectorBytes / sizeof Element> Elements;
    for (auto [Index, Slot] : enumerate(Elements))
      Slot = Lane(Index);
    return ConstantDataVector::get(BodyBuilder.getContext(), Elements);
  };
  Constant *Result = Bits == 8    ? BuildVector(uint8_t())
                     : Bits == 16 ? BuildVector(uint16_t())
                                  : BuildVector(uint32_t());
  return Result->isNullValue() ? Constant::getNullValue(getVectorType(8)) : Result;
}

Value *VectorIRBuilder::getSplat(Expr *N, unsigned Bits) {
  if (N->isConstant())
    return getSplat(N->getConstantInt(), Bits);
  // A float is in a vector register already.
  if (N->Kind == Op::Uniform && N->Source->getType()->isFloatingPointTy() &&
      N->Values.getMinLaneBits() == Bits) {
    Value *&Result = Scalars[{N, VectorBits}];
    return Result = Result ? Result
                           : PreheaderBuilder.CreateVectorSplat(VectorBits / Bits,
                                                                hoistInvariant(N->Source));
  }
  return createOp(getOpcode(Family::MOVVA, Bits), getScalar(N));
}

Value *VectorIRBuilder::createZeroAccumulator() {
  return createMultiResultOp(PreheaderBuilder, Q7_OP_IVP_MUL2NX8,
                             {getSplat(Int(0), 8), getSplat(Int(0), 8)})[0];
}

/// Clones the loop-invariant computation of V into the guard block.
Value *VectorIRBuilder::hoistInvariant(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Model.Source.contains(I))
    return V;
  if (Value *Cached = Clones.lookup(V))
    return Cached;
  Instruction *Clone = I->clone();
  Clone->dropUBImplyingAttrsAndMetadata();
  for (Use &Operand : Clone->operands())
    Operand = hoistInvariant(Operand);
  return Clones[V] = CheckBuilder.Insert(Clone);
}

Value *VectorIRBuilder::getScalar(Expr *N, unsigned Bits) {
  if (Value *Cached = Scalars.lookup({N, Bits}))
    return Cached;
  Value *Result = CheckBuilder.CreateIntCast(evaluateUniform(N, Bits), CheckBuilder.getIntNTy(Bits),
                                             N->isSigned());
  return Scalars[{N, Bits}] = Result;
}

/// The node's low Bits bits, or all of its value in any width.
Value *VectorIRBuilder::evaluateUniform(Expr *N, unsigned Bits) {
  auto [A, B, C] = N->In;
  ValueRange Operands = A && B ? A->Values | B->Values : A ? A->Values : N->Values;
  unsigned Exact = std::max(32U, Operands.getMinLaneBits());
  bool Signed = Operands.Low < 0;
  auto CreateBinary = [&](Instruction::BinaryOps Opcode, unsigned Width) {
    Value *Left = getScalar(N->In[0], Width);
    return CheckBuilder.CreateBinOp(Opcode, Left, getScalar(N->In[1], Width));
  };
  auto CreateCompare = [&](CmpInst::Predicate Test) {
    Value *Left = getScalar(N->In[0], Exact);
    return CheckBuilder.CreateICmp(Signed ? ICmpInst::getSignedPredicate(Test) : Test, Left,
                                   getScalar(N->In[1], Exact));
  };
  switch (N->Kind) {
  case Op::Constant: {
    uint64_t Words[] = {uint64_t(N->getConstantInt()), uint64_t(N->getConstantInt() >> 64)};
    return CheckBuilder.getInt(APInt(128, Words));
  }
  case Op::Uniform:
    return CheckBuilder.CreateBitCast(
        hoistInvariant(N->Source),
        CheckBuilder.getIntNTy(N->Source->getType()->getPrimitiveSizeInBits()));
  case Op::BaseMisalignment:
    return CheckBuilder.CreateAnd(
        CheckBuilder.CreatePtrToInt(Model.Gathers[N->Index].Pointer, CheckBuilder.getInt32Ty()), 3);
  case Op::Add:
    return CreateBinary(Instruction::Add, Bits);
  case Op::Sub:
    return CreateBinary(Instruction::Sub, Bits);
  case Op::Mul:
    return CreateBinary(Instruction::Mul, Bits);
  case Op::And:
    return CreateBinary(Instruction::And, Bits);
  case Op::Or:
    return CreateBinary(Instruction::Or, Bits);
  case Op::Xor:
    return CreateBinary(Instruction::Xor, Bits);
  case Op::Not:
    return CheckBuilder.CreateNot(getScalar(A, 1));
  case Op::Shl:
    return CreateBinary(Instruction::Shl, std::max<unsigned>(Bits, NextPowerOf2(B->Values.High)));
  case Op::Shr:
    return CreateBinary(Signed ? Instruction::AShr : Instruction::LShr,
                        std::max<unsigned>(Exact, NextPowerOf2(B->Values.High)));
  case Op::Min:
  case Op::Max: {
    Value *Test = CreateCompare(N->Kind == Op::Min ? CmpInst::ICMP_ULT : CmpInst::ICMP_UGT);
    return CheckBuilder.CreateSelect(Test, getScalar(A, Exact), getScalar(B, Exact));
  }
  case Op::Abs:
    return CheckBuilder.CreateBinaryIntrinsic(Intrinsic::abs, getScalar(A, Exact),
                                              CheckBuilder.getFalse());
  case Op::Wrap:
    return CheckBuilder.CreateTrunc(getScalar(A, std::max(32U, N->Values.getMinLaneBits())),
                                    CheckBuilder.getIntNTy(N->Index));
  case Op::AssumeRange:
    return getScalar(A, Bits);
  case Op::Select: {
    Value *Test = getScalar(A, 1), *First = getScalar(B, Bits);
    return CheckBuilder.CreateSelect(Test, First, getScalar(C, Bits));
  }
  case Op::Less:
    return CreateCompare(CmpInst::ICMP_ULT);
  case Op::LessEqual:
    return CreateCompare(CmpInst::ICMP_ULE);
  case Op::Equal:
    return CreateCompare(CmpInst::ICMP_EQ);
  case Op::NotEqual:
    return CreateCompare(CmpInst::ICMP_NE);
  default:
    llvm_unreachable("the node is not uniform");
  }
}

Value *VectorIRBuilder::packScalarFactors(ArrayRef<Expr *> Fields, unsigned Bits) {
  ExprDAG &DAG = Model.DAG;
  Expr *Words[] = {DAG.getConstant(0), DAG.getConstant(0)};
  for (auto [Index, Field] : enumerate(Fields)) {
    Expr *&Word = Words[Index * Bits / 32];
    unsigned Shift = Index * Bits % 32;
    Expr *Shifted = DAG.createShl(Shift + Bits < 32 ? DAG.createWrap(Field, Bits, false) : Field,
                                  DAG.getConstant(Shift));
    Word = DAG.createAdd(Word, Shifted);
  }
  if (Fields.size() * Bits <= 32)
    return createOp(Q7_OP_IVP_MOVPRA32, getScalar(Words[0]));
  return createOp(Q7_OP_IVP_DEXTRPRN_2X32,
                  {getSplat(Words[1], 32), getSplat(Words[0], 32), getInt32(0), getInt32(0)});
}
