// The IR form of an instruction: a call to llvm.q7.<OPCODE>[.<suffix>]. Its parameters are the
// operands that it reads, and its result those that it writes (a struct if there are several), both
// in assembly order. A written address is returned as the i32 step.

#ifndef Q7_LLVM_TARGET_INTRINSICS_INTRINSICINFO_H
#define Q7_LLVM_TARGET_INTRINSICS_INTRINSICINFO_H

#include "lib/isa/isa.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace llvm {

class CallInst;
class Function;
class IRBuilderBase;
class LLVMContext;
class Type;
class Value;

namespace Q7 {

/// The instruction that a declaration, or a call to one, stands for. Null is allowed.
std::optional<q7_opcode> getIntrinsicOpcode(const Function *Callee);
std::optional<q7_opcode> getIntrinsicOpcode(const Value *Call);

/// The opaque register type of wvec, valign, pr or gvr. Null for the other files.
Type *getOpaqueType(LLVMContext &Context, q7_file_id File);
/// The register file of Ty, if Ty is an opaque register type.
std::optional<q7_file_id> getOpaqueTypeFile(const Type *Ty);

/// The type that the descriptor gives an operand when it is read.
Type *getOperandType(LLVMContext &Context, const q7_operand &Operand);

/// Sets the attributes that follow from the instruction descriptor.
void setIntrinsicAttributes(Function &Declaration, q7_opcode Opcode);

/// Calls an instruction. Arguments may have any legal type of their operand's file, and so may
/// Results, which has one type per written operand. By default a result that is also read has the
/// type of its argument, and any other the type in the descriptor.
CallInst *createIntrinsic(IRBuilderBase &Builder, q7_opcode Opcode, ArrayRef<Value *> Arguments,
                          ArrayRef<Type *> Results = {});

} // namespace Q7
} // namespace llvm

#endif
