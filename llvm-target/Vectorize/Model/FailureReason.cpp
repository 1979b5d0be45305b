// Builds missed-optimization remarks, and describes IR values in terms of the source program.

#include "llvm-target/Vectorize/Model/FailureReason.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"

using namespace llvm;
using namespace llvm::Q7::vectorize;

OptimizationRemarkMissed FailureReason::createRemark(const char *PassName, const Loop &L) const {
  OptimizationRemarkMissed Remark(PassName, RemarkName, L.getStartLoc(), L.getHeader());
  Remark << "loop not vectorized: ";
  for (const RemarkArgument &Argument : Arguments)
    Remark << Argument;
  return Remark;
}

void FailureReason::print(raw_ostream &OS) const {
  OS << RemarkName << ": ";
  for (const RemarkArgument &Argument : Arguments)
    OS << Argument.Val;
}

static bool hasSourceLine(const Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getDebugLoc() && I->getDebugLoc().getLine();
}

/// Phis and merged instructions have no line, so this falls back on a user or an operand.
static DebugLoc findSourceLocation(const Instruction &I) {
  SmallVector<const Value *> Candidates{&I};
  append_range(Candidates, I.users());
  append_range(Candidates, I.operand_values());
  auto *Found = find_if(Candidates, hasSourceLine);
  return (Found == Candidates.end() ? &I : cast<Instruction>(*Found))->getDebugLoc();
}

RemarkArgument Q7::vectorize::describeLocation(StringRef Key, const Instruction &I) {
  return {Key, findSourceLocation(I)};
}

RemarkArgument Q7::vectorize::describeVariable(StringRef Key, Instruction &I) {
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(&I, Records);
  // Passes derive IR names by appending suffixes, as in state.05.
  StringRef Name = I.getName().split('.').first;
  for (DbgVariableRecord *Record : Records)
    if (!Record->getExpression()->isComplex() && !Record->getDebugLoc().getInlinedAt())
      Name = Record->getVariable()->getName();
  if (Name.empty() && !Records.empty())
    Name = Records.back()->getVariable()->getName();
  RemarkArgument Argument = describeLocation(Key, I);
  Argument.Val = Name.empty() ? "the value at " + Argument.Val : "'" + Name.str() + "'";
  return Argument;
}
