// Estimates the moves between register files for local arrays. See LocalArrayMoves.h.

#include "llvm-target/Vectorize/Legality/LocalArrayMoves.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Vectorize/Legality/LoopModelBuilder.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The elements that Access moves as scalars or, if negative, as lanes of vectors.
static int countScalarElements(Instruction &Access, const LoopModel &Model) {
  ScalarEvolution &SE = Model.SE;
  if (auto *Vector = dyn_cast<FixedVectorType>(getLoadStoreType(&Access)))
    return -int(Vector->getNumElements());
  const SCEV *Offset = SE.removePointerBase(SE.getSCEV(getLoadStorePointerOperand(&Access)));
  if (auto *AddRec = dyn_cast<SCEVAddRecExpr>(Offset);
      AddRec && isBlockLoop(*AddRec->getLoop(), SE))
    return -int(SE.getSmallConstantTripCount(AddRec->getLoop()));
  return isa<SCEVConstant>(Offset);
}

double Q7::vectorize::estimateLocalArrayMoves(const LoopModel &Model, const DominatorTree &DT) {
  // An insertion takes a splat and a dependent select. Extractions overlap.
  constexpr double InsertCycles = 2, ExtractCycles = 1;
  SmallSetVector<Value *, 16> Addresses;
  for (const BlockArray &Array : Model.BlockArrays)
    if (auto *Base = dyn_cast<SCEVUnknown>(Model.SE.getPointerBase(Array.Start));
        Base && isa<AllocaInst>(Base->getValue()))
      Addresses.insert(Base->getValue());
  double Cycles = 0;
  for (size_t Index = 0; Index < Addresses.size(); ++Index)
    for (User *U : Addresses[Index]->users()) {
      auto *I = cast<Instruction>(U);
      if (isa<GetElementPtrInst, PHINode>(I))
        Addresses.insert(I);
      else if (getLoadStorePointerOperand(I) == Addresses[Index] && !Model.Source.contains(I) &&
               DT.isReachableFromEntry(I->getParent()))
        Cycles +=
            countScalarElements(*I, Model) * (isa<StoreInst>(I) ? InsertCycles : ExtractCycles);
    }
  // Other code may access each element several times, but moves it once.
  double MaxCycles =
      InsertCycles * Model.MaxCount * std::max(Model.BlockLoads.size(), Model.BlockStores.size());
  return std::clamp(Cycles, -MaxCycles / 2, MaxCycles);
}
