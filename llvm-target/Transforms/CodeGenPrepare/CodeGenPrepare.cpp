// Makes the combines that span basic blocks, which SelectionDAG cannot see:
//   - an i8 or i16 phi of loads becomes an i32 phi of extending loads;
//   - an i32 multiplication of 16-bit values becomes mul16s or mul16u;
//   - the C value of an accumulator crosses blocks as i32 lanes, as i64 lanes would be scalarized;
//   - a lane that is moved to an address register only to be stored is stored from its vector;
//   - when optimizing for size, a branch on `a && b` or `a || b` becomes two branches.

#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// An i8 or i16 value that is loaded in one block and extended in another would be extended twice.
void widenPhi(PHINode &Narrow) {
  bool IsSigned = any_of(Narrow.users(), IsaPred<SExtInst>);
  if (!all_of(Narrow.incoming_values(), IsaPred<LoadInst, ConstantInt>) ||
      none_of(Narrow.users(), IsaPred<SExtInst, ZExtInst, ICmpInst>))
    return;
  IRBuilder<> Builder(&Narrow);
  Type *Int32Ty = Builder.getInt32Ty();
  PHINode *Wide = Builder.CreatePHI(Int32Ty, Narrow.getNumIncomingValues());
  SmallDenseMap<Value *, Value *> Extended; // duplicate edges need the same incoming value
  for (auto [Incoming, From] : zip(Narrow.incoming_values(), Narrow.blocks())) {
    if (auto *Load = dyn_cast<LoadInst>(Incoming))
      Builder.SetInsertPoint(Load->getNextNode());
    Value *&Extension = Extended[Incoming];
    if (!Extension)
      Extension = Builder.CreateIntCast(Incoming, Int32Ty, IsSigned);
    Wide->addIncoming(Extension, From);
  }

  // Copies the users without duplicates: a comparison of the phi with itself uses it twice.
  for (User *U : SmallSetVector<User *, 8>(from_range, Narrow.users())) {
    auto *I = cast<Instruction>(U);
    Builder.SetInsertPoint(I);
    if (I->getOpcode() == (IsSigned ? Instruction::SExt : Instruction::ZExt) &&
        I->getType() == Int32Ty) {
      I->replaceAllUsesWith(Wide);
      I->eraseFromParent();
    } else if (auto *Compare = dyn_cast<ICmpInst>(I);
               Compare && (IsSigned || !Compare->isSigned())) {
      Compare->dropPoisonGeneratingFlags();
      for (Use &Operand : Compare->operands())
        Operand = Operand == &Narrow ? Wide : Builder.CreateIntCast(Operand, Int32Ty, IsSigned);
    }
  }
  Builder.SetInsertPoint(Narrow.getParent()->getFirstInsertionPt());
  Narrow.replaceAllUsesWith(Builder.CreateTrunc(Wide, Narrow.getType()));
  Narrow.eraseFromParent();
}

/// Whether V fits in 16 bits. The phis in Assumed are assumed to fit, which resolves cycles.
bool fitsHalfword(const Value *V, bool IsSigned, const DataLayout &Layout,
                  SmallPtrSetImpl<const Value *> &Assumed) {
  constexpr unsigned MaxPhis = 16;
  if (auto *Phi = dyn_cast<PHINode>(V))
    return !Assumed.insert(Phi).second ||
           (Assumed.size() <= MaxPhis && all_of(Phi->incoming_values(), [&](const Value *Incoming) {
              return fitsHalfword(Incoming, IsSigned, Layout, Assumed);
            }));
  return (IsSigned ? ComputeMaxSignificantBits(V, Layout)
                   : computeKnownBits(V, Layout).countMaxActiveBits()) <= 16;
}

/// The 16-bit multiplies also fit slot 2.
void narrowMultiply(Instruction &Multiply) {
  for (bool IsSigned : {true, false}) {
    SmallPtrSet<const Value *, 8> Assumed;
    if (!all_of(Multiply.operands(), [&](const Value *Factor) {
          return !isa<Constant>(Factor) &&
                 fitsHalfword(Factor, IsSigned, Multiply.getDataLayout(), Assumed);
        }))
      continue;
    IRBuilder<> Builder(&Multiply);
    Multiply.replaceAllUsesWith(
        Q7::createIntrinsic(Builder, IsSigned ? Q7_OP_MUL16S : Q7_OP_MUL16U,
                            {Multiply.getOperand(0), Multiply.getOperand(1)}));
    Multiply.eraseFromParent();
    return;
  }
}

/// Whether I only moves i64 lanes that fill several vector registers.
bool movesAccumulatorValue(const Instruction &I) {
  return isa<LoadInst, BitCastInst, PHINode>(I) && I.getType()->isIntOrIntVectorTy(64) &&
         I.getType()->getPrimitiveSizeInBits() > 8 * Q7_VECTOR_BYTES;
}

Type *getWordVectorType(Type *Ty) {
  return VectorType::getDoubleElementsVectorType(
      VectorType::getTruncatedElementVectorType(cast<VectorType>(Ty)));
}

/// Makes the users of Wide in other blocks convert it from i32 lanes.
void passAsWords(Instruction &Wide) {
  Value *Words = nullptr;
  for (Use &U : make_early_inc_range(Wide.uses())) {
    auto *User = cast<Instruction>(U.getUser());
    if (User->getParent() == Wide.getParent() || isa<PHINode>(User))
      continue;
    if (!Words)
      Words =
          IRBuilder<>(Wide.getNextNode()).CreateBitCast(&Wide, getWordVectorType(Wide.getType()));
    U = IRBuilder<>(User).CreateBitCast(Words, Wide.getType());
  }
}

/// Replaces Phi with a phi of i32 lanes. Returns its conversion to the original type.
Instruction *convertPhiToWords(PHINode &Phi) {
  IRBuilder<> Builder(&Phi);
  PHINode *Words = Builder.CreatePHI(getWordVectorType(Phi.getType()), Phi.getNumIncomingValues());
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Builder.SetInsertPoint(From->getTerminator());
    Words->addIncoming(Words->getBasicBlockIndex(From) < 0
                           ? Builder.CreateBitCast(Incoming, Words->getType())
                           : Words->getIncomingValueForBlock(From),
                       From);
  }
  auto *Wide = new BitCastInst(Words, Phi.getType(), "", Phi.getParent()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(Wide);
  Phi.eraseFromParent();
  return Wide;
}

void passAccumulatorValuesAsWords(Function &F) {
  auto IsMoved = [](Value *V) {
    return isa<Constant, ShuffleVectorInst>(V) ||
           (isa<Instruction>(V) && movesAccumulatorValue(*cast<Instruction>(V)));
  };
  auto Values =
      to_vector(make_pointer_range(make_filter_range(instructions(F), movesAccumulatorValue)));
  for (Instruction *&Wide : Values)
    if (auto *Phi = dyn_cast<PHINode>(Wide); Phi && all_of(Phi->incoming_values(), IsMoved))
      Wide = convertPhiToWords(*Phi);
  for (Instruction *Wide : Values)
    if (!isa<PHINode>(Wide))
      passAsWords(*Wide);
}

/// Returns the vector whose first lane Scalar is, if Scalar has one use.
Value *matchLaneMove(Value *Scalar) {
  Value *Move = Scalar;
  match(Scalar, m_Trunc(m_OneUse(m_Value(Move))));
  std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(Move);
  unsigned Bits = Opcode == Q7_OP_IVP_MOVAV32 ? 32 : Opcode == Q7_OP_IVP_MOVAV16 ? 16 : 0;
  return Scalar->hasOneUse() && Scalar->getType()->getScalarSizeInBits() <= Bits
             ? cast<CallInst>(Move)->getArgOperand(0)
             : nullptr;
}

/// A store would wait seven cycles for the address register. The result of a reduction usually
/// passes through a phi, with the constant for an empty loop.
void storeFromLane(StoreInst &Store) {
  Value *Scalar = Store.getValueOperand();
  Type *Ty = Scalar->getType();
  if (!(Ty->isIntegerTy(16) || Ty->isIntegerTy(32)) || !Store.isSimple() ||
      Store.getAlign() < Ty->getScalarSizeInBits() / 8)
    return;
  auto *VectorTy = FixedVectorType::get(Ty, 8 * Q7_VECTOR_BYTES / Ty->getScalarSizeInBits());
  auto CreateVector = [&](Value *Lane) -> Value * {
    if (auto *Known = dyn_cast<Constant>(Lane))
      return ConstantVector::getSplat(VectorTy->getElementCount(), Known);
    return IRBuilder<>(cast<Instruction>(Lane)).CreateBitCast(matchLaneMove(Lane), VectorTy);
  };
  Value *Vector = nullptr;
  if (auto *Phi = dyn_cast<PHINode>(Scalar)) {
    auto IsConvertible = [](Value *V) { return isa<ConstantInt>(V) || matchLaneMove(V); };
    if (!Phi->hasOneUse() || none_of(Phi->incoming_values(), matchLaneMove) ||
        !all_of(Phi->incoming_values(), IsConvertible))
      return;
    PHINode *Lanes = PHINode::Create(VectorTy, Phi->getNumIncomingValues(), "", Phi->getIterator());
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      Lanes->addIncoming(CreateVector(Incoming), From);
    Vector = Lanes;
  } else if (matchLaneMove(Scalar)) {
    Vector = CreateVector(Scalar);
  } else {
    return;
  }
  Store.setOperand(0, IRBuilder<>(&Store).CreateExtractElement(Vector, uint64_t(0)));
  RecursivelyDeleteTriviallyDeadInstructions(Scalar);
}

/// Two branches are smaller than two materialized conditions, a logical operation and a branch.
void splitCondition(BranchInst &Branch) {
  Value *First, *Second;
  auto *LogicalOp = dyn_cast<Instruction>(Branch.getCondition());
  if (!LogicalOp ||
      !match(LogicalOp,
             m_OneUse(m_LogicalOp(m_OneUse(m_Value(First)), m_OneUse(m_Value(Second))))) ||
      !isa<ICmpInst>(Second) || Branch.getSuccessor(0) == Branch.getSuccessor(1))
    return;
  bool IsAnd = match(LogicalOp, m_LogicalAnd());
  BasicBlock *Head = Branch.getParent(), *ShortCircuitTarget = Branch.getSuccessor(IsAnd);
  BasicBlock *Tail = Head->splitBasicBlock(&Branch);
  Branch.setCondition(Second);
  LogicalOp->eraseFromParent();
  cast<Instruction>(Second)->moveBefore(Branch.getIterator());

  Head->getTerminator()->eraseFromParent();
  BranchInst *FirstBranch = BranchInst::Create(IsAnd ? Tail : ShortCircuitTarget,
                                               IsAnd ? ShortCircuitTarget : Tail, First, Head);
  FirstBranch->setDebugLoc(Branch.getDebugLoc());
  for (PHINode &Phi : ShortCircuitTarget->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(Tail), Head);
  splitCondition(*FirstBranch);
}

} // namespace

PreservedAnalyses Q7::CodeGenPreparePass::run(Function &F, FunctionAnalysisManager &) {
  passAccumulatorValuesAsWords(F);
  for (Instruction &I : instructions(F))
    if (auto *Store = dyn_cast<StoreInst>(&I))
      storeFromLane(*Store);
  SmallVector<PHINode *> Phis;
  SmallVector<Instruction *> Multiplies;
  SmallVector<BranchInst *> Branches;
  for (Instruction &I : instructions(F)) {
    if (isa<PHINode>(I) && (I.getType()->isIntegerTy(8) || I.getType()->isIntegerTy(16)))
      Phis.push_back(cast<PHINode>(&I));
    else if (I.getOpcode() == Instruction::Mul && I.getType()->isIntegerTy(32))
      Multiplies.push_back(&I);
    else if (auto *Branch = dyn_cast<BranchInst>(&I);
             Branch && Branch->isConditional() && F.hasOptSize())
      Branches.push_back(Branch);
  }
  for (PHINode *Phi : Phis)
    widenPhi(*Phi);
  // In reverse order, as the range of a product is unknown once it is an intrinsic call.
  for (Instruction *Multiply : reverse(Multiplies))
    narrowMultiply(*Multiply);
  for (BranchInst *Branch : Branches)
    splitCondition(*Branch);
  return PreservedAnalyses::none();
}
