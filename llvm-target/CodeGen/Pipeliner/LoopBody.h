// The pipeliner's model of a single-block loop: operations, and the values that they read from this
// or an earlier iteration. Phis and copies are resolved to iteration distances.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_LOOPBODY_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_LOOPBODY_H

#include "lib/timing/resource_mii.h"
#include "llvm-target/CodeGen/Schedule/DependenceGraph.h"

namespace llvm {

class Loop;
class ScalarEvolution;

namespace Q7::sched {

/// A value from Distance iterations ago, or a register that the loop never changes, or nothing.
struct OperandSource {
  int Value = -1;
  unsigned Distance = 0;
  Register Invariant = {};

  bool isVariant() const { return Value >= 0; }
};

struct LoopValue {
  unsigned Op, Operand;
  const TargetRegisterClass *Class;
  /// What iterations -1, -2 and so on would have produced.
  SmallVector<Register, 2> Initial = {};
};

struct LoopOp {
  MachineInstr *Template; ///< in no block; its registers are placeholders
  q7_opcode Opcode;
  SmallVector<OperandSource, 6> Operands; ///< for each explicit one; a result names its own value
  const MachineInstr *Original = nullptr; ///< none for a copy that the pipeliner added
};

/// From goes before To of each iteration that is MinDistance to MaxDistance later.
struct MemoryDependence {
  unsigned From, To;
  int Latency;
  unsigned MinDistance, MaxDistance;
};

struct Ratio {
  int Numerator = 0, Denominator = 1;

  bool operator<(const Ratio &Other) const {
    return Numerator * Other.Denominator < Other.Numerator * Denominator;
  }
  unsigned multiplyAndRoundUp(unsigned Factor) const {
    return divideCeil(Numerator * Factor, Denominator);
  }
};

struct Recurrence {
  Ratio Cycles; ///< per iteration; a denominator of 0 means that no schedule exists
  SmallVector<unsigned> Ops;
  /// Those of them that only wait for another operation to read what they overwrite.
  SmallVector<unsigned> AntiDependentOps = {};
};

struct LoopBody {
  MachineFunction *Function = nullptr;
  std::vector<LoopOp> Ops;
  std::vector<LoopValue> Values;
  std::vector<MemoryDependence> MemoryDependences;
  /// Registers that code after the loop reads, as of the last iteration.
  SmallVector<std::pair<Register, OperandSource>> LiveOuts;
  /// What each phi would hold in the iteration after the last, again as of the last.
  SmallVector<std::pair<MachineInstr *, OperandSource>> ResumeValues;
  /// Sets SAR once for all the loop's shifts, if it can be.
  MachineInstr *InvariantShiftAmount = nullptr;
  /// The unroll factor.
  unsigned Copies = 1;

  LoopBody createUnrolled(unsigned Factor) const;
  DependenceGraph buildGraph() const;
  SmallVector<q7_opcode> getOpcodes() const;
  q7_mii computeResMII() const;

  /// Calls Visit(op, operand number, source) for everything that an operation reads.
  template <typename Visitor> void forEachUse(Visitor Visit) const {
    for (auto [Index, Op] : enumerate(Ops))
      for (unsigned Operand = Op.Template->getNumExplicitDefs(); Operand < Op.Operands.size();
           ++Operand)
        Visit(unsigned(Index), Operand, Op.Operands[Operand]);
  }

  /// The value that overwrites a tied use, or -1.
  int getTiedResult(unsigned Op, unsigned Operand) const;
};

/// The critical cycle of dependences, if it needs more than AtLeast cycles an iteration.
Recurrence findCriticalRecurrence(const DependenceGraph &G, Ratio AtLeast);

/// The loop's blocks and its countdown.
struct CountedLoop {
  MachineBasicBlock *Preheader, *Block, *Exit;
  MachineInstr *Counter, *Decrement;
  Register TripCount; ///< 0 means 2^32
};

struct MemoryAnalyses {
  BatchAAResults &Aliases;
  ScalarEvolution &Evolution;
  const Loop *Original; ///< may be null
};

/// Moves invariant instructions to the preheader first.
LoopBody buildLoopBody(const CountedLoop &L, MemoryAnalyses &Facts);

/// Orders the memory operations that may alias, and then widens their memory operands to what
/// holds in every iteration.
void addMemoryDependences(LoopBody &Body, MemoryAnalyses &Facts);

} // namespace Q7::sched
} // namespace llvm

#endif
