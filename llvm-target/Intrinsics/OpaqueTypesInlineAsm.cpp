// Gives inline assembly the types in which wvec, valign, pr, gvr and vbool hold its operands.

#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

/// The type that represents CType in Constraint's register file. A mismatched type is returned
/// unchanged, and the code generator reports it.
static Type *getRegisterType(const InlineAsm::ConstraintInfo &Constraint, Type *CType) {
  auto IsIntegerVector = [&](unsigned Lanes, unsigned Bits) {
    return CType == FixedVectorType::get(IntegerType::get(CType->getContext(), Bits), Lanes);
  };
  StringRef Letter = Constraint.Codes.size() == 1 ? Constraint.Codes.front() : StringRef();
  unsigned Bits = CType->isIntegerTy() ? CType->getIntegerBitWidth() : 0;
  if ((Letter == "w" &&
       (IsIntegerVector(64, 32) || IsIntegerVector(32, 64) || IsIntegerVector(16, 64))) ||
      (Letter == "u" && IsIntegerVector(8, 64)) || (Letter == "k" && IsIntegerVector(16, 32)) ||
      (Letter == "q" && (Bits == 32 || Bits == 64)))
    return Q7::getOpaqueTypeFor(CType);
  Type *Bit = Type::getInt1Ty(CType->getContext());
  if (Letter == "y" && Bits)
    return FixedVectorType::get(Bit, Bits > 8 ? Bits : 1);
  return CType;
}

static Value *convertValue(IRBuilder<> &Builder, Value *Source, Type *To) {
  Type *From = Source->getType();
  if (From == To)
    return Source;
  if (To->getScalarType()->isBFloatTy())
    return Q7::convertToOpaqueType(Builder, Source);
  if (From->getScalarType()->isBFloatTy())
    return Q7::convertToCType(Builder, Source, To);
  auto GetIntegerType = [&](Type *Ty) { return Builder.getIntNTy(Ty->getPrimitiveSizeInBits()); };
  return Builder.CreateBitCast(
      Builder.CreateZExtOrTrunc(Builder.CreateBitCast(Source, GetIntegerType(From)),
                                GetIntegerType(To)),
      To);
}

bool Q7::passOpaqueTypesToInlineAsm(CallInst &Call) {
  auto &Assembly = cast<InlineAsm>(*Call.getCalledOperand());
  InlineAsm::ConstraintInfoVector Constraints = Assembly.ParseConstraints();
  auto *ResultStruct = dyn_cast<StructType>(Call.getType());
  IRBuilder<> Builder(&Call);
  SmallVector<Value *> Inputs;
  SmallVector<Type *> InputTypes, Outputs;
  for (const InlineAsm::ConstraintInfo &Constraint : Constraints) {
    if (Constraint.hasArg()) {
      Value *Input = Call.getArgOperand(Inputs.size());
      unsigned Output;
      bool IsTied = !StringRef(Constraint.Codes.front()).getAsInteger(10, Output);
      Input = convertValue(
          Builder, Input,
          getRegisterType(IsTied ? Constraints[Output] : Constraint, Input->getType()));
      Inputs.push_back(Input);
      InputTypes.push_back(Input->getType());
    } else if (Constraint.Type == InlineAsm::isOutput) {
      Type *CType = ResultStruct ? ResultStruct->getElementType(Outputs.size()) : Call.getType();
      Outputs.push_back(getRegisterType(Constraint, CType));
    }
  }
  Type *ResultType = ResultStruct      ? StructType::get(Call.getContext(), Outputs)
                     : Outputs.empty() ? Builder.getVoidTy()
                                       : Outputs.front();
  FunctionType *Signature = FunctionType::get(ResultType, InputTypes, false);
  if (Signature == Call.getFunctionType())
    return false;

  CallInst *Opaque =
      Builder.CreateCall(InlineAsm::get(Signature, Assembly.getAsmString(),
                                        Assembly.getConstraintString(), Assembly.hasSideEffects()),
                         Inputs);
  Opaque->setAttributes(Call.getAttributes());
  Opaque->copyMetadata(Call);
  Value *Result =
      ResultStruct ? PoisonValue::get(ResultStruct) : convertValue(Builder, Opaque, Call.getType());
  for (unsigned Index = 0; ResultStruct && Index < Outputs.size(); ++Index)
    Result =
        Builder.CreateInsertValue(Result,
                                  convertValue(Builder, Builder.CreateExtractValue(Opaque, Index),
                                               ResultStruct->getElementType(Index)),
                                  Index);
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
  return true;
}
