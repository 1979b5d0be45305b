// Expands the front end's intrinsic calls to llvm.q7.* calls or to equivalent generic IR.
//
//   %r = call <32 x i16> @__q7_IVP_ADDNX16(<32 x i16> %a, <32 x i16> %b)
// becomes
//   %r = add <32 x i16> %a, %b
//
// A call with a non-constant immediate becomes q7.pending.<intrinsic>, which takes and returns its
// operands by value in their C types. ResolveImmediates.cpp expands it later.

#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/AvoidedOpcodes.h"
#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

constexpr StringLiteral PendingPrefix = "q7.pending.";

const q7_intrinsic *findIntrinsicByPrefix(StringRef Prefix, const Function *Callee) {
  StringRef Name = Callee && Callee->isDeclaration() ? Callee->getName() : "";
  const q7_intrinsic *Found =
      Name.consume_front(Prefix) ? q7_find_intrinsic(Name.str().c_str()) : nullptr;
  return Found && Found->opcode != Q7_NO_OPCODE ? Found : nullptr;
}

/// Expands one call. In and Out are indexed by instruction operand, and hold values of C types.
class CallExpander : IRBuilder<> {
public:
  CallExpander(CallInst &Call, const q7_intrinsic &Intrinsic, bool UseEquivalentIR)
      : IRBuilder(&Call), Call(Call), Intrinsic(Intrinsic), Desc(q7_instructions[Intrinsic.opcode]),
        UseEquivalentIR(UseEquivalentIR && !Desc.is_avoided),
        Parameters(Intrinsic.parameters, Intrinsic.parameter_count) {
    for (const q7_parameter &Each :
         concat<const q7_parameter>(Parameters, ArrayRef(Intrinsic.result)))
      if (Each.operand >= 0)
        Types[Each.operand] = &q7_c_types[Each.type];
  }

  Value *expandSourceCall() {
    for (auto [Parameter, Argument] : zip(Parameters, Call.args()))
      if (Parameter.operand >= 0 && Parameter.is_read)
        In[Parameter.operand] =
            Parameter.is_written ? loadOperand(Parameter.operand, Argument) : Argument;
    if (!Desc.slots)
      reportError(Twine(Intrinsic.name) + " needs the instruction " + Desc.mnemonic +
                  ", which this core lacks");
    else if (!tryExpandCall())
      createPendingCall();
    for (auto [Parameter, Argument] : zip(Parameters, Call.args()))
      if (Parameter.is_written)
        storeOperand(Parameter.operand, Out[Parameter.operand], Argument);
    return Intrinsic.result.is_written ? Out[Intrinsic.result.operand] : nullptr;
  }

  /// Returns null if the call remains pending.
  Value *expandPendingCall(bool IsFinal) {
    for (auto [Index, Argument] : zip(getOperandIndices(&q7_operand::is_read), Call.args()))
      In[Index] = Argument;
    if (!tryExpandCall()) {
      if (!IsFinal)
        return nullptr;
      if (std::optional<unsigned> Ordinal = findNonConstantImmediate())
        reportError("argument " + Twine(*Ordinal + 1) + " of " + Intrinsic.name +
                    " must be a constant");
      else
        reportError(findRangeError().value_or(q7_error_text{}).text);
    }
    Value *Results = PoisonValue::get(Call.getType());
    for (auto [Ordinal, Index] : enumerate(getOperandIndices(&q7_operand::is_written)))
      Results = CreateInsertValue(Results, Out[Index], Ordinal);
    return Results;
  }

private:
  SmallVector<unsigned> getOperandIndices(bool q7_operand::*Direction) const {
    SmallVector<unsigned> Indices;
    for (unsigned Index = 0; Index < Desc.operand_count; Index++)
      if (Desc.operands[Index].*Direction)
        Indices.push_back(Index);
    return Indices;
  }
  SmallVector<Value *> getInputs() const {
    return map_to_vector<6>(getOperandIndices(&q7_operand::is_read),
                            [&](unsigned Index) { return In[Index]; });
  }
  Type *getCType(unsigned Index) { return Q7::getCValueType(Context, *Types[Index]); }

  Value *loadOperand(unsigned Index, Value *Address) {
    Value *Loaded = CreateLoad(Q7::getCMemoryType(Context, *Types[Index]), Address);
    return Types[Index]->lanes ? CreateBitCast(Loaded, getCType(Index))
                               : CreateTrunc(Loaded, getCType(Index));
  }
  void storeOperand(unsigned Index, Value *Stored, Value *Address) {
    Type *Bytes = Q7::getCMemoryType(Context, *Types[Index]);
    CreateStore(Types[Index]->lanes ? CreateBitCast(Stored, Bytes) : CreateZExt(Stored, Bytes),
                Address);
  }

  std::optional<unsigned> findNonConstantImmediate() const {
    for (auto [Ordinal, Parameter] : enumerate(Parameters))
      if (q7_needs_constant(&Intrinsic, Ordinal) && !isa<ConstantInt>(In[Parameter.operand]))
        return Ordinal;
    return std::nullopt;
  }

  void reportError(const Twine &Message) {
    Context.diagnose(DiagnosticInfoInlineAsm(Call, Message));
    for (unsigned Index : getOperandIndices(&q7_operand::is_written))
      Out[Index] = PoisonValue::get(getCType(Index));
  }

  /// The first immediate that is out of range.
  std::optional<q7_error_text> findRangeError() const {
    q7_error_text Diagnostic;
    for (auto [Ordinal, Parameter] : enumerate(Parameters))
      if (auto *Known = dyn_cast_if_present<ConstantInt>(
              Parameter.operand < 0 ? nullptr : In[Parameter.operand]))
        if (!q7_check_immediate(&Intrinsic, Ordinal, Known->getSExtValue(), &Diagnostic))
          return Diagnostic;
    return std::nullopt;
  }

  /// A call with an out-of-range immediate also stays pending, as it may be dead code.
  bool tryExpandCall() {
    if (findNonConstantImmediate() || findRangeError())
      return false;
    SmallVector<unsigned> Written = getOperandIndices(&q7_operand::is_written);
    SmallVector<Value *, 2> Results =
        Q7::createPatternShuffles(*this, Intrinsic.opcode, getInputs());
    if (StringRef(q7_operation_infos[Intrinsic.opcode].generic) == "copy")
      Results = {convertFromOperand(0, convertToOperand(1))};
    else if (UseEquivalentIR && Written.size() == 1 && !getInputs().empty())
      if (Value *Same =
              Q7::createEquivalentIR(*this, Intrinsic.opcode, getInputs(), getCType(Written[0])))
        Results = {Same};
    for (auto [Index, Result] : zip(Written, Results))
      Out[Index] = Result;
    if (!Results.empty())
      return true;
    if (q7_opcode Form = q7_get_offset_form(Intrinsic.opcode); Form != Q7_NO_OPCODE)
      emitMemoryAccess(Form);
    else
      emitInstruction(Intrinsic.opcode);
    return true;
  }

  void createPendingCall() {
    SmallVector<Value *> Arguments = getInputs();
    SmallVector<unsigned> Written = getOperandIndices(&q7_operand::is_written);
    auto *Signature = FunctionType::get(
        StructType::get(Context, map_to_vector(Written, [&](unsigned I) { return getCType(I); })),
        map_to_vector(Arguments, [](Value *V) { return V->getType(); }), false);
    CallInst *Pending = CreateCall(
        Call.getModule()->getOrInsertFunction((PendingPrefix + Intrinsic.name).str(), Signature),
        Arguments);
    Pending->copyMetadata(Call, {Context.getMDKindID("srcloc")});
    for (auto Kind : {Attribute::NoMerge, Attribute::NoUnwind, Attribute::WillReturn})
      Pending->addFnAttr(Kind);
    if (!Desc.may_load && !Desc.may_store)
      Pending->setOnlyAccessesInaccessibleMemory();
    for (auto [Ordinal, Index] : enumerate(Written))
      Out[Index] = CreateExtractValue(Pending, Ordinal);
  }

  /// Emits the address arithmetic of a load or store as IR, so that LLVM can optimize it.
  void emitMemoryAccess(q7_opcode Form) {
    constexpr unsigned Data = 0, Pointer = 1, Offset = 2;
    Value *Moved = CreatePtrAdd(In[Pointer], In[Offset]);
    Out[Pointer] = Moved;
    if (!Desc.operands[Pointer].is_written)
      In[Pointer] = Moved;
    In[Offset] = getInt32(0);
    bool IsWhole =
        Form == Q7_OP_IVP_LV2NX8_I || Form == Q7_OP_IVP_SV2NX8_I || Types[Data]->kind == Q7_C_MASK;
    if (!UseEquivalentIR || !IsWhole)
      emitInstruction(Form);
    else if (Desc.may_load)
      Out[Data] = loadOperand(Data, In[Pointer]);
    else
      storeOperand(Data, In[Data], In[Pointer]);
  }

  void emitInstruction(q7_opcode Opcode) {
    if (Desc.is_avoided)
      Q7::requestOpcode(*Call.getModule(), Opcode);
    ArrayRef Operands(q7_instructions[Opcode].operands, Desc.operand_count);
    SmallVector<Value *> Arguments;
    SmallVector<Type *> ResultTypes;
    SmallVector<unsigned> Written;
    for (auto [Index, Operand] : enumerate(Operands)) {
      if (Operand.is_read)
        Arguments.push_back(convertToOperand(Index));
      if (Operand.is_written) {
        Written.push_back(Index);
        ResultTypes.push_back(Operand.is_pointer ? getInt32Ty() : getOperandType(Index));
      }
    }
    Value *Results = Q7::createIntrinsic(*this, Opcode, Arguments, ResultTypes);
    for (auto [Ordinal, Index] : enumerate(Written)) {
      auto GetResult = [&, Ordinal = Ordinal] {
        return Written.size() == 1 ? Results : CreateExtractValue(Results, Ordinal);
      };
      if (!Operands[Index].is_pointer)
        Out[Index] = convertFromOperand(Index, GetResult());
      else if (Desc.mode == Q7_MODE_POST_SIZE)
        Out[Index] = CreatePtrAdd(In[Index], getInt32(Desc.access_bytes));
      else if (Desc.mode == Q7_MODE_POST_OFFSET || Desc.mode == Q7_MODE_POST_INDEX)
        Out[Index] = CreatePtrAdd(In[Index], In[Index + 1]);
      else
        Out[Index] = CreatePtrAdd(In[Index], GetResult());
    }
  }

  /// A mask keeps its lanes; a scalar in vec is lane 0 of a vector of its own kind.
  Type *getOperandType(unsigned Index) {
    Type *DefaultType = Q7::getOperandType(Context, Desc.operands[Index]);
    if (Types[Index]->kind == Q7_C_MASK)
      return getCType(Index);
    if (Desc.operands[Index].file == Q7_FILE_VEC && DefaultType->isVectorTy() &&
        !Types[Index]->lanes)
      return FixedVectorType::get(getCType(Index), 8 * Q7_VECTOR_BYTES / Types[Index]->lane_bits);
    return DefaultType;
  }

  Value *convertToOperand(unsigned Index) {
    Type *Expected = getOperandType(Index);
    if (Q7::getOpaqueTypeFile(Expected))
      return Q7::convertToOpaqueType(*this, In[Index]);
    if (Expected->isVectorTy() && !Types[Index]->lanes)
      return CreateInsertElement(Expected, In[Index], uint64_t(0));
    return CreateBitCast(In[Index], Expected);
  }

  Value *convertFromOperand(unsigned Index, Value *Result) {
    if (Q7::getOpaqueTypeFile(Result->getType()))
      return Q7::convertToCType(*this, Result, getCType(Index));
    if (Result->getType()->isVectorTy() && !Types[Index]->lanes)
      return CreateExtractElement(Result, uint64_t(0));
    return CreateBitCast(Result, getCType(Index));
  }

  CallInst &Call;
  const q7_intrinsic &Intrinsic;
  const q7_instruction &Desc;
  bool UseEquivalentIR;
  ArrayRef<q7_parameter> Parameters;
  std::array<const q7_c_type *, Q7_MAX_OPERANDS> Types{};
  std::array<Value *, Q7_MAX_OPERANDS> In{}, Out{};
};

} // namespace

Type *Q7::getCValueType(LLVMContext &Context, const q7_c_type &Declared) {
  if (Declared.kind == Q7_C_POINTER)
    return PointerType::getUnqual(Context);
  Type *Lane = !Declared.is_float         ? Type::getIntNTy(Context, Declared.lane_bits)
               : Declared.lane_bits == 16 ? Type::getHalfTy(Context)
                                          : Type::getFloatTy(Context);
  return Declared.lanes ? FixedVectorType::get(Lane, Declared.lanes) : Lane;
}

Type *Q7::getCMemoryType(LLVMContext &Context, const q7_c_type &Declared) {
  return Declared.lane_bits == 1 ? Type::getIntNTy(Context, std::max<unsigned>(Declared.lanes, 8))
                                 : getCValueType(Context, Declared);
}

bool Q7::replaceIntrinsicCalls(Module &M,
                               function_ref<Value *(CallInst &, const q7_intrinsic &)> Expand) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    const q7_intrinsic *Intrinsic = findIntrinsicByPrefix(Q7_INTRINSIC_PREFIX, &F);
    if (!Intrinsic)
      continue;
    for (Use &U : make_early_inc_range(F.uses()))
      if (auto *Call = dyn_cast<CallInst>(U.getUser()); Call && Call->isCallee(&U)) {
        if (Value *Result = Expand(*Call, *Intrinsic))
          Call->replaceAllUsesWith(Result);
        Call->eraseFromParent();
      }
    if (F.use_empty())
      F.eraseFromParent();
    else
      M.getContext().emitError(Twine(Intrinsic->name) + " is an instruction, and has no address");
    Changed = true;
  }
  return Changed;
}

bool Q7::expandIntrinsics(Module &M, bool UseEquivalentIR) {
  bool Changed = false;
  for (Function &F : M)
    if (std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&F); Opcode && !F.willReturn()) {
      setIntrinsicAttributes(F, *Opcode);
      Changed = true;
    }
  Changed |= replaceIntrinsicCalls(M, [&](CallInst &Call, const q7_intrinsic &Intrinsic) {
    return CallExpander(Call, Intrinsic, UseEquivalentIR).expandSourceCall();
  });

  markImmediateHelpersInline(M);
  return Changed;
}

const q7_intrinsic *Q7::getPendingIntrinsic(const Function *Callee) {
  return findIntrinsicByPrefix(PendingPrefix, Callee);
}

Value *Q7::expandPendingCall(CallInst &Call, bool UseEquivalentIR, bool IsFinal) {
  const q7_intrinsic *Intrinsic = getPendingIntrinsic(Call.getCalledFunction());
  assert(Intrinsic && "Call must be a call to q7.pending.*");
  return CallExpander(Call, *Intrinsic, UseEquivalentIR).expandPendingCall(IsFinal);
}
