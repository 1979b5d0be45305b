// Creates the conversions to and from opaque register types, and cancels inverse pairs, also
// through phis and selects.
//
//   %c = call <64 x i32> @llvm.q7.from.v64i32(<128 x bfloat> %acc)
//   %r = call <128 x bfloat> @llvm.q7.to.v64i32(<64 x i32> %c)
//
// Here %acc replaces %r.

#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

constexpr StringLiteral ToPrefix = "llvm.q7.to.", FromPrefix = "llvm.q7.from.";

unsigned getLaneCount(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

Value *createConversion(IRBuilderBase &Builder, StringRef Prefix, Type *CType, Value *Source,
                        Type *Result) {
  std::string Name =
      (Prefix + "v" + Twine(getLaneCount(CType)) + "i" + Twine(CType->getScalarSizeInBits())).str();
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto *Callee = cast<Function>(M.getOrInsertFunction(Name, Result, Source->getType()).getCallee());
  if (!Callee->isSpeculatable()) {
    Callee->setDoesNotAccessMemory();
    for (auto Kind : {Attribute::NoCallback, Attribute::NoFree, Attribute::NoSync,
                      Attribute::NoUnwind, Attribute::Speculatable, Attribute::WillReturn})
      Callee->addFnAttr(Kind);
  }
  return Builder.CreateCall(Callee, Source);
}

Value *matchConversion(const Value *Conversion, StringRef Prefix) {
  const auto *Call = dyn_cast<CallInst>(Conversion);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->getName().starts_with(Prefix) ? Call->getArgOperand(0) : nullptr;
}

bool isMask(Type *Ty) { return Ty->isVectorTy() && Ty->getScalarType()->isIntegerTy(1); }

/// The conversion between a C type and the type of a register file.
struct TypeConversion {
  Type *CType, *InRegister;

  bool isOpaqueType() const { return !isMask(InRegister); }

  Value *convertToRegisterType(IRBuilderBase &Builder, Value *Source) const {
    if (isa<UndefValue>(Source))
      return isa<PoisonValue>(Source) ? PoisonValue::get(InRegister) : UndefValue::get(InRegister);
    return isOpaqueType() ? Q7::convertToOpaqueType(Builder, Source)
                          : Builder.CreateBitCast(Source, InRegister);
  }

  Value *convertFromRegisterType(IRBuilderBase &Builder, Value *Source) const {
    return isOpaqueType() ? Q7::convertToCType(Builder, Source, CType)
                          : Builder.CreateBitCast(Source, CType);
  }

  /// The register value that Result was converted from, or null.
  Value *findRegisterValue(Value *Result) const {
    Value *Source = Q7::matchToCType(Result);
    if (!isOpaqueType() && !match(Result, m_BitCast(m_Value(Source))))
      match(Result, m_ExtractElt(m_Value(Source), m_Zero()));
    return Source && Source->getType() == InRegister ? Source : nullptr;
  }
};

/// The C value that I converts to an opaque register type or a mask, or null.
Value *matchToRegisterType(Instruction &I) {
  if (!isMask(I.getType()))
    return Q7::matchToOpaqueType(&I);
  Value *Source = nullptr;
  if (match(&I, m_BitCast(m_Value(Source))) ||
      (getLaneCount(I.getType()) == 1 &&
       match(&I, m_InsertElt(m_Value(), m_Value(Source), m_Zero()))))
    return Source->getType()->isIntegerTy() ? Source : nullptr;
  return nullptr;
}

/// The operands that a phi, select or freeze passes on unchanged; none for anything else.
MutableArrayRef<Use> getForwardedOperands(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (isa<PHINode, FreezeInst>(V))
    return {I->op_begin(), I->op_end()};
  if (isa<SelectInst>(V) && !I->getOperand(0)->getType()->isVectorTy())
    return {I->op_begin() + 1, I->op_end()};
  return {};
}

/// Connected phis and selects of a C type, which can be rewritten to the register type.
class PhiWeb {
public:
  PhiWeb(Value *Root, TypeConversion Conversion) : Conversion(Conversion) {
    addValue(Root);
    for (unsigned Next = 0; Next < Members.size(); Next++)
      for (Value *Input : getForwardedOperands(Members[Next]))
        addValue(Input);
  }

  /// Integers and masks are both legal types, so such a web is rewritten only if that removes
  /// conversions.
  bool isProfitable() const {
    if (Members.empty() || any_of(Inputs, IsaPred<InvokeInst, CallBrInst>))
      return false;
    auto IsConverted = [&](Value *Input) { return Conversion.findRegisterValue(Input); };
    return Conversion.CType->isVectorTy() ||
           (any_of(Inputs, IsConverted) && all_of(Inputs, [&](Value *Input) {
              return IsConverted(Input) || isa<Constant>(Input) ||
                     (isa<LoadInst>(Input) && getLaneCount(Conversion.InRegister) > 1);
            }));
  }

  void convertMembers(SmallVectorImpl<WeakTrackingVH> &MaybeDead) {
    DenseMap<Value *, Value *> InRegister;
    for (Instruction *Member : Members) {
      Instruction *Clone = Member->clone();
      Clone->mutateType(Conversion.InRegister);
      Clone->dropUnknownNonDebugMetadata(LLVMContext::MD_prof);
      Clone->insertBefore(Member->getIterator());
      InRegister[Member] = Clone;
    }
    for (Instruction *Member : Members) {
      auto *Clone = cast<Instruction>(InRegister[Member]);
      SmallDenseMap<BasicBlock *, Value *> OnEdge;
      for (Use &Input : getForwardedOperands(Member)) {
        Value *Converted = InRegister.lookup(Input);
        if (!Converted)
          Converted = Conversion.findRegisterValue(Input);
        auto *Phi = dyn_cast<PHINode>(Member);
        IRBuilder<> Builder(Phi ? Phi->getIncomingBlock(Input)->getTerminator() : Clone);
        if (!Converted && Phi)
          Converted = OnEdge.lookup(Builder.GetInsertBlock());
        if (!Converted)
          Converted = OnEdge[Builder.GetInsertBlock()] =
              Conversion.convertToRegisterType(Builder, Input);
        Clone->getOperandUse(Input.getOperandNo()).set(Converted);
      }
    }
    for (Instruction *Member : Members) {
      auto *Clone = cast<Instruction>(InRegister[Member]);
      IRBuilder<> Builder(Clone->getParent(), isa<PHINode>(Clone)
                                                  ? Clone->getParent()->getFirstInsertionPt()
                                                  : Member->getIterator());
      Value *CValue = Conversion.convertFromRegisterType(Builder, Clone);
      Clone->takeName(Member);
      Member->replaceAllUsesWith(CValue);
      MaybeDead.push_back(CValue);
    }
    for (Instruction *Member : Members)
      Member->eraseFromParent();
    append_range(MaybeDead, make_filter_range(Inputs, IsaPred<Instruction>));
  }

private:
  void addValue(Value *V) {
    if (getForwardedOperands(V).empty())
      Inputs.insert(V);
    else
      Members.insert(cast<Instruction>(V));
  }

  TypeConversion Conversion;
  SmallSetVector<Instruction *, 8> Members;
  SmallSetVector<Value *, 8> Inputs;
};

/// Locates variables in the opaque registers, as most conversions to C types are deleted.
void salvageVariableLocations(Function &F) {
  for (Instruction &I : instructions(F))
    if (Value *InRegister = Q7::matchToCType(&I)) {
      SmallVector<DbgVariableRecord *> Records;
      findDbgValues(&I, Records);
      for (DbgVariableRecord *Record : Records)
        if (!Record->getExpression()->getNumElements())
          Record->replaceVariableLocationOp(&I, InRegister);
    }
}

} // namespace

Type *Q7::getOpaqueTypeFor(Type *CType) {
  q7_file_id File = !CType->isVectorTy()                                    ? Q7_FILE_PR
                    : CType->getPrimitiveSizeInBits() > 8 * Q7_VECTOR_BYTES ? Q7_FILE_WVEC
                    : CType->getScalarSizeInBits() == 64                    ? Q7_FILE_VALIGN
                                                                            : Q7_FILE_GVR;
  return getOpaqueType(CType->getContext(), File);
}

Value *Q7::convertToOpaqueType(IRBuilderBase &Builder, Value *CValue) {
  return createConversion(Builder, ToPrefix, CValue->getType(), CValue,
                          getOpaqueTypeFor(CValue->getType()));
}

Value *Q7::convertToCType(IRBuilderBase &Builder, Value *Opaque, Type *CType) {
  assert(Opaque->getType() == getOpaqueTypeFor(CType) &&
         "Opaque and CType must use one register file");
  return createConversion(Builder, FromPrefix, CType, Opaque, CType);
}

Value *Q7::matchToOpaqueType(const Value *Conversion) {
  return matchConversion(Conversion, ToPrefix);
}

Value *Q7::matchToCType(const Value *Conversion) { return matchConversion(Conversion, FromPrefix); }

bool Q7::cancelConversions(Function &F) {
  SmallVector<WeakTrackingVH> MaybeDead;
  SmallVector<Instruction *> Conversions;
  for (Instruction &I : instructions(F))
    if (matchToRegisterType(I))
      Conversions.push_back(&I);
  for (Instruction *ToRegister : Conversions) {
    Value *CValue = matchToRegisterType(*ToRegister);
    if (!CValue)
      continue;
    TypeConversion Conversion{CValue->getType(), ToRegister->getType()};
    if (PhiWeb Merges(CValue, Conversion); Merges.isProfitable())
      Merges.convertMembers(MaybeDead);
    CValue = matchToRegisterType(*ToRegister);
    IRBuilder<> Builder(ToRegister);
    Value *InRegister = isa<UndefValue>(CValue) ? Conversion.convertToRegisterType(Builder, CValue)
                                                : Conversion.findRegisterValue(CValue);
    if (InRegister && InRegister != ToRegister) {
      ToRegister->replaceAllUsesWith(InRegister);
      MaybeDead.push_back(ToRegister);
    }
  }
  salvageVariableLocations(F);
  bool Changed = !MaybeDead.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  return Changed;
}
