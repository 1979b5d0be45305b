// Overrides the costs that BasicTTIImpl cannot derive from operation legality.

#include "llvm-target/Target/TargetTransformInfo.h"
#include "lib/timing/timing.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm-target/TargetMachine.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

enum RegisterClass : unsigned { Addresses, Vectors };

/// The latency from Opcode to a consumer that reads the result in the usual stage.
static int getLatency(q7_opcode Opcode) {
  const q7_instruction &Desc = q7_instructions[Opcode];
  const q7_operand *Result = Desc.operands;
  if (!Desc.operand_count || !Result->is_written)
    return 1;
  q7_opcode Reader = Result->file == Q7_FILE_AR ? Q7_OP_ADD : Q7_OP_IVP_ADDNX16;
  return q7_compute_latency(Result->def_stage, q7_instructions[Reader].operands[1].use_stage);
}

Q7TTIImpl::Q7TTIImpl(const Q7TargetMachine *TM, const Function &F)
    : BaseT(TM, F.getDataLayout()), Subtarget(TM->getSubtargetImpl(F)), IsForSize(F.hasOptSize()) {}

unsigned Q7TTIImpl::getNumberOfRegisters(unsigned ClassID) const {
  if (ClassID == Addresses)
    return q7_files[Q7_FILE_AR].count - 2; // the return address and the stack pointer
  // Zero disables LLVM's vectorizers. A vector operation takes 8 bytes or more.
  return Subtarget->maySelectOpcode(Q7_OP_IVP_LA_PP) && !IsForSize ? q7_files[Q7_FILE_VEC].count
                                                                   : 0;
}

unsigned Q7TTIImpl::getRegisterClassForType(bool Vector, Type *Ty) const {
  return Vector || (Ty && (Ty->isFloatTy() || Ty->isHalfTy())) ? Vectors : Addresses;
}

TypeSize Q7TTIImpl::getRegisterBitWidth(TTI::RegisterKind Kind) const {
  if (Kind == TTI::RGK_ScalableVector)
    return TypeSize::getScalable(0);
  return TypeSize::getFixed(Kind == TTI::RGK_Scalar ? 32 : Q7::VectorBits);
}

unsigned Q7TTIImpl::getMinVectorRegisterBitWidth() const { return Q7::VectorBits; }

/// Loops do not nest in hardware, and arrays of vectors belong in registers, so short loops are
/// unrolled whole. Any other unrolling is the pipeliner's.
void Q7TTIImpl::getUnrollingPreferences(Loop *L, ScalarEvolution &,
                                        TTI::UnrollingPreferences &Unrolling,
                                        OptimizationRemarkEmitter *) const {
  bool HasVectors = any_of(L->blocks(), [](BasicBlock *Block) {
    return any_of(*Block, [](Instruction &I) { return I.getType()->isVectorTy(); });
  });
  Unrolling.Threshold = HasVectors ? 600 : 300;
  Unrolling.FullUnrollMaxCount = 16;
  Unrolling.Partial = Unrolling.Runtime = false;
  if (any_of(L->blocks(),
             [](BasicBlock *Block) { return any_of(*Block, Q7::needsConstantIndex); })) {
    Unrolling.Threshold = Unrolling.OptSizeThreshold = 4000;
    Unrolling.FullUnrollMaxCount = 64;
  }
}

/// Whether Parameter is an index from a pointer induction, as in `p[step]` or `p += step`.
static bool isStrideParameter(const Argument &Parameter) {
  using namespace PatternMatch;
  return any_of(Parameter.users(), [](const User *U) {
    auto *Address = dyn_cast<GetElementPtrInst>(U);
    auto *Phi = Address ? dyn_cast<PHINode>(Address->getPointerOperand()) : nullptr;
    return Phi && any_of(Phi->incoming_values(), [&](Value *Next) {
             return match(Next, m_GEP(m_Specific(Phi), m_Value()));
           });
  });
}

/// A loop over a variable stride needs gathers or stays scalar. With a small constant, it does not.
unsigned Q7TTIImpl::adjustInliningThreshold(const CallBase *Call) const {
  constexpr unsigned ConstantStrideBonus = 1500;
  const Function *Callee = Call->getCalledFunction();
  if (!Callee || Call->getCaller()->hasOptSize() || !getNumberOfRegisters(Vectors))
    return 0;
  for (auto [Parameter, Argument] : zip(Callee->args(), Call->args()))
    if (auto *Stride = dyn_cast<ConstantInt>(Argument); Stride && !Stride->isZero() &&
                                                        Stride->getValue().ule(Q7::MaxStride) &&
                                                        isStrideParameter(Parameter))
      return ConstantStrideBonus;
  return 0;
}

InstructionCost Q7TTIImpl::getInstructionCost(const User *U, ArrayRef<const Value *> Operands,
                                              TTI::TargetCostKind Kind) const {
  if (std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(U))
    return Kind == TTI::TCK_Latency ? getLatency(*Opcode) : 1;
  // Accumulators in arrays look costly only until unrolling lets them into registers.
  const auto *Call = dyn_cast<CallInst>(U);
  if (Call && Call->getCalledFunction() &&
      Call->getCalledFunction()->getName().starts_with("llvm.q7."))
    return 1;
  if (isa<LoadInst, StoreInst>(U) && getLoadStoreType(U)->isVectorTy() &&
      getLoadStoreAlignment(U) >= Q7::VectorBits / 8)
    return divideCeil(getLoadStoreType(U)->getPrimitiveSizeInBits().getFixedValue(),
                      Q7::VectorBits);
  return BaseT::getInstructionCost(U, Operands, Kind);
}

/// Arithmetic on 64-bit lanes moves each word to an address register and back.
InstructionCost
Q7TTIImpl::getArithmeticInstrCost(unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
                                  TTI::OperandValueInfo First, TTI::OperandValueInfo Second,
                                  ArrayRef<const Value *> Arguments, const Instruction *I) const {
  constexpr unsigned TransferCostPerLane = 10; // four extracts, and two inserts of three operations
  InstructionCost Cost =
      BaseT::getArithmeticInstrCost(Opcode, Ty, Kind, First, Second, Arguments, I);
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Vector && Ty->getScalarSizeInBits() == 64 && !Instruction::isBitwiseLogicOp(Opcode))
    Cost += TransferCostPerLane * Vector->getNumElements();
  return Cost;
}

InstructionCost Q7TTIImpl::getCmpSelInstrCost(unsigned Opcode, Type *ValueTy, Type *ConditionTy,
                                              CmpInst::Predicate Predicate,
                                              TTI::TargetCostKind Kind, TTI::OperandValueInfo First,
                                              TTI::OperandValueInfo Second,
                                              const Instruction *I) const {
  if (Opcode == Instruction::Select && ValueTy->isVectorTy() && !Q7::getOpaqueTypeFile(ValueTy))
    return getTypeLegalizationCost(ValueTy).first;
  return BaseT::getCmpSelInstrCost(Opcode, ValueTy, ConditionTy, Predicate, Kind, First, Second, I);
}

/// One instruction picks any lanes from two registers.
InstructionCost Q7TTIImpl::getShuffleCost(TTI::ShuffleKind Shuffle, VectorType *ResultTy,
                                          VectorType *SourceTy, ArrayRef<int> Mask,
                                          TTI::TargetCostKind Kind, int Index, VectorType *PartTy,
                                          ArrayRef<const Value *> Arguments,
                                          const Instruction *I) const {
  auto [Sources, SourceVT] = getTypeLegalizationCost(SourceTy);
  if (!SourceVT.isVector())
    return BaseT::getShuffleCost(Shuffle, ResultTy, SourceTy, Mask, Kind, Index, PartTy, Arguments,
                                 I);
  if (Shuffle == TTI::SK_ExtractSubvector && Index == 0)
    return 0;
  int Conversions = Q7::isMask(SourceVT) ? 2 : 0;
  return getTypeLegalizationCost(ResultTy).first * (Sources + Conversions);
}

InstructionCost Q7TTIImpl::getVectorInstrCost(unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
                                              unsigned Index, const Value *Vector,
                                              const Value *Scalar) const {
  if (!getTypeLegalizationCost(Ty).second.isVector())
    return BaseT::getVectorInstrCost(Opcode, Ty, Kind, Index, Vector, Scalar);
  if (Opcode == Instruction::InsertElement)
    return Index == 0 && isa_and_present<UndefValue>(Vector) ? 1 : 3; // a splat, a mask, a select
  if (Ty->isFPOrFPVectorTy())
    return Index != 0;
  // A flag goes from a mask to a vector register, to an address register, and back to a mask.
  constexpr unsigned FlagExtractCost = 8;
  if (Ty->isIntOrIntVectorTy(1))
    return FlagExtractCost + getLatency(Q7_OP_IVP_EXTRN_2X32);
  return Kind == TTI::TCK_CodeSize ? 1 : getLatency(Q7_OP_IVP_EXTRN_2X32);
}

InstructionCost Q7TTIImpl::getBranchMispredictPenalty() const { return Q7_MISPREDICT_PENALTY; }

bool Q7TTIImpl::isLegalMaskedLoad(Type *Ty, Align, unsigned, TTI::MaskKind) const {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector && Vector->getNumElements() > 1 && isPowerOf2_32(Vector->getNumElements()) &&
         Q7::isLaneType(getTLI()->getValueType(DL, Ty->getScalarType()));
}

bool Q7TTIImpl::isLegalMaskedStore(Type *Ty, Align Alignment, unsigned AddressSpace,
                                   TTI::MaskKind Mask) const {
  return isLegalMaskedLoad(Ty, Alignment, AddressSpace, Mask);
}

/// Reductions without an instruction are expanded to a shuffle tree.
bool Q7TTIImpl::shouldExpandReduction(const IntrinsicInst *Reduction) const {
  switch (Reduction->getIntrinsicID()) {
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
    return Reduction->getType()->isIntegerTy(1);
  default:
    return true;
  }
}
