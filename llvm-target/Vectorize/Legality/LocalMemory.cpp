// Proves, or checks at run time, that an address is in local data RAM.

#include "llvm-target/Vectorize/Legality/LocalMemory.h"
#include "lib/isa/core_file.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static cl::opt<bool> UseGathers("q7-vectorize-gathers", cl::init(true),
                                cl::desc("Use gathers and scatters on local data RAM"));

static SmallVector<const Value *> findObjects(const LoopModel &Model, const SCEV *Address) {
  SmallVector<const Value *> Objects;
  if (auto *Base = dyn_cast<SCEVUnknown>(Model.SE.getPointerBase(Address)))
    getUnderlyingObjects(Base->getValue(), Objects);
  return Objects;
}

/// The section names are those that the linker assigns to local data RAM.
static bool isInLocalSection(const Value *Object) {
  auto *Global = dyn_cast<GlobalVariable>(Object);
  if (!Global || Global->isInterposable())
    return false;
  StringRef Section = Global->getSection();
  return (Section.consume_front(".dram0") || Section.consume_front(".dram1")) &&
         (Section.empty() || Section.starts_with("."));
}

/// Whether the linker assigns the object to system RAM, so that a run-time check would only fail.
static bool isInSystemMemory(const Value *Object) {
  auto *Global = dyn_cast<GlobalVariable>(Object);
  return isa<AllocaInst>(Object) || (Global && !Global->isDeclaration() && !Global->hasSection() &&
                                     !Global->hasImplicitSection());
}

bool Q7::vectorize::isAllMemoryLocal(const LoopModel &Model) {
  return UseGathers &&
         Model.Source.getHeader()->getParent()->hasFnAttribute(Q7_ASSUME_LOCAL_MEMORY_ATTRIBUTE);
}

bool Q7::vectorize::isKnownLocal(const LoopModel &Model, const SCEV *Address) {
  SmallVector<const Value *> Objects = findObjects(Model, Address);
  return isAllMemoryLocal(Model) ||
         (UseGathers && !Objects.empty() && all_of(Objects, isInLocalSection));
}

bool Q7::vectorize::requireLocalMemory(LoopModel &Model, const SCEV *Address) {
  if (isKnownLocal(Model, Address))
    return true;
  Model.HasNonlocalAccesses = true;
  if (!UseGathers || all_of(findObjects(Model, Address), isInSystemMemory))
    return false;
  Model.HasLocalMemoryChecks = true;
  if (!Model.AllowLocalMemoryChecks)
    return false;

  // No object extends from one memory into another, so its base pointer decides for every offset.
  // Every core file has its data RAMs in this range, and no other memory.
  ScalarEvolution &SE = Model.SE;
  Type *Word = Model.Count->getType();
  const SCEV *Offset = SE.getMinusSCEV(SE.getPtrToIntExpr(SE.getPointerBase(Address), Word),
                                       SE.getConstant(Word, Q7_DATA_RAM));
  const SCEV *MaxOffset = SE.getConstant(Word, Q7_MAX_DATA_RAM_BYTES - 1);
  if (none_of(Model.Checks, [&](const RuntimeCheck &Check) {
        return Check.Larger == MaxOffset && Check.Smaller == Offset;
      }))
    Model.addCheck("local memory", MaxOffset, Offset);
  return true;
}

bool Q7::vectorize::shouldReverseRecords(const LoopModel &Model, const SCEV *Start, int64_t Step,
                                         int Bytes) {
  return Step < 0 && isStreamStep(-Step, Bytes) && (Bytes < 4 || !isKnownLocal(Model, Start));
}
