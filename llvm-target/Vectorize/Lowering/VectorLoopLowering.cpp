#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

LoweringComponent::LoweringComponent(VectorLoopLowering &Parent)
    : Context(Parent.Context), Model(Context.Model), DAG(Model.DAG), Plan(Context.Plan),
      VB(Context.VB), MinBits(Context.MinBits), Widener(Parent.Widener), Alu(Parent.Alu),
      Macs(Parent.Macs), Packs(Parent.Packs), Streams(Parent.Streams),
      BlockAccesses(Parent.BlockAccesses), Gathers(Parent.Gathers), InnerLoops(Parent.InnerLoops) {}

VectorLoopLowering::VectorLoopLowering(LoweringContext &Context) : Context(Context) {
  Streams.assignAlignmentRegisters();
  for (const Histogram &H : Context.Model.Histograms)
    Histograms.clearCounters(Context.VB.PreheaderBuilder, H);
  if (!all_of(Context.Model.Groups, [&](const AccessGroup &S) { return Streams.isSupported(S); }))
    Context.Failure = "an access group does not fill a vector register at this VF";
}

void VectorLoopLowering::emitIteration(bool MayBePartial, Value *TailCount) {
  const LoopModel &Model = Context.Model;
  ExprDAG &DAG = Context.Model.DAG;
  Context.beginIteration(MayBePartial, TailCount);
  Widener.clearCache();
  Streams.beginIteration();
  Gathers.beginIteration();
  InnerLoops.beginIteration();
  for (const AccessGroup &S : Model.Groups)
    if (!S.IsStore && S.Inner.empty())
      Streams.loadGroup(S);
  BlockAccesses.emitLoads();

  // An argmin or argmax reads its min/max reduction before the update; stores read prefix sums.
  for (const Reduction &R : reverse(Model.Reductions))
    Reductions.emitUpdate(R);
  SmallVector<std::tuple<const AccessGroup *, Registers, Registers>> Outputs;
  for (const AccessGroup &S : Model.Groups)
    if (S.IsStore)
      Outputs.push_back({&S, Streams.interleaveMembers(S, false),
                         S.IsMasked ? Streams.interleaveMembers(S, true)
                         : S.IsCompressStore
                             ? Widener.widenMask(DAG.createAnd(Context.getActiveMask(),
                                                               Model.Stores[S.Members[0]].Mask),
                                                 Streams.getAccessLaneBits(S))
                             : Registers()});
  SmallVector<std::pair<Registers, Registers>> Scattered;
  for (const Scatter &Store : Model.Scatters) {
    unsigned Bits = std::max(Model.Gathers[Store.Base].getLaneBits(), Context.MinBits);
    Expr *Enabled = DAG.createAnd(Context.getActiveMask(), Store.Mask);
    Scattered.push_back(
        {Widener.widenInOrder(Store.Stored, Bits),
         Enabled->equalsConstant(1) ? Registers() : Widener.widenMask(Enabled, Bits)});
  }
  BlockAccesses.prepareStores();
  Reductions.widenLiveOuts();
  for (const Histogram &H : Model.Histograms)
    Histograms.incrementCounters(H);
  for (auto [Store, Operands] : zip(Model.Scatters, Scattered))
    Gathers.emitScatter(Store, Operands.first, Operands.second);
  BlockAccesses.emitStores();
  for (auto &[S, Data, Flags] : Outputs)
    S->IsMasked ? Streams.storeMaskedGroup(*S, Data, Flags) : Streams.storeGroup(*S, Data, Flags);
}
