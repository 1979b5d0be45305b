// A loop that is unrolled by hand has interleaved accesses, and a set of vector registers for each
// copy of its body. With one copy in each lane, the accesses are consecutive.
//
//   for (i = 0; i < n; i++) {                for (i = 0; i < 2 * n; i++)
//     y[2 * i] = f(x[2 * i]);           =>     y[i] = f(x[i]);
//     y[2 * i + 1] = f(x[2 * i + 1]);
//   }
//
// The factor divides every VF, so a vector iteration still covers whole iterations of the source.

#include "llvm-target/Vectorize/Legality/Rerolling.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr int WordBytes = 4;

namespace {

class Reroller {
public:
  Reroller(LoopModel &Model, int Factor) : Model(Model), DAG(Model.DAG), Factor(Factor) {}
  /// Returns whether it rerolled the model, which is otherwise unchanged.
  bool run();

private:
  bool isShiftedAccess(const StridedAccess &First, const StridedAccess &Other, int Copy) const;
  bool matchGather(Expr *First, Expr *Other, int Copy);
  bool matchNode(Expr *First, Expr *Other, int Copy);
  bool matchExpr(Expr *First, Expr *Other, int Copy);
  bool fillsAlignedWord(Expr *Gather, int64_t Distance) const;
  void rerollGather(Expr *Gather, int64_t Distance);

  LoopModel &Model;
  ExprDAG &DAG;
  int Factor;
  DenseMap<std::tuple<Expr *, Expr *, int>, bool> Matches;
  /// For each strided gather of the first copy, the bytes from one copy to the next.
  MapVector<Expr *, int64_t> GatherDistances;
};

} // namespace

/// Whether Other is the access of copy number Copy, if First is that of copy 0.
bool Reroller::isShiftedAccess(const StridedAccess &First, const StridedAccess &Other,
                               int Copy) const {
  return First.Step > 0 && First.Step % (Factor * First.Bytes) == 0 && Other.Step == First.Step &&
         Other.Bytes == First.Bytes && First.Repeat == 1 && Other.Repeat == 1 &&
         !First.OutputPointer && !Other.OutputPointer &&
         getConstantDistance(Model.SE, First.Start, Other.Start) == Copy * First.Step / Factor;
}

/// Accepts lookups in one table, and strided gathers of neighboring fields of a record.
bool Reroller::matchGather(Expr *First, Expr *Other, int Copy) {
  const GatherBase &A = Model.Gathers[First->Index], &B = Model.Gathers[Other->Index];
  if (std::tie(A.Step, A.Bytes, A.TableBytes, A.Lowering) !=
          std::tie(B.Step, B.Bytes, B.TableBytes, B.Lowering) ||
      !matchExpr(First->In[1], Other->In[1], Copy))
    return false;
  if (A.Step->isZero())
    return A.Start == B.Start && matchExpr(First->In[0], Other->In[0], Copy);
  int64_t Step = getConstantValue(A.Step).value_or(0);
  int64_t Distance = getConstantDistance(Model.SE, A.Start, B.Start).value_or(0);
  Expr *StridedOffset = DAG.createMul(DAG.getLaneIndex(), DAG.getConstant(Step));
  return A.Lowering == GatherLowering::Native &&
         Step % (Factor * (A.Bytes == WordBytes ? 1 : A.Bytes)) == 0 && Distance > 0 &&
         Distance % Copy == 0 && Distance / Copy * Factor <= Step &&
         First->In[0] == StridedOffset && Other->In[0] == StridedOffset &&
         GatherDistances.insert({First, Distance / Copy}).first->second == Distance / Copy;
}

static bool isSameOperation(const Instruction &A, const Instruction &B) {
  auto *Call = dyn_cast<CallInst>(&A);
  return A.isSameOperationAs(&B) && A.hasSameSubclassOptionalData(&B) &&
         (!Call || Call->getCalledOperand() == cast<CallInst>(B).getCalledOperand());
}

bool Reroller::matchNode(Expr *First, Expr *Other, int Copy) {
  bool IsCommutative = is_contained(
      {Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Min, Op::Max, Op::Equal, Op::NotEqual},
      First->Kind);
  switch (First->Kind) {
  case Op::Load:
    return isShiftedAccess(Model.Loads[First->Index], Model.Loads[Other->Index], Copy);
  case Op::Gather:
    return matchGather(First, Other, Copy);
  case Op::Induction:
  case Op::Lane:
  case Op::Phi:
  case Op::Previous:
    return false;
  case Op::Float:
    if (!isSameOperation(*cast<Instruction>(First->Source), *cast<Instruction>(Other->Source)))
      return false;
    IsCommutative = cast<Instruction>(First->Source)->isCommutative();
    break;
  default:
    break;
  }
  auto MatchOperands = [&](Expr *A, Expr *B) {
    return matchExpr(First->In[0], A, Copy) && matchExpr(First->In[1], B, Copy);
  };
  return First->Index == Other->Index && matchExpr(First->In[2], Other->In[2], Copy) &&
         (MatchOperands(Other->In[0], Other->In[1]) ||
          (IsCommutative && MatchOperands(Other->In[1], Other->In[0])));
}

/// Whether Other computes for copy number Copy what First computes for copy 0. Either may be null.
bool Reroller::matchExpr(Expr *First, Expr *Other, int Copy) {
  if (!First || !Other || First->IsUniform || Other->IsUniform)
    return First == Other;
  if (auto Found = Matches.find({First, Other, Copy}); Found != Matches.end())
    return Found->second;
  bool IsMatch = First->Kind == Other->Kind && First->IsMask == Other->IsMask &&
                 First->Values.isWithin(Other->Values) && Other->Values.isWithin(First->Values) &&
                 matchNode(First, Other, Copy);
  return Matches[{First, Other, Copy}] = IsMatch;
}

/// Whether the copies of an unconditional Gather fill one word of each record. A word of the same
/// record proves the alignment.
bool Reroller::fillsAlignedWord(Expr *Gather, int64_t Distance) const {
  const GatherBase &Base = Model.Gathers[Gather->Index];
  return Distance == Base.Bytes && Factor * Base.Bytes == WordBytes &&
         Gather->In[1]->equalsConstant(1) &&
         any_of(make_first_range(GatherDistances), [&](Expr *Other) {
           const GatherBase &Word = Model.Gathers[Other->Index];
           return Word.Bytes == WordBytes && Word.Step == Base.Step &&
                  Other->In[1]->equalsConstant(1) &&
                  getConstantDistance(Model.SE, Word.Start, Base.Start).value_or(1) % WordBytes ==
                      0;
         });
}

void Reroller::rerollGather(Expr *Gather, int64_t Distance) {
  GatherBase &Base = Model.Gathers[Gather->Index];
  int64_t RecordBytes = getConstantValue(Base.Step).value_or(0);
  Base.Step = Model.SE.getConstant(Base.Step->getType(), RecordBytes / Factor);
  if (Base.Bytes < WordBytes) {
    Base.PackedWordStep = int(RecordBytes);
    return;
  }
  Expr *Record = DAG.createShr(DAG.getLaneIndex(), DAG.getConstant(Log2_32(Factor)));
  Expr *Field = DAG.createWrap(DAG.getLaneIndex(), Log2_32(Factor), false);
  Gather->In[0] = DAG.createAdd(DAG.createMul(Record, DAG.getConstant(RecordBytes)),
                                DAG.createMul(Field, DAG.getConstant(Distance)));
}

bool Reroller::run() {
  std::vector<StridedAccess> FirstCopy;
  for (const StridedAccess &Store : Model.Stores) {
    if (any_of(Model.Stores,
               [&](const StridedAccess &Earlier) { return isShiftedAccess(Earlier, Store, 1); }))
      continue;
    for (int Copy = 1; Copy < Factor; ++Copy)
      if (none_of(Model.Stores, [&](const StridedAccess &Other) {
            return isShiftedAccess(Store, Other, Copy) &&
                   matchExpr(Store.Stored, Other.Stored, Copy) &&
                   matchExpr(Store.Mask, Other.Mask, Copy);
          }))
        return false;
    FirstCopy.push_back(Store);
  }
  // Narrow elements of one record would conflict in their memory bank, unless they form a word.
  if (FirstCopy.size() * Factor != Model.Stores.size() || !all_of(GatherDistances, [&](auto Entry) {
        return Model.Gathers[Entry.first->Index].Bytes == WordBytes ||
               fillsAlignedWord(Entry.first, Entry.second);
      }))
    return false;
  Model.Stores = FirstCopy;
  // The loads of the other copies have no use any more.
  for (StridedAccess &Strided : concat<StridedAccess>(Model.Stores, Model.Loads))
    Strided.Step /= Factor;
  for (auto [Gather, Distance] : GatherDistances)
    rerollGather(Gather, Distance);
  Model.RerollFactor = Factor;
  return true;
}

void Q7::vectorize::rerollAccesses(LoopModel &Model) {
  if (!Model.AllowRerolling || !Model.Source.isInnermost() || Model.Stores.empty() ||
      !Model.Scatters.empty() || !Model.Histograms.empty() || !Model.Reductions.empty() ||
      !Model.LiveOuts.empty())
    return;
  for (int Factor = MaxStride; Factor > 1; Factor /= 2)
    if (Model.Stores.size() % Factor == 0 &&
        (!Model.IsOneVector || Model.MaxCount * Factor <= MaxVF) && Reroller(Model, Factor).run())
      return;
}

void Q7::vectorize::rerollTripCount(LoopModel &Model) {
  ScalarEvolution &SE = Model.SE;
  // formAccessGroups() has established that the byte counts, and so this product, fit 31 bits.
  Model.Count =
      SE.getMulExpr(Model.Count, SE.getConstant(Model.Count->getType(), Model.RerollFactor));
  Model.MaxCount = std::min<uint64_t>(Model.MaxCount * Model.RerollFactor,
                                      std::max<uint64_t>(Model.MaxCount, UINT32_MAX));
  Model.ScalarOperations = divideCeil(Model.ScalarOperations, Model.RerollFactor);
}
