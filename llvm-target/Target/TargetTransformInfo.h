// The Q7's cost model for LLVM's IR passes.

#ifndef Q7_LLVM_TARGET_TARGET_TARGETTRANSFORMINFO_H
#define Q7_LLVM_TARGET_TARGET_TARGETTRANSFORMINFO_H

#include "llvm-target/Target/Subtarget.h"
#include "llvm/CodeGen/BasicTTIImpl.h"

namespace llvm {

class Q7TargetMachine;

class Q7TTIImpl final : public BasicTTIImplBase<Q7TTIImpl> {
  using BaseT = BasicTTIImplBase<Q7TTIImpl>;
  using TTI = TargetTransformInfo;
  friend BaseT;

public:
  Q7TTIImpl(const Q7TargetMachine *TM, const Function &F);

  unsigned getNumberOfRegisters(unsigned ClassID) const override;
  unsigned getRegisterClassForType(bool Vector, Type *Ty) const override;
  TypeSize getRegisterBitWidth(TTI::RegisterKind Kind) const override;
  unsigned getMinVectorRegisterBitWidth() const override;
  unsigned getMaxInterleaveFactor(ElementCount) const override { return 1; }

  void getUnrollingPreferences(Loop *L, ScalarEvolution &SE, TTI::UnrollingPreferences &Unrolling,
                               OptimizationRemarkEmitter *Remarks) const override;

  unsigned adjustInliningThreshold(const CallBase *Call) const override;

  InstructionCost getInstructionCost(const User *U, ArrayRef<const Value *> Operands,
                                     TTI::TargetCostKind Kind) const override;
  InstructionCost getArithmeticInstrCost(unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
                                         TTI::OperandValueInfo First = {},
                                         TTI::OperandValueInfo Second = {},
                                         ArrayRef<const Value *> Arguments = {},
                                         const Instruction *I = nullptr) const override;
  InstructionCost getCmpSelInstrCost(unsigned Opcode, Type *ValueTy, Type *ConditionTy,
                                     CmpInst::Predicate Predicate, TTI::TargetCostKind Kind,
                                     TTI::OperandValueInfo First = {},
                                     TTI::OperandValueInfo Second = {},
                                     const Instruction *I = nullptr) const override;
  InstructionCost getShuffleCost(TTI::ShuffleKind Shuffle, VectorType *ResultTy,
                                 VectorType *SourceTy, ArrayRef<int> Mask, TTI::TargetCostKind Kind,
                                 int Index, VectorType *PartTy,
                                 ArrayRef<const Value *> Arguments = {},
                                 const Instruction *I = nullptr) const override;
  using BaseT::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
                                     unsigned Index, const Value *Vector,
                                     const Value *Scalar) const override;
  InstructionCost getBranchMispredictPenalty() const override;

  bool isLegalMaskedLoad(Type *Ty, Align, unsigned, TTI::MaskKind) const override;
  bool isLegalMaskedStore(Type *Ty, Align, unsigned, TTI::MaskKind) const override;
  bool shouldExpandReduction(const IntrinsicInst *Reduction) const override;

private:
  const TargetSubtargetInfo *getST() const { return Subtarget; }
  const TargetLoweringBase *getTLI() const { return Subtarget->getTargetLowering(); }

  const Q7Subtarget *Subtarget;
  bool IsForSize;
};

} // namespace llvm

#endif
