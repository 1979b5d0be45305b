// Bounds the time and memory that macros, repetitions and included files can take. LLVM's parser
// has no such limits. They apply to each assembly file, and to each inline assembly statement.

#ifndef Q7_LLVM_TARGET_MC_EXPANSIONLIMITS_H
#define Q7_LLVM_TARGET_MC_EXPANSIONLIMITS_H

#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::Q7 {

class ExpansionLimits {
public:
  explicit ExpansionLimits(MCAsmParser &Parser);
  ExpansionLimits(const ExpansionLimits &) = delete;
  ~ExpansionLimits();

  /// Call at the first token of every statement, including those that a conditional skips.
  void checkStatement();
  /// Call before LLVM parses a directive's operands. Returns true on an error.
  bool checkDirective(StringRef Name, SMLoc Loc);

private:
  struct Expansion {
    SMLoc Loc;
    uint64_t Repeats; ///< multiplied by the counts of the enclosing repetitions
  };

  static void handleDiagnostic(const SMDiagnostic &Diagnostic, void *Context);
  void countNewBuffers();
  bool checkRepeats(uint64_t Count);
  bool checkBytes(uint64_t Additional);
  bool checkCountedDirective(bool HasBody);
  bool checkIteration(bool IsPerCharacter);
  bool checkIncludedFile();
  bool checkIncludeDepth(SMLoc Loc);
  bool reportLimit(const Twine &Message);
  void stopParsing();

  MCAsmParser &Parser;
  SourceMgr &Sources;
  SourceMgr::DiagHandlerTy NextHandler;
  void *NextContext;
  SmallVector<Expansion> Active;
  Expansion Statement{{}, 1}; ///< the expansion that the current statement may start
  unsigned BufferCount, ExpansionCount = 0, IncludeCount = 0, ErrorCount = 0;
  uint64_t ExpandedBytes = 0, IncludedBytes = 0;
  bool IsStopped = false, IsSuppressing = false;
};

} // namespace llvm::Q7

#endif
