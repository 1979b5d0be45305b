// Lowers the front end's output: calls to __q7_<intrinsic> with C types, in which an in/out
// argument is a pointer, and the marker calls of pragmas.

#ifndef Q7_LLVM_TARGET_INTRINSICS_DIALECT_H
#define Q7_LLVM_TARGET_INTRINSICS_DIALECT_H

#include "lib/isa/intrinsics.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class AssumptionCache;
class CallInst;
class Function;
class Instruction;
class IRBuilderBase;
class LLVMContext;
class LoopInfo;
class Module;
class ScalarEvolution;
class Type;
class Value;

namespace Q7 {

/// The type of a C value in the IR, and that of its bytes in memory.
Type *getCValueType(LLVMContext &Context, const q7_c_type &Declared);
Type *getCMemoryType(LLVMContext &Context, const q7_c_type &Declared);

/// Replaces and erases each call that the front end made to an intrinsic. Expand returns its value.
bool replaceIntrinsicCalls(Module &M,
                           function_ref<Value *(CallInst &, const q7_intrinsic &)> Expand);

/// Expands those calls to llvm.q7.* or, with UseEquivalentIR, to equivalent generic IR.
bool expandIntrinsics(Module &M, bool UseEquivalentIR);

/// Lowers those calls to the run-time library of --host.
bool lowerToNativeRuntime(Module &M);

/// The intrinsic that a declaration of q7.pending.* represents, or null.
const q7_intrinsic *getPendingIntrinsic(const Function *Callee);
/// Emits the expansion of a pending call and returns its results. If an immediate is not a valid
/// constant, returns null or, with IsFinal, reports an error.
Value *expandPendingCall(CallInst &Call, bool UseEquivalentIR, bool IsFinal);
/// Marks as alwaysinline the local functions that pass a variable to a pending call.
void markImmediateHelpersInline(Module &M);

/// Expands the pending calls whose immediates are now constants. With IsFinal, reports the others.
bool resolveImmediates(Function &F, bool UseEquivalentIR, bool IsFinal);

/// Whether I needs a constant that only full unrolling can provide: it is a pending call, or it
/// indexes a local array of accumulators or alignment registers.
bool needsConstantIndex(const Instruction &I);

/// The generic IR that is equivalent to Opcode, or null if there is none.
Value *createEquivalentIR(IRBuilderBase &Builder, q7_opcode Opcode, ArrayRef<Value *> Inputs,
                          Type *Result);
/// The results of a select or shuffle with an immediate pattern; empty if the pattern is unknown.
SmallVector<Value *, 2> createPatternShuffles(IRBuilderBase &Builder, q7_opcode Opcode,
                                              ArrayRef<Value *> Inputs);

/// Makes each no_reorder hold for restrict parameters too, and later turns it into inline assembly.
bool prepareBarriers(Module &M);
bool lowerBarriers(Function &F);

/// Turns each loop_count into assumptions, or just drops it if the analyses are null.
bool hasLoopCounts(const Function &F);
bool applyLoopCounts(Function &F, LoopInfo *Loops, ScalarEvolution *Evolution,
                     AssumptionCache *Assumptions);

} // namespace Q7
} // namespace llvm

#endif
