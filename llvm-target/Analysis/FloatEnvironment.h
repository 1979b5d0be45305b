// Queries about the floating-point environment: the rounding mode in FCR and the exception flags
// in FSR.

#ifndef Q7_LLVM_TARGET_ANALYSIS_FLOATENVIRONMENT_H
#define Q7_LLVM_TARGET_ANALYSIS_FLOATENVIRONMENT_H

#include "llvm/IR/Instruction.h"

namespace llvm::Q7 {

/// String attributes that FloatEnvironmentPass gives to function definitions.
namespace FloatAttribute {
/// The function, or one that it calls, may access the environment.
constexpr StringLiteral Barrier = "q7-float-barrier";
/// The function, or one that it calls, has an operation that depends on the environment.
constexpr StringLiteral Dependent = "q7-float-dependent";
/// The function may be inlined into one that has a barrier.
constexpr StringLiteral Exposed = "q7-float-exposed";
/// The file names the rounding mode, so every operation is ordered.
constexpr StringLiteral DynamicRounding = "q7-float-dynamic-rounding";
/// The file reads the flags, so no operation is speculated or deleted either.
constexpr StringLiteral ExactFlags = "q7-float-exact-flags";
/// The file asks for strict exception semantics, so loops keep all their fences.
constexpr StringLiteral Strict = "q7-float-strict";
} // namespace FloatAttribute

/// Whether I is an operation that reads the rounding mode or sets flags.
bool dependsOnFloatEnvironment(const Instruction &I);

} // namespace llvm::Q7

#endif
