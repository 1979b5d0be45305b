// Describes a loop's MII in the text and the key/value arguments of a remark.

#include "llvm-target/CodeGen/Pipeliner/Remarks.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Q7::sched;

static Ratio toRatio(const q7_mii &MII) { return {int(MII.numerator), int(MII.denominator)}; }

MinimumII::MinimumII(const LoopBody &Body)
    : ResMII(Body.computeResMII()),
      Critical(findCriticalRecurrence(Body.buildGraph(), toRatio(ResMII))),
      Cycles(Critical.Cycles) {}

ore::NV Q7::sched::createRatioArgument(StringRef Key, Ratio Number) {
  assert(Number.Denominator > 0 && "the ratio must be finite");
  std::string Text = formatv("{0:F2}", double(Number.Numerator) / Number.Denominator);
  return {Key, StringRef(Text).rtrim('0').rtrim('.')};
}

/// The source variable of a phi that is part of the recurrence. Needs debug information.
static StringRef findCarriedVariable(const LoopBody &Body, ArrayRef<unsigned> Ops) {
  for (auto [Phi, From] : Body.ResumeValues)
    if (From.isVariant() && is_contained(Ops, Body.Values[From.Value].Op))
      for (const MachineInstr &User :
           Body.Function->getRegInfo().use_instructions(Phi->getOperand(0).getReg()))
        if (User.isDebugValue())
          return User.getDebugVariable()->getName();
  return {};
}

static void appendLocation(DiagnosticInfoOptimizationBase &Remark, StringRef Key,
                           const LoopOp &Op) {
  if (const DebugLoc &Location = Op.Template->getDebugLoc(); Location && Location.getLine())
    Remark << " at " << ore::NV(Key, Location);
}

static void appendRecurrence(DiagnosticInfoOptimizationBase &Remark, const LoopBody &Body,
                             ArrayRef<unsigned> Ops) {
  Remark << "loop-carried dependence";
  for (auto [Index, Op] : enumerate(Ops)) {
    const LoopOp &From = Body.Ops[Op], &To = Body.Ops[Ops[(Index + 1) % Ops.size()]];
    if (From.Template->mayStore() && To.Template->mayLoad()) {
      appendLocation(Remark << " from the store", "Store", From);
      appendLocation(Remark << " to the load", "Load", To);
      Remark << ", which may alias";
      return;
    }
  }
  if (StringRef Variable = findCarriedVariable(Body, Ops); !Variable.empty())
    Remark << " on '" << ore::NV("Variable", Variable) << "'";
  constexpr size_t MaxListedOperations = 8;
  StringRef Separator = " through ";
  for (unsigned Op : Ops.take_front(MaxListedOperations))
    Remark << std::exchange(Separator, ", ")
           << ore::NV("Operation", q7_instructions[Body.Ops[Op].Opcode].mnemonic);
  if (Ops.size() > MaxListedOperations)
    Remark << " and " << ore::NV("OmittedOperations", Ops.size() - MaxListedOperations) << " more";
  appendLocation(Remark, "Location", Body.Ops[Ops.front()]);
}

void Q7::sched::appendMII(DiagnosticInfoOptimizationBase &Remark, const LoopBody &Body,
                          const MinimumII &MII) {
  Remark << "ResMII = " << createRatioArgument("ResMII", toRatio(MII.ResMII)) << " ("
         << ore::NV("CriticalResource", MII.ResMII.reason) << "), RecMII = "
         << createRatioArgument("RecMII", findCriticalRecurrence(Body.buildGraph(), {}).Cycles);
  if (!MII.Critical.Ops.empty()) {
    appendRecurrence(Remark << " (", Body, MII.Critical.Ops);
    Remark << ")";
  }
  if (MII.Critical.Cycles < MII.Cycles)
    Remark << "; slot conflicts within a recurrence raise the MII to "
           << createRatioArgument("MII", MII.Cycles);
}
