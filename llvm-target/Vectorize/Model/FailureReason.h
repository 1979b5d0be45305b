// Why a loop is not vectorized, as the name and the arguments of an optimization remark.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_FAILUREREASON_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_FAILUREREASON_H

#include "llvm/IR/DiagnosticInfo.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace llvm::Q7::vectorize {

/// A key and a value, which -fsave-optimization-record keeps apart from the text.
using RemarkArgument = DiagnosticInfoOptimizationBase::Argument;

struct FailureReason {
  StringRef RemarkName; // a string literal
  SmallVector<RemarkArgument, 0> Arguments;

  /// Each part of Message is a string or a RemarkArgument.
  template <typename... Parts>
  explicit FailureReason(StringRef RemarkName, const Parts &...Message)
      : RemarkName(RemarkName), Arguments{RemarkArgument(Message)...} {}

  /// Creates the remark "loop not vectorized: MESSAGE" at the start of L.
  OptimizationRemarkMissed createRemark(const char *PassName, const Loop &L) const;
  void print(raw_ostream &OS) const;
};

/// The source location of I, as FILE:LINE:COLUMN.
RemarkArgument describeLocation(StringRef Key, const Instruction &I);

/// The quoted name of the source variable that holds I, from debug info or else from the IR name.
/// An unnamed value is described as "the value at FILE:LINE:COLUMN".
RemarkArgument describeVariable(StringRef Key, Instruction &I);

} // namespace llvm::Q7::vectorize

#endif
