// Builds the control flow around the vector iterations:
//    guard -> setup -> strip -> body -> after -> end
//      |                 ^       ^ |      |
//      v                 |       +-+      v
//    scalar loop         +------------- flush
// The body is one block, for the pipeliner, unless it has inner loops. The loop is strip-mined
// only if partial sums must be flushed before they overflow.

#include "llvm-target/Vectorize/Lowering/LoopSkeleton.h"
#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Intrinsics/AvoidedOpcodes.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

LoopSkeleton::LoopSkeleton(LoopModel &Model, const PreheaderValues &Before, VectorizationPlan Plan)
    : Plan(Plan), Model(Model), Before(Before) {
  VectorIRBuilder VB(Model, Blocks);
  Guard = Blocks[0], Setup = Blocks[1];
  LoweringContext Context(Model, Plan, VB, Before.Count);
  VectorLoopLowering Lowering(Context);
  if (!(Failure = Context.Failure).empty())
    return;
  SmallVector<Value *> Totals;
  for (const Reduction &R : Model.Reductions)
    Totals.push_back(R.Phi->getIncomingValueForBlock(Model.Source.getLoopPreheader()));

  bool IsWhole = Before.Multiple % Plan.VF == 0;
  Context.HasLoop = Model.MaxCount > Plan.VF;
  HasTail = Context.HasTail = !Context.HasLoop || (!IsWhole && Plan.Options[PeelTail]);
  Context.QueriedOptions[PeelTail] = Context.HasLoop && !IsWhole && Model.InnerLoops.empty();
  Value *Remaining = Before.Count;
  if (Context.HasLoop) {
    // The tail is never empty: it takes the last vector iteration even if that is complete.
    Value *Last = VB.PreheaderBuilder.CreateSub(Before.Count, VB.getInt32(1));
    Value *Trips = VB.PreheaderBuilder.CreateLShr(Last, Log2_32(Plan.VF));
    Remaining = VB.PreheaderBuilder.CreateAdd(VB.PreheaderBuilder.CreateAnd(Last, Plan.VF - 1),
                                              VB.getInt32(1));
    VB.createBlock("strip");
    VB.enterBlock(Body = VB.createBlock("body"));
    Lowering.emitIteration(!IsWhole && !HasTail);
    if (Context.Failure.empty())
      emitLoop(Lowering, HasTail ? Trips : VB.PreheaderBuilder.CreateAdd(Trips, VB.getInt32(1)),
               Totals);
  }
  VB.enterBlock(End = End ? End : VB.createBlock("end"));
  if (HasTail && Context.Failure.empty())
    Lowering.emitIteration(!IsWhole, Remaining);
  Failure = Context.Failure, QueriedOptions = Context.QueriedOptions;
  if (!Failure.empty())
    return;

  Lowering.Gathers.waitForScatters();
  Lowering.Streams.flushStores();
  Lowering.Histograms.flushCounters(false);
  for (auto [R, Total] : zip(Model.Reductions, Totals))
    Results[R.Phi->getIncomingValueForBlock(Model.Source.getLoopLatch())] =
        Lowering.Reductions.emitFinalValue(R, Total);
  for (const LiveOut &Last : Model.LiveOuts)
    Results[Last.Source] = Lowering.Reductions.emitFinalValue(Last);
  for (const AccessGroup &S : Model.Groups)
    if (S.IsCompressStore)
      Results[Model.Stores[S.Members[0]].OutputPointer->getIncomingValueForBlock(
          Model.Source.getLoopLatch())] = Lowering.Streams.computeOutputInduction(S);
  VB.PreheaderBuilder.CreateBr(Blocks[2]);
  End = VB.BodyBuilder.GetInsertBlock();
  InnerBodies = Context.InnerBodies;
  Conditions = Context.Conditions;
  for (auto [Larger, Smaller] : Before.Bounds)
    Conditions.push_back(VB.CheckBuilder.CreateICmpUGE(Larger, Smaller));
  for (auto [Condition, Holds] : Model.Assumptions)
    Conditions.push_back(Holds ? Condition : VB.CheckBuilder.CreateNot(Condition));
  removeDeadCode();
  if (any_of(Blocks, [](BasicBlock *Block) { return needsUnavailableOpcode(*Block); }))
    Failure = "it needs an instruction that the core file lacks or avoids";
}

void LoopSkeleton::emitLoop(VectorLoopLowering &Lowering, Value *Trips,
                            SmallVectorImpl<Value *> &Totals) {
  LoweringContext &Context = Lowering.Context;
  VectorIRBuilder &VB = Context.VB;
  IRBuilder<> &B = VB.BodyBuilder;
  BasicBlock *Strip = Blocks[2], *Latch = B.GetInsertBlock(), *After = VB.createBlock("after");
  bool NeedsFlush = Context.MaxTrips < divideCeil(Model.MaxCount, Plan.VF);
  BasicBlock *Flush = NeedsFlush ? VB.createBlock("flush") : nullptr;
  End = VB.createBlock("end");

  // When strip-mining, each loop-carried value needs a phi in the outer loop too.
  VB.enterBlock(Strip);
  auto CreateStripPhi = [&](Value *First) {
    if (!NeedsFlush)
      return First;
    PHINode *Phi = B.CreatePHI(First->getType(), 2);
    Phi->addIncoming(First, Setup);
    return static_cast<Value *>(Phi);
  };
  SmallVector<Value *> EntryValues;
  for (const CarriedState &State : Context.CarriedStates)
    EntryValues.push_back(State.IsPartialSum && State.Initial->getType()->isIntOrIntVectorTy()
                              ? State.Initial
                              : CreateStripPhi(State.Initial));
  for (Value *&Total : Totals)
    Total = CreateStripPhi(Total);
  Value *RemainingTrips = CreateStripPhi(Trips);
  Value *StripTrips = NeedsFlush ? B.CreateBinaryIntrinsic(Intrinsic::umin, RemainingTrips,
                                                           VB.getInt32(Context.MaxTrips - HasTail))
                                 : RemainingTrips;
  if (HasTail)
    B.CreateCondBr(B.CreateIsNull(StripTrips), After, Body);
  else
    B.CreateBr(Body);

  B.SetInsertPoint(Latch);
  VB.closeLoop(Strip, Body, After, StripTrips);
  for (auto [State, First] : zip(Context.CarriedStates, EntryValues)) {
    State.Phi->addIncoming(First, Strip);
    State.Phi->addIncoming(State.Current, Latch);
    PHINode *ExitPhi = B.CreatePHI(First->getType(), 2);
    ExitPhi->addIncoming(State.Current, Latch);
    if (HasTail)
      ExitPhi->addIncoming(First, Strip);
    State.Current = ExitPhi;
  }
  if (!NeedsFlush) {
    B.CreateBr(End);
    return;
  }
  Value *Rest = B.CreateSub(RemainingTrips, StripTrips);
  B.CreateCondBr(B.CreateIsNull(Rest), End, Flush);

  VB.enterBlock(Flush);
  cast<PHINode>(RemainingTrips)->addIncoming(Rest, Flush);
  Lowering.Histograms.flushCounters(true);
  for (auto [R, Total] : zip(Model.Reductions, Totals))
    cast<PHINode>(Total)->addIncoming(Lowering.Reductions.flushPartialSums(R, Total), Flush);
  for (auto [State, First] : zip(Context.CarriedStates, EntryValues)) {
    // Recomputing zero avoids a second accumulator that would stay live across the loop.
    if (First != State.Initial)
      cast<PHINode>(First)->addIncoming(
          State.IsPartialSum ? VB.createOp(Q7_OP_IVP_MUL2NX8, {VB.getSplat(Int(0), 8),
                                                               VB.createOp(Q7_OP_IVP_MOVVA8, Rest)})
                             : State.Current,
          Flush);
  }
  B.CreateBr(Strip)->setMetadata(LLVMContext::MD_loop, createVectorizedLoopID(B.getContext()));
}

void LoopSkeleton::removeDeadCode() {
  SmallPtrSet<Value *, 8> LiveValues(from_range, Conditions);
  LiveValues.insert_range(make_second_range(Results));
  for (BasicBlock *Block : reverse(Blocks))
    for (Instruction &I : make_early_inc_range(reverse(*Block)))
      if (I.use_empty() && !I.mayHaveSideEffects() && !I.isTerminator() && !LiveValues.contains(&I))
        I.eraseFromParent();
}

LoopSkeleton::~LoopSkeleton() {
  for (BasicBlock *Block : Blocks)
    Block->dropAllReferences();
  for (BasicBlock *Block : Blocks)
    Block->eraseFromParent();
}

void LoopSkeleton::install(bool IsFinal, unsigned MinTripCount) {
  assert(Failure.empty() && !Blocks.empty() && "the skeleton has failed or is installed already");
  Loop &L = Model.Source;
  BasicBlock *Preheader = L.getLoopPreheader(), *Exit = L.getExitBlock();
  for (PHINode &Phi : Exit->phis()) {
    Value *Last = Phi.getIncomingValue(0), *Result = Results.lookup(Last);
    Phi.addIncoming(Result ? Result : Before.LastValues.lookup_or(Last, Last), End);
  }
  IRBuilder<> B(End);
  B.SetCurrentDebugLocation(L.getStartLoc());
  B.CreateBr(Exit);

  for (Loop *Scalar : L.getLoopsInPreorder())
    if (IsFinal)
      Scalar->setLoopID(createVectorizedLoopID(B.getContext()));
  B.SetInsertPoint(Guard);
  // Data outside local data RAM is common, so that fallback must not collect the spills.
  MDNode *Weights = Model.AllowLocalMemoryChecks
                        ? nullptr
                        : MDBuilder(B.getContext()).createLikelyBranchWeights();
  B.CreateCondBr(Conditions.empty() ? B.getTrue() : B.CreateFreeze(B.CreateAnd(Conditions)), Setup,
                 L.getHeader(), Weights);
  L.getHeader()->replacePhiUsesWith(Preheader, Guard);
  Preheader->getTerminator()->setSuccessor(0, Guard);
  if (MinTripCount) {
    B.SetInsertPoint(Preheader->getTerminator());
    Value *IsLong =
        B.Insert(new ICmpInst(CmpInst::ICMP_UGE, Before.Count, B.getInt32(MinTripCount)));
    B.CreateCondBr(IsLong, Guard, L.getHeader(),
                   MDBuilder(B.getContext()).createBranchWeights(VectorPathWeight, 1))
        ->setMetadata(TripCountGuardKind, MDNode::get(B.getContext(), {}));
    Preheader->back().eraseFromParent();
    for (PHINode &Phi : L.getHeader()->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Guard), Preheader);
  }
  Blocks.clear();
}
