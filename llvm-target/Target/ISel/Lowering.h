// The target's TargetLowering. The section comments name the files that define the members.

#ifndef Q7_LLVM_TARGET_TARGET_ISEL_LOWERING_H
#define Q7_LLVM_TARGET_TARGET_ISEL_LOWERING_H

#include "llvm-target/Q7.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm {

class Q7Subtarget;

class Q7TargetLowering : public TargetLowering {
public:
  Q7TargetLowering(const TargetMachine &TM, const Q7Subtarget &Subtarget);

  // Lowering.cpp
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  void ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                          SelectionDAG &DAG) const override;
  SDValue PerformDAGCombine(SDNode *N, DAGCombinerInfo &Combiner) const override;
  const char *getTargetNodeName(unsigned Opcode) const override;
  void finalizeLowering(MachineFunction &MF) const override;
  bool isLegalAddressingMode(const DataLayout &, const AddrMode &Mode, Type *Accessed, unsigned,
                             Instruction *) const override;
  bool isLegalAddImmediate(int64_t Value) const override;
  bool isLegalICmpImmediate(int64_t Value) const override;
  bool decomposeMulByConstant(LLVMContext &, EVT Type, SDValue Factor) const override;
  bool isIntDivCheap(EVT Type, AttributeList Attributes) const override;
  SDValue BuildSDIVPow2(SDNode *N, const APInt &, SelectionDAG &DAG,
                        SmallVectorImpl<SDNode *> &) const override;
  bool isZExtFree(SDValue Value, EVT To) const override;
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override { return false; }
  bool isCheapToSpeculateCtlz(Type *) const override { return true; }
  bool isCheapToSpeculateCttz(Type *) const override { return true; }
  bool isCtlzFast() const override { return true; }
  bool convertSelectOfConstantsToMath(EVT) const override { return true; }
  bool shouldNormalizeToSelectSequence(LLVMContext &, EVT) const override { return false; }
  /// A mask below a shift is one extui; above it, it is a constant and an and.
  bool isDesirableToCommuteWithShift(const SDNode *Shift, CombineLevel) const override {
    return Shift->getValueType(0) != MVT::i32 || Shift->getOperand(0).getOpcode() != ISD::AND;
  }
  bool shouldFormOverflowOp(unsigned, EVT, bool) const override { return false; }

  bool shouldInsertFencesForAtomic(const Instruction *) const override { return true; }
  AtomicExpansionKind shouldExpandAtomicRMWInIR(AtomicRMWInst *) const override {
    return AtomicExpansionKind::CmpXChg;
  }
  AtomicExpansionKind shouldExpandAtomicCmpXchgInIR(AtomicCmpXchgInst *) const override {
    return AtomicExpansionKind::LLSC;
  }
  Value *emitLoadLinked(IRBuilderBase &Builder, Type *, Value *Address,
                        AtomicOrdering) const override;
  Value *emitStoreConditional(IRBuilderBase &Builder, Value *Stored, Value *Address,
                              AtomicOrdering) const override;

  ConstraintType getConstraintType(StringRef Constraint) const override;
  std::pair<unsigned, const TargetRegisterClass *>
  getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI, StringRef Constraint,
                               MVT Type) const override;
  bool splitValueIntoRegisterParts(SelectionDAG &DAG, const SDLoc &DL, SDValue Value,
                                   SDValue *Parts, unsigned Count, MVT PartType,
                                   std::optional<CallingConv::ID>) const override;
  SDValue joinRegisterPartsIntoValue(SelectionDAG &DAG, const SDLoc &DL, const SDValue *Parts,
                                     unsigned Count, MVT PartType, EVT Type,
                                     std::optional<CallingConv::ID>) const override;
  Register getRegisterByName(const char *Name, LLT, const MachineFunction &) const override;

  // Calls.cpp
  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID, bool IsVariadic,
                               const SmallVectorImpl<ISD::InputArg> &Parts, const SDLoc &DL,
                               SelectionDAG &DAG, SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerCall(CallLoweringInfo &Call, SmallVectorImpl<SDValue> &Results) const override;
  bool CanLowerReturn(CallingConv::ID, MachineFunction &, bool,
                      const SmallVectorImpl<ISD::OutputArg> &Parts, LLVMContext &,
                      const Type *) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID, bool,
                      const SmallVectorImpl<ISD::OutputArg> &Parts,
                      const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                      SelectionDAG &DAG) const override;

  // VectorLegality.cpp
  EVT getSetCCResultType(const DataLayout &, LLVMContext &Context, EVT VT) const override;
  LegalizeTypeAction getPreferredVectorAction(MVT VT) const override;
  EVT getTypeToTransformTo(LLVMContext &Context, EVT VT) const override;
  bool allowsMisalignedMemoryAccesses(EVT VT, unsigned, Align, MachineMemOperand::Flags,
                                      unsigned *Fast) const override;
  bool canMergeStoresTo(unsigned, EVT VT, const MachineFunction &MF) const override;
  bool isFMAFasterThanFMulAndFAdd(const MachineFunction &, EVT VT) const override;
  SDValue getRecipEstimate(SDValue X, SelectionDAG &DAG, int, int &Steps) const override;
  SDValue getSqrtEstimate(SDValue X, SelectionDAG &DAG, int, int &Steps, bool &UsesOneConstant,
                          bool IsReciprocal) const override;
  bool isFPImmLegal(const APFloat &, EVT VT, bool) const override;
  bool isVectorLoadExtDesirable(SDValue) const override;
  bool shouldExpandGetActiveLaneMask(EVT VT, EVT CountVT) const override;
  bool shouldFoldSelectWithIdentityConstant(unsigned Opcode, EVT VT, unsigned SelectOpcode, SDValue,
                                            SDValue) const override;

  /// Reports an error at DL. Lowering continues, but no output is written.
  static void reportUnsupported(SelectionDAG &DAG, const SDLoc &DL, const Twine &Message);

private:
  void initScalarActions();
  SDValue lowerScalarOperation(SDValue Op, SelectionDAG &DAG) const;
  SDValue lowerStackOperation(SDValue Op, SelectionDAG &DAG) const;
  SDValue lowerIntrinsic(CallLoweringInfo &Call, q7_opcode Opcode,
                         SmallVectorImpl<SDValue> &Results) const;

  // Vector*.cpp and Float*.cpp
  void initVectorActions();
  void initFloatActions();
  SDValue lowerVectorOperation(SDValue Op, SelectionDAG &DAG) const;
  void replaceVectorResults(SDNode *N, SmallVectorImpl<SDValue> &Results, SelectionDAG &DAG) const;
  SDValue combineVector(SDNode *N, DAGCombinerInfo &Combiner) const;
  SDValue lowerFloatOperation(SDValue Op, SelectionDAG &DAG) const;

  const Q7Subtarget &Subtarget;
};

} // namespace llvm

#endif
