// Legality of vector, mask and floating-point operations, and dispatch to their custom lowering.

#include "llvm-target/Target/ISel/Lowering.h"
#include "llvm-target/Target/ISel/VectorDAGBuilder.h"
#include "llvm-target/Target/Subtarget.h"

using namespace llvm;
using namespace llvm::Q7;

static constexpr MVT IntegerVectors[] = {MVT::v64i8, MVT::v32i16, MVT::v16i32};
static constexpr MVT FloatVectors[] = {MVT::v32f16, MVT::v16f32};
static constexpr MVT LaneMasks[] = {MVT::v64i1, MVT::v32i1, MVT::v16i1};

static constexpr unsigned FloatInstructions[] = {
    ISD::FADD,  ISD::FSUB,       ISD::FMUL,        ISD::FMA,        ISD::FNEG,
    ISD::FABS,  ISD::FCEIL,      ISD::FFLOOR,      ISD::FTRUNC,     ISD::FROUND,
    ISD::FRINT, ISD::FNEARBYINT, ISD::FMINIMUMNUM, ISD::FMAXIMUMNUM};
static constexpr unsigned Conversions[] = {ISD::SINT_TO_FP, ISD::UINT_TO_FP, ISD::FP_TO_SINT,
                                           ISD::FP_TO_UINT};
static constexpr unsigned IntegerReductions[] = {ISD::VECREDUCE_ADD, ISD::VECREDUCE_SMAX,
                                                 ISD::VECREDUCE_SMIN, ISD::VECREDUCE_UMAX,
                                                 ISD::VECREDUCE_UMIN};
static constexpr unsigned FloatReductions[] = {ISD::VECREDUCE_FMAX, ISD::VECREDUCE_FMIN};
static constexpr unsigned LaneMoves[] = {ISD::BUILD_VECTOR,       ISD::SPLAT_VECTOR,
                                         ISD::EXTRACT_VECTOR_ELT, ISD::INSERT_VECTOR_ELT,
                                         ISD::VECTOR_SHUFFLE,     ISD::SELECT};
static constexpr unsigned SubvectorMoves[] = {ISD::CONCAT_VECTORS, ISD::INSERT_SUBVECTOR,
                                              ISD::EXTRACT_SUBVECTOR};

static bool isOneOf(ArrayRef<MVT> Types, EVT VT) {
  return VT.isSimple() && is_contained(Types, VT.getSimpleVT());
}

static bool isShort(EVT VT) {
  return VT.isFixedLengthVector() && VT.getVectorNumElements() > 1 &&
         isLaneType(VT.getScalarType()) && VT.getFixedSizeInBits() < VectorBits;
}

void Q7TargetLowering::initVectorActions() {
  setBooleanVectorContents(ZeroOrNegativeOneBooleanContent);
  for (MVT VT : MVT::fixedlen_vector_valuetypes()) {
    setOperationAction(ISD::SIGN_EXTEND_INREG, VT, Expand);
    for (MVT MemoryVT : MVT::fixedlen_vector_valuetypes()) {
      setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, VT, MemoryVT, Expand);
      setTruncStoreAction(VT, MemoryVT, Expand);
    }
    if (!VT.isPow2VectorType())
      continue;
    bool IsData = isLaneType(VT.getScalarType()) && VT.getFixedSizeInBits() == VectorBits;

    if (isShort(VT)) {
      setOperationAction({ISD::LOAD, ISD::STORE, ISD::ANY_EXTEND, ISD::SIGN_EXTEND,
                          ISD::ZERO_EXTEND, ISD::FP_EXTEND, ISD::TRUNCATE, ISD::FP_ROUND,
                          ISD::SADDO, ISD::UADDO, ISD::SSUBO, ISD::USUBO, ISD::SMULO, ISD::UMULO},
                         VT, Custom);
      setOperationAction(SubvectorMoves, VT, Custom);
      setOperationAction(VT.isInteger() ? ArrayRef(IntegerReductions) : FloatReductions, VT,
                         Custom);
    } else if (VT == MVT::v2i1 || VT == MVT::v4i1 || VT == MVT::v8i1) {
      setOperationAction({ISD::SETCC, ISD::IS_FPCLASS}, VT, Custom);
    } else if (IsData || VT == MVT::v1i1 || isOneOf(LaneMasks, VT)) {
      for (unsigned Opcode : seq<unsigned>(ISD::BUILTIN_OP_END))
        setOperationAction(Opcode, VT, Expand);
      setOperationAction({ISD::UNDEF, ISD::POISON, ISD::FREEZE, ISD::VSELECT}, VT, Legal);
      setOperationAction(LaneMoves, VT, Custom);
      if (IsData) {
        setOperationAction({ISD::BITCAST, ISD::SETCC, ISD::SCALAR_TO_VECTOR}, VT, Legal);
        setOperationAction({ISD::LOAD, ISD::STORE, ISD::MLOAD, ISD::MSTORE}, VT, Custom);
      } else {
        setOperationAction({ISD::AND, ISD::OR, ISD::XOR}, VT, Legal);
        setOperationAction({ISD::SCALAR_TO_VECTOR, ISD::SETCC}, VT, Custom);
        setOperationAction(SubvectorMoves, VT, Custom);
      }
    }
  }

  setOperationAction({ISD::LOAD, ISD::STORE}, MVT::v1i1, Custom);
  setOperationAction({ISD::LOAD, ISD::STORE, ISD::TRUNCATE}, LaneMasks, Legal);
  setOperationAction({ISD::VECREDUCE_AND, ISD::VECREDUCE_OR, ISD::GET_ACTIVE_LANE_MASK}, LaneMasks,
                     Custom);

  setOperationAction({ISD::ADD,  ISD::SUB,  ISD::MUL,        ISD::MULHS,       ISD::MULHU,
                      ISD::AND,  ISD::OR,   ISD::XOR,        ISD::SMIN,        ISD::SMAX,
                      ISD::UMIN, ISD::UMAX, ISD::ABS,        ISD::SHL,         ISD::SRL,
                      ISD::SRA,  ISD::CTLZ, ISD::ANY_EXTEND, ISD::SIGN_EXTEND, ISD::ZERO_EXTEND},
                     IntegerVectors, Legal);
  setOperationAction({ISD::ROTR, ISD::CTPOP, ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM},
                     IntegerVectors, Custom);
  setOperationAction(IntegerReductions, IntegerVectors, Custom);
  setOperationAction({ISD::SHL, ISD::SRL, ISD::SRA, ISD::CTLZ}, MVT::v64i8, Custom);
  setOperationAction(ISD::CTPOP, MVT::v64i8, Legal);
  setOperationAction({ISD::SADDSAT, ISD::SSUBSAT}, MVT::v32i16, Legal);
  setOperationAction(
      {ISD::ABDS, ISD::ABDU, ISD::AVGFLOORS, ISD::AVGFLOORU, ISD::AVGCEILS, ISD::AVGCEILU},
      {MVT::v64i8, MVT::v32i16}, Legal);
  setOperationAction(Conversions, {MVT::v32i16, MVT::v16i32}, Legal);

  setOperationAction(FloatInstructions, FloatVectors, Legal);
  setOperationAction({ISD::FDIV, ISD::FSQRT, ISD::FCOPYSIGN, ISD::FCANONICALIZE}, FloatVectors,
                     Custom);
  setOperationAction({ISD::FMINIMUM, ISD::FMAXIMUM, ISD::FROUNDEVEN}, FloatVectors, Custom);
  setOperationAction(FloatReductions, FloatVectors, Custom);

  // The combiner only forms extending loads that are legal, so it also catches the misaligned ones.
  for (auto [VT, MemoryVT] : {std::pair(MVT::v32i16, MVT::v32i8), {MVT::v16i32, MVT::v16i16}}) {
    setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, VT, MemoryVT, Legal);
    setTruncStoreAction(VT, MemoryVT, Custom);
  }
  setTargetDAGCombine({ISD::LOAD,          ISD::STORE,      ISD::BITCAST,    ISD::SETCC,
                       ISD::CTPOP,         ISD::VSELECT,    ISD::MUL,        ISD::TRUNCATE,
                       ISD::FMUL,          ISD::AND,        ISD::OR,         ISD::XOR,
                       ISD::SDIV,          ISD::UDIV,       ISD::SREM,       ISD::UREM,
                       ISD::VECREDUCE_ADD, ISD::SMAX,       ISD::UMAX,       ISD::SMIN,
                       ISD::UMIN,          ISD::ABS,        ISD::ABDS,       ISD::ABDU,
                       ISD::SINT_TO_FP,    ISD::UINT_TO_FP, ISD::FP_TO_SINT, ISD::FP_TO_UINT});
}

void Q7TargetLowering::initFloatActions() {
  constexpr MVT Floats[] = {MVT::f16, MVT::f32};
  constexpr unsigned LibraryFunctions[] = {
      ISD::FREM,   ISD::FPOW,   ISD::FPOWI,  ISD::FSIN,   ISD::FCOS,  ISD::FTAN,
      ISD::FASIN,  ISD::FACOS,  ISD::FATAN,  ISD::FATAN2, ISD::FSINH, ISD::FCOSH,
      ISD::FTANH,  ISD::FEXP,   ISD::FEXP2,  ISD::FEXP10, ISD::FLOG,  ISD::FLOG2,
      ISD::FLOG10, ISD::FLDEXP, ISD::FFREXP, ISD::FMODF};
  setOperationAction(LibraryFunctions, MVT::f32, LibCall);
  setOperationAction(LibraryFunctions, MVT::f16, Promote);
  setOperationAction(FloatInstructions, Floats, Legal);
  setOperationAction({ISD::ConstantFP, ISD::SETCC, ISD::SELECT, ISD::FCOPYSIGN, ISD::FCANONICALIZE},
                     Floats, Custom);
  setOperationAction({ISD::FMINIMUM, ISD::FMAXIMUM, ISD::FROUNDEVEN}, Floats, Custom);
  // LLVM turns a select into these if they are legal or custom, whatever the signs of zeros.
  setOperationAction({ISD::FMINNUM, ISD::FMAXNUM}, Floats, Expand);
  setTargetDAGCombine({ISD::FMINNUM, ISD::FMAXNUM});
  setOperationAction({ISD::BR_CC, ISD::SELECT_CC, ISD::FSINCOS}, Floats, Expand);
  setOperationAction({ISD::FDIV, ISD::FSQRT}, MVT::f32, Custom);
  setOperationAction({ISD::FDIV, ISD::FSQRT}, MVT::f16, Promote);
  setOperationAction(Conversions, MVT::i32, Custom);
  setTargetDAGCombine({ISD::LROUND, ISD::LLROUND, ISD::LRINT, ISD::LLRINT, ISD::STRICT_FDIV,
                       ISD::STRICT_FSQRT, ISD::STRICT_FSETCC, ISD::STRICT_FSETCCS});
  setOperationAction(ISD::BITCAST, {MVT::i16, MVT::i32}, Custom);
  for (auto [VT, MemoryVT] :
       {std::pair(MVT::f32, MVT::f16), {MVT::f64, MVT::f16}, {MVT::f64, MVT::f32}}) {
    setLoadExtAction(ISD::EXTLOAD, VT, MemoryVT, Expand);
    setTruncStoreAction(VT, MemoryVT, Expand);
  }
}

SDValue Q7TargetLowering::lowerFloatOperation(SDValue Op, SelectionDAG &DAG) const {
  return VectorDAGBuilder(DAG, Op.getNode()).lowerFloat(Op);
}

SDValue Q7TargetLowering::lowerVectorOperation(SDValue Op, SelectionDAG &DAG) const {
  VectorDAGBuilder Builder(DAG, Op.getNode());
  if (any_of(Op->op_values(), [](SDValue V) { return isShort(V.getValueType()); }))
    return Builder.widenOperands(Op);
  if (any_of(Op->op_values(), [&](SDValue V) {
        return V.getValueType() != MVT::Other && !isTypeLegal(V.getValueType());
      }))
    return {};

  switch (Op.getOpcode()) {
  case ISD::LOAD:
    return Builder.lowerLoad(cast<LoadSDNode>(Op));
  case ISD::STORE:
    return Builder.lowerStore(cast<StoreSDNode>(Op));
  case ISD::MLOAD:
    return Builder.lowerMaskedLoad(cast<MaskedLoadSDNode>(Op));
  case ISD::MSTORE:
    return Builder.lowerMaskedStore(cast<MaskedStoreSDNode>(Op));
  case ISD::SELECT:
    return Builder.lowerSelect(Op);
  }
  if (isMask(Op.getValueType()) || isMask(Op.getOperand(0).getValueType()))
    return Builder.lowerMaskOperation(Op);
  if (is_contained(IntegerReductions, Op.getOpcode()) ||
      is_contained(FloatReductions, Op.getOpcode()))
    return Builder.lowerReduction(Op);

  switch (Op.getOpcode()) {
  case ISD::SPLAT_VECTOR:
    return Builder.lowerSplat(Op);
  case ISD::BUILD_VECTOR:
    return Builder.lowerBuildVector(Op);
  case ISD::EXTRACT_VECTOR_ELT:
    return Builder.lowerExtractLane(Op);
  case ISD::INSERT_VECTOR_ELT:
    return Builder.lowerInsertLane(Op);
  case ISD::VECTOR_SHUFFLE:
    return Builder.lowerShuffle(Op);
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    return Builder.lowerShift(Op);
  case ISD::ROTR:
    return Builder.lowerRotate(Op);
  case ISD::CTLZ:
  case ISD::CTPOP:
    return Builder.lowerBitCount(Op);
  case ISD::SDIV:
  case ISD::UDIV:
  case ISD::SREM:
  case ISD::UREM:
    return Builder.lowerDivision(Op);
  default:
    return Builder.lowerFloat(Op);
  }
}

void Q7TargetLowering::replaceVectorResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                                            SelectionDAG &DAG) const {
  VectorDAGBuilder Builder(DAG, N);
  if (N->getValueType(0).isVector())
    Builder.widenResults(N, Results);
  else if (N->getOpcode() == ISD::BITCAST && N->getOperand(0).getValueType() == MVT::f16)
    Results.push_back(Builder.lowerFloat(SDValue(N, 0)));
}

SDValue Q7TargetLowering::combineVector(SDNode *N, DAGCombinerInfo &DCI) const {
  VectorDAGBuilder Builder(DCI.DAG, N);
  EVT VT = N->getValueType(0);
  switch (N->getOpcode()) {
  case ISD::LOAD: {
    // Types whose length is no power of two have no table of actions.
    auto *Load = cast<LoadSDNode>(N);
    if (isShort(VT) && !VT.isPow2VectorType())
      return Builder.combineOddLoad(Load);
    bool Extends = isOneOf(IntegerVectors, VT) && Load->getMemoryVT() != VT;
    return Extends && DCI.isAfterLegalizeDAG() ? Builder.lowerLoad(Load) : SDValue();
  }
  case ISD::STORE: {
    EVT StoredVT = N->getOperand(1).getValueType();
    bool IsOdd = isShort(StoredVT) && !StoredVT.isPow2VectorType();
    return IsOdd ? Builder.lowerStore(cast<StoreSDNode>(N)) : SDValue();
  }
  case ISD::AND:
  case ISD::OR:
  case ISD::XOR:
    return isOneOf(LaneMasks, VT) ? Builder.combineMaskLogic(N) : SDValue();
  case ISD::FMUL:
  case ISD::FP_TO_SINT:
  case ISD::FP_TO_UINT:
    if (SDValue Scaled = DCI.isBeforeLegalizeOps() ? Builder.combineScaling(N) : SDValue())
      return Scaled;
    break;
  case ISD::FMINNUM:
  case ISD::FMAXNUM:
    if (!isFloatLane(VT.getScalarType()))
      return {};
    return DCI.DAG.getNode(N->getOpcode() == ISD::FMINNUM ? ISD::FMINIMUMNUM : ISD::FMAXIMUMNUM,
                           SDLoc(N), VT, N->getOperand(0), N->getOperand(1), N->getFlags());
  case ISD::VSELECT:
    return Builder.combineIntegerCondition(N);
  case ISD::SMAX:
  case ISD::UMAX:
  case ISD::SMIN:
  case ISD::UMIN:
  case ISD::ABS:
  case ISD::ABDS:
  case ISD::ABDU:
    return isOneOf(IntegerVectors, VT) && DCI.isAfterLegalizeDAG() ? Builder.combineFlagForm(N, DCI)
                                                                   : SDValue();
  }
  if (!DCI.isBeforeLegalize())
    return {};
  if (is_contained(Conversions, N->getOpcode()))
    return Builder.combineConversion(N);
  switch (N->getOpcode()) {
  case ISD::BITCAST:
    return Builder.combineMaskCast(N);
  case ISD::SETCC:
  case ISD::CTPOP:
    return Builder.combineMaskTest(N);
  case ISD::SDIV:
  case ISD::UDIV:
  case ISD::SREM:
  case ISD::UREM:
    return isShort(VT) ? Builder.combineShortDivision(N) : SDValue();
  case ISD::LROUND:
  case ISD::LLROUND:
    return Builder.combineRounding(N, ISD::FROUND);
  case ISD::LRINT:
  case ISD::LLRINT:
    return Builder.combineRounding(N, ISD::FRINT);
  case ISD::STRICT_FDIV:
    return Builder.combineStrict(N, ISD::FDIV);
  case ISD::STRICT_FSQRT:
    return Builder.combineStrict(N, ISD::FSQRT);
  case ISD::STRICT_FSETCC:
  case ISD::STRICT_FSETCCS:
    return Builder.combineStrict(N, ISD::SETCC);
  case ISD::MUL:
  case ISD::TRUNCATE:
    return Builder.combineWideProduct(N);
  case ISD::VECREDUCE_ADD:
    return Builder.combineWideningSum(N);
  default:
    return {};
  }
}

EVT Q7TargetLowering::getSetCCResultType(const DataLayout &, LLVMContext &Context, EVT VT) const {
  return VT.isVector() ? EVT::getVectorVT(Context, MVT::i1, VT.getVectorElementCount()) : MVT::i32;
}

TargetLowering::LegalizeTypeAction Q7TargetLowering::getPreferredVectorAction(MVT VT) const {
  return isShort(VT) ? TypeWidenVector : TargetLowering::getPreferredVectorAction(VT);
}

/// Every odd length first becomes a power of two, so that a mask keeps in step with its data.
EVT Q7TargetLowering::getTypeToTransformTo(LLVMContext &Context, EVT VT) const {
  if (VT.isVector() && !VT.isPow2VectorType())
    return VT.getPow2VectorType(Context);
  return TargetLowering::getTypeToTransformTo(Context, VT);
}

bool Q7TargetLowering::allowsMisalignedMemoryAccesses(EVT VT, unsigned, Align,
                                                      MachineMemOperand::Flags,
                                                      unsigned *Fast) const {
  if (Fast)
    *Fast = 1;
  return VT.isVector() && isLaneType(VT.getScalarType());
}

bool Q7TargetLowering::canMergeStoresTo(unsigned, EVT VT, const MachineFunction &MF) const {
  return !VT.isVector() || (Subtarget.maySelectOpcode(Q7_OP_IVP_SAV2NX8_XP) &&
                            !MF.getFunction().hasFnAttribute(Attribute::NoImplicitFloat));
}

bool Q7TargetLowering::isFMAFasterThanFMulAndFAdd(const MachineFunction &, EVT VT) const {
  return isFloatLane(VT.getScalarType());
}

/// Asked only under -ffast-math. The estimates have 7 bits, and each step doubles that.
SDValue Q7TargetLowering::getRecipEstimate(SDValue X, SelectionDAG &DAG, int, int &Steps) const {
  Steps = 2;
  return X.getValueType() == MVT::v16f32 ? getOperation(DAG, X, IVP_RECIP0N_2XF32, {MVT::v16f32}, X)
                                         : SDValue();
}

SDValue Q7TargetLowering::getSqrtEstimate(SDValue X, SelectionDAG &DAG, int, int &Steps,
                                          bool &UsesOneConstant, bool IsReciprocal) const {
  Steps = 2;
  UsesOneConstant = true;
  return IsReciprocal && X.getValueType() == MVT::v16f32
             ? getOperation(DAG, X, IVP_RSQRT0N_2XF32, {MVT::v16f32}, X)
             : SDValue();
}

bool Q7TargetLowering::isFPImmLegal(const APFloat &, EVT VT, bool) const { return isFloatLane(VT); }

bool Q7TargetLowering::isVectorLoadExtDesirable(SDValue Extension) const {
  return Extension.getOperand(0).getOpcode() != ISD::MLOAD;
}

bool Q7TargetLowering::shouldExpandGetActiveLaneMask(EVT VT, EVT CountVT) const {
  return !isOneOf(LaneMasks, VT) || CountVT != MVT::i32;
}

/// Where a predicated form exists, x + (m ? y : 0) is better as m ? x + y : x.
bool Q7TargetLowering::shouldFoldSelectWithIdentityConstant(unsigned Opcode, EVT VT,
                                                            unsigned SelectOpcode, SDValue,
                                                            SDValue) const {
  return SelectOpcode == ISD::VSELECT && isLaneType(VT.getScalarType()) &&
         is_contained({ISD::ADD, ISD::SUB, ISD::FADD, ISD::FSUB, ISD::FMUL}, Opcode);
}
