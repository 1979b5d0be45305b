// Computes the dependences between the memory operations of a pipelined loop, each with the range
// of iteration distances at which it applies.

#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/CodeGen/Pipeliner/LoopBody.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

namespace {

/// No schedule overlaps more iterations than this.
constexpr unsigned MaxIterationDistance = 256;

struct Access {
  unsigned Op;
  /// The underlying objects (empty if unknown) and alias tags. Both are valid across iterations.
  SmallVector<const Value *, 2> Objects = {};
  AAMDNodes Tags = AAMDNodes();
  AffineAccess Range = {}; ///< affine only if the step is constant
};

class MemoryDependenceBuilder {
public:
  MemoryDependenceBuilder(LoopBody &Body, MemoryAnalyses &Facts) : Body(Body), Facts(Facts) {
    if (!Facts.Original)
      return;
    HasCarriedFlow = !findOptionMDForLoop(Facts.Original, NoCarriedFlow);
    Scopes = LoopAliasScopes(*Facts.Original);
  }

  void run() {
    SmallVector<Access> Accesses;
    for (auto [Index, Op] : enumerate(Body.Ops))
      if (Op.Template->mayLoadOrStore())
        Accesses.push_back(describeAccess(Index));
    for (auto [Index, Later] : enumerate(Accesses))
      for (const Access &Earlier : ArrayRef(Accesses).take_front(Index + 1))
        addDependences(Earlier, Later);
    for (const Access &Current : Accesses)
      widenMemOperand(Current);
  }

private:
  const MachineInstr &getInstr(const Access &A) const { return *Body.Ops[A.Op].Original; }

  Access describeAccess(unsigned Op) const {
    Access Result = {Op};
    const MachineInstr &MI = getInstr(Result);
    const MachineMemOperand *Memory = MI.hasOneMemOperand() ? MI.memoperands().front() : nullptr;
    if (!Memory || !Memory->getValue() || !Facts.Original)
      return Result;
    getUnderlyingObjects(Memory->getValue(), Result.Objects, nullptr, /*MaxLookup=*/0);
    Result.Tags = Scopes.getCrossIterationTags(Memory->getAAInfo());

    const q7_instruction &Desc = getInstrDesc(MI.getOpcode());
    if (Memory->getSize().hasValue())
      Result.Range.High = Memory->getSize().getValue();
    else if (Desc.is_aligning && Desc.mode != Q7_MODE_SCATTERED)
      std::tie(Result.Range.Low, Result.Range.High) = getStreamExtent(Desc);
    else
      return Result;
    Result.Range.Low += Memory->getOffset();
    Result.Range.High += Memory->getOffset();
    ScalarEvolution &SE = Facts.Evolution;
    const SCEV *Address = SE.getSCEV(const_cast<Value *>(Memory->getValue()));
    if (Result.Range.matchAddress(SE, Address, *Facts.Original) &&
        !getConstantValue(Result.Range.Step))
      Result.Range = {};
    return Result;
  }

  bool areNoAlias(const Access &A, const Access &B) const {
    for (const Value *First : A.Objects)
      for (const Value *Second : B.Objects)
        if (!Facts.Aliases.isNoAlias(MemoryLocation::getBeforeOrAfter(First, A.Tags),
                                     MemoryLocation::getBeforeOrAfter(Second, B.Tags)))
          return false;
    return !A.Objects.empty() && !B.Objects.empty();
  }

  /// ByteDistance is the address of To minus that of From, in the same iteration.
  void addExactDependence(const Access &From, const Access &To, int64_t ByteDistance,
                          unsigned MinDistance) {
    assert(From.Range.isAffine() && To.Range.isAffine() &&
           "a constant distance requires affine accesses");
    int64_t Step = cast<SCEVConstant>(From.Range.Step)->getAPInt().getSExtValue();
    auto OverlapsAtDistance = [&](unsigned Distance) {
      int64_t Shift = int32_t(ByteDistance + Distance * Step);
      return From.Range.Low < To.Range.High + Shift && To.Range.Low + Shift < From.Range.High;
    };
    while (MinDistance <= MaxIterationDistance && !OverlapsAtDistance(MinDistance))
      ++MinDistance;
    unsigned MaxDistance = MinDistance;
    while (MaxDistance < MaxIterationDistance && OverlapsAtDistance(MaxDistance + 1))
      ++MaxDistance;
    const LoopOp &A = Body.Ops[From.Op], &B = Body.Ops[To.Op];
    if (MinDistance <= MaxIterationDistance)
      addDependence(From, To, getForwardingLatency({A.Template, A.Opcode}, {B.Template, B.Opcode}),
                    MinDistance, MaxDistance);
  }

  void addDependence(const Access &From, const Access &To, int Latency, unsigned MinDistance,
                     unsigned MaxDistance) {
    if (!HasCarriedFlow && !getInstr(To).mayStore() && !getInstr(To).hasOrderedMemoryRef())
      MaxDistance = 0;
    if (MinDistance <= MaxDistance)
      Body.MemoryDependences.push_back({From.Op, To.Op, Latency, MinDistance, MaxDistance});
  }

  void addDependences(const Access &Earlier, const Access &Later) {
    const MachineInstr &A = getInstr(Earlier), &B = getInstr(Later);
    bool AreOrdered = A.hasOrderedMemoryRef() && B.hasOrderedMemoryRef();
    if (!mayConflict(A, B) || (!AreOrdered && areNoAlias(Earlier, Later)))
      return;
    std::optional<int64_t> ByteDistance =
        AreOrdered ? std::nullopt : Earlier.Range.getDistanceTo(Facts.Evolution, Later.Range);
    if (ByteDistance) {
      if (&A != &B)
        addExactDependence(Earlier, Later, *ByteDistance, 0);
      return addExactDependence(Later, Earlier, -*ByteDistance, 1);
    }
    if (&A != &B)
      addDependence(Earlier, Later, 1, AreOrdered || A.mayAlias(&Facts.Aliases, B, true) ? 0 : 1,
                    MaxIterationDistance);
    addDependence(Later, Earlier, 1, 1, MaxIterationDistance);
  }

  // The prologue and epilogue interleave several iterations, in which the same IR pointer denotes
  // different addresses.
  void widenMemOperand(const Access &Current) {
    const MachineInstr &MI = getInstr(Current);
    MachineFunction &MF = *Body.Function;
    if (MI.memoperands_empty() || MI.isDereferenceableInvariantLoad())
      return;
    MachineMemOperand::Flags Flags = MachineMemOperand::MONone;
    for (const MachineMemOperand *Memory : MI.memoperands())
      Flags |= Memory->getFlags();
    MachinePointerInfo Object(Current.Objects.size() == 1 ? Current.Objects.front() : nullptr);
    Body.Ops[Current.Op].Template->setMemRefs(
        MF, MF.getMachineMemOperand(Object, Flags, LocationSize::beforeOrAfterPointer(), Align(1),
                                    Current.Tags));
  }

  LoopBody &Body;
  MemoryAnalyses &Facts;
  LoopAliasScopes Scopes;
  bool HasCarriedFlow = true;
};

} // namespace

void Q7::sched::addMemoryDependences(LoopBody &Body, MemoryAnalyses &Facts) {
  MemoryDependenceBuilder(Body, Facts).run();
}
