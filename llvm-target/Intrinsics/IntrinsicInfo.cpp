// Declares and recognizes the llvm.q7.* intrinsics.

#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace {

constexpr StringLiteral Prefix = "llvm.q7.";

constexpr std::pair<q7_file_id, unsigned> OpaqueTypeLanes[] = {
    {Q7_FILE_WVEC, 128}, {Q7_FILE_GVR, 64}, {Q7_FILE_VALIGN, 32}, {Q7_FILE_PR, 4}};

ArrayRef<q7_operand> getOperands(q7_opcode Opcode) {
  return {q7_instructions[Opcode].operands, q7_instructions[Opcode].operand_count};
}

ModRefInfo getModRefInfo(bool Reads, bool Writes) {
  return (Reads ? ModRefInfo::Ref : ModRefInfo::NoModRef) |
         (Writes ? ModRefInfo::Mod : ModRefInfo::NoModRef);
}

MemoryEffects getMemoryEffects(const q7_instruction &Instruction) {
  if (Instruction.has_side_effects)
    return MemoryEffects::unknown();
  ModRefInfo Memory = getModRefInfo(Instruction.may_load, Instruction.may_store);
  // A write preserves the other state registers, so it is modeled as a read too.
  ModRefInfo States = getModRefInfo(Instruction.reads || Instruction.writes, Instruction.writes);
  return MemoryEffects::inaccessibleMemOnly(States) |
         (q7_find_pointer_operand(&Instruction) >= 0 ? MemoryEffects::argMemOnly(Memory)
                                                     : MemoryEffects(Memory));
}

Type *getResultType(LLVMContext &Context, const q7_operand &Operand) {
  return Operand.is_pointer ? Type::getInt32Ty(Context) : Q7::getOperandType(Context, Operand);
}

FunctionType *getSignature(LLVMContext &Context, ArrayRef<Type *> Parameters,
                           ArrayRef<Type *> Results) {
  Type *Result = Results.empty()       ? Type::getVoidTy(Context)
                 : Results.size() == 1 ? Results[0]
                                       : StructType::get(Context, Results);
  return FunctionType::get(Result, Parameters, false);
}

FunctionType *getDefaultSignature(LLVMContext &Context, q7_opcode Opcode) {
  SmallVector<Type *> Parameters, Results;
  for (const q7_operand &Operand : getOperands(Opcode)) {
    if (Operand.is_read)
      Parameters.push_back(Q7::getOperandType(Context, Operand));
    if (Operand.is_written)
      Results.push_back(getResultType(Context, Operand));
  }
  return getSignature(Context, Parameters, Results);
}

void appendSuffix(raw_ostream &OS, Type *Ty) {
  OS << '.';
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    OS << 'v' << Vector->getNumElements();
  Ty = Ty->getScalarType();
  OS << (Ty->isPointerTy()   ? "p"
         : Ty->isIntegerTy() ? "i"
         : Ty->isBFloatTy()  ? "bf"
                             : "f")
     << Ty->getScalarSizeInBits();
}

} // namespace

std::optional<q7_opcode> Q7::getIntrinsicOpcode(const Function *Callee) {
  if (!Callee || !Callee->isIntrinsic())
    return std::nullopt;
  StringRef Name = Callee->getName();
  if (!Name.consume_front(Prefix))
    return std::nullopt;
  Name = Name.split('.').first;
  const q7_instruction *Found =
      partition_point(ArrayRef(q7_instructions, Q7_OPCODE_COUNT),
                      [&](const q7_instruction &Instruction) { return Instruction.name < Name; });
  if (Found == q7_instructions + Q7_OPCODE_COUNT || Found->name != Name)
    return std::nullopt;
  return q7_opcode(Found - q7_instructions);
}

std::optional<q7_opcode> Q7::getIntrinsicOpcode(const Value *Call) {
  if (const auto *Site = dyn_cast_if_present<CallBase>(Call))
    return getIntrinsicOpcode(Site->getCalledFunction());
  return getIntrinsicOpcode(dyn_cast_if_present<Function>(Call));
}

Type *Q7::getOpaqueType(LLVMContext &Context, q7_file_id File) {
  for (auto [Candidate, Lanes] : OpaqueTypeLanes)
    if (Candidate == File)
      return FixedVectorType::get(Type::getBFloatTy(Context), Lanes);
  return nullptr;
}

std::optional<q7_file_id> Q7::getOpaqueTypeFile(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Vector && Vector->getElementType()->isBFloatTy())
    for (auto [File, Lanes] : OpaqueTypeLanes)
      if (Lanes == Vector->getNumElements())
        return File;
  return std::nullopt;
}

Type *Q7::getOperandType(LLVMContext &Context, const q7_operand &Operand) {
  if (Operand.file == Q7_IMMEDIATE)
    return Type::getInt32Ty(Context);
  if (Operand.is_pointer)
    return PointerType::getUnqual(Context);
  if (Type *OpaqueType = getOpaqueType(Context, Operand.file))
    return OpaqueType;
  Type *Lane = !Operand.is_float         ? Type::getIntNTy(Context, Operand.lane_bits)
               : Operand.lane_bits == 16 ? Type::getHalfTy(Context)
                                         : Type::getFloatTy(Context);
  return Operand.lanes ? FixedVectorType::get(Lane, Operand.lanes) : Lane;
}

void Q7::setIntrinsicAttributes(Function &Declaration, q7_opcode Opcode) {
  const q7_instruction &Instruction = q7_instructions[Opcode];
  MemoryEffects Effects = getMemoryEffects(Instruction);
  Declaration.setMemoryEffects(Effects);
  Declaration.setDoesNotThrow();
  if (Instruction.has_side_effects)
    return;
  for (auto Kind :
       {Attribute::NoCallback, Attribute::NoFree, Attribute::NoSync, Attribute::WillReturn})
    Declaration.addFnAttr(Kind);
  // The simulator traps on an instruction with unknown semantics, so it must not be speculated.
  if (Effects.doesNotAccessMemory() && Instruction.evidence != Q7_EVIDENCE_UNKNOWN)
    Declaration.addFnAttr(Attribute::Speculatable);

  auto Read = make_filter_range(getOperands(Opcode), [](auto &Operand) { return Operand.is_read; });
  for (auto [Operand, Parameter] : zip(Read, Declaration.args())) {
    if (Operand.file == Q7_IMMEDIATE)
      Parameter.addAttr(Attribute::ImmArg);
    if (Parameter.getType()->isPointerTy())
      Parameter.addAttr(
          Attribute::getWithCaptureInfo(Declaration.getContext(), CaptureInfo::none()));
  }
}

CallInst *Q7::createIntrinsic(IRBuilderBase &Builder, q7_opcode Opcode, ArrayRef<Value *> Arguments,
                              ArrayRef<Type *> Results) {
  LLVMContext &Context = Builder.getContext();
  FunctionType *DefaultSignature = getDefaultSignature(Context, Opcode);
  if (Arguments.size() != DefaultSignature->getNumParams())
    report_fatal_error(Twine("wrong number of arguments for ") + q7_instructions[Opcode].name);

  auto Parameters = map_to_vector(Arguments, [](Value *Argument) { return Argument->getType(); });
  SmallVector<Type *> Written(Results);
  unsigned NextRead = 0;
  for (const q7_operand &Operand : getOperands(Opcode)) {
    if (Operand.is_written && Results.empty())
      Written.push_back(Operand.is_read && !Operand.is_pointer ? Parameters[NextRead]
                                                               : getResultType(Context, Operand));
    NextRead += Operand.is_read;
  }

  FunctionType *Signature = getSignature(Context, Parameters, Written);
  SmallString<64> Name{Prefix, q7_instructions[Opcode].name};
  raw_svector_ostream OS(Name);
  if (Signature != DefaultSignature)
    for (Type *Ty : concat<Type *const>(Written, Parameters))
      appendSuffix(OS, Ty);

  Module &M = *Builder.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee || Callee->getFunctionType() != Signature) {
    Callee = Function::Create(Signature, GlobalValue::ExternalLinkage, Name, M);
    setIntrinsicAttributes(*Callee, Opcode);
  }
  return Builder.CreateCall(Callee, Arguments);
}
