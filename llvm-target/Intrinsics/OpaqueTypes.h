// C represents accumulators, alignment registers, gather results and pr values by ordinary types
// with the vendor's memory layout; instructions use opaque register types. Calls convert between
// the two, so that inverse pairs can be canceled before the rest is lowered to instructions.

#ifndef Q7_LLVM_TARGET_INTRINSICS_OPAQUETYPES_H
#define Q7_LLVM_TARGET_INTRINSICS_OPAQUETYPES_H

#include "lib/isa/isa.h"

namespace llvm {

class CallInst;
class Function;
class IRBuilderBase;
class Module;
class Type;
class Value;

namespace Q7 {

/// The C side of a conversion says which it is: <64 x i32>, <32 x i64> and <16 x i64> are the
/// accumulators, <8 x i64> is valign, <16 x i32> a gather result, and i32 and i64 are pr values.
Value *convertToOpaqueType(IRBuilderBase &Builder, Value *CValue);
Value *convertToCType(IRBuilderBase &Builder, Value *Opaque, Type *CType);
Type *getOpaqueTypeFor(Type *CType);

/// The operand of a conversion in that direction; null for any other value.
Value *matchToOpaqueType(const Value *Conversion);
Value *matchToCType(const Value *Conversion);

/// Cancels conversions against each other, also through phis and selects. Does the same for those
/// between masks and their memory types.
bool cancelConversions(Function &F);

/// Replaces conversions with instructions.
bool expandConversions(Function &F);

/// Whether V is an alignment register that holds no pending store data.
bool isClearedAlignment(Value *V);

/// Rematerializes constant or loop-invariant accumulators and cleared alignment registers at each
/// use, as each file has only four registers.
bool rematerializeConstants(Function &F);

/// Passes the arguments and results that the front end marked `inreg` as opaque register types.
bool passOpaqueTypesInCalls(Module &M);
/// Does the same for the operands of inline assembly, by their constraints. Replaces the call.
bool passOpaqueTypesToInlineAsm(CallInst &Call);

/// Lowers all that the passes of this directory would have, for IR that did not pass the optimizer.
bool lowerOpaqueTypes(Function &F);

} // namespace Q7
} // namespace llvm

#endif
