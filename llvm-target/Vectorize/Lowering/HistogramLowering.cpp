#include "llvm-target/Vectorize/Lowering/HistogramLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

void HistogramLowering::clearCounters(IRBuilderBase &Builder, const Histogram &H) {
  for (int ByteOffset = 0; ByteOffset < 2 * Model.Gathers[H.Base].getTableEntryCount();
       ByteOffset += VectorBytes)
    VB.createMultiResultOp(Builder, Q7_OP_IVP_SV2NX8_I,
                           {VB.getSplat(Int(0), 8),
                            VB.PreheaderBuilder.CreatePtrAdd(H.Counts, VB.getInt32(ByteOffset)),
                            VB.getInt32(0)});
}

void HistogramLowering::incrementCounters(const Histogram &H) {
  if (MinBits > 16) {
    Context.reportFailure("a scatter does not fill a vector register at this VF", MinBits);
    return;
  }
  Context.MaxTrips = std::min<uint64_t>(Context.MaxTrips, UINT16_MAX / Plan.VF);
  Expr *Enabled = DAG.createAnd(Context.getActiveMask(), H.Mask);
  Registers Offsets = Widener.widenInOrder(DAG.createMul(H.Index, DAG.getConstant(2)), 16);
  Registers Masks = Enabled->equalsConstant(1) ? Offsets : Widener.widenMask(Enabled, 16);
  for (auto [Offset, Mask] : zip(Offsets, Masks))
    VB.createOp(Enabled->equalsConstant(1) ? Q7_OP_IVP_SCATTERINCNX16 : Q7_OP_IVP_SCATTERINCNX16T,
                ArrayRef({H.Counts, Offset, Mask}).drop_back(Enabled->equalsConstant(1)));
}

void HistogramLowering::flushCounters(bool Continues) {
  if (Model.Histograms.empty())
    return;
  VB.createMultiResultOp(VB.BodyBuilder, Q7_OP_IVP_SCATTERW, {});
  for (const Histogram &H : Model.Histograms) {
    const GatherBase &Bins = Model.Gathers[H.Base];
    unsigned Bits = 8 * Bins.Bytes;
    Value *Offsets = VB.getConstantVector(Bits, [&](int Lane) { return Lane * Bins.Bytes; });
    // Several gathers start before the first scatter, which they would otherwise wait for.
    constexpr int BatchSize = 4;
    for (int First = 0; First < Bins.TableBytes; First += BatchSize * VectorBytes) {
      SmallVector<std::array<Value *, 4>, BatchSize> Updates;
      for (int ByteOffset = First;
           ByteOffset < std::min(Bins.TableBytes, First + BatchSize * VectorBytes);
           ByteOffset += VectorBytes) {
        Value *Counts = VB.createOp(
            Bits == 16 ? Q7_OP_IVP_LV2NX8_I : Q7_OP_IVP_LVN_2X16U_I,
            {VB.BodyBuilder.CreatePtrAdd(H.Counts, VB.getInt32(2 * ByteOffset / Bins.Bytes)),
             VB.getInt32(0)});
        Value *Counted =
            VB.createOp(getOpcode(Family::NEQ, Bits), {Counts, VB.getSplat(Int(0), 8)});
        Value *Pointer = VB.BodyBuilder.CreatePtrAdd(Bins.Pointer, VB.getInt32(ByteOffset));
        Value *Old = VB.createOp(Q7_OP_IVP_GATHERDNX16,
                                 VB.createOp(getPredicatedOpcode(getOpcode(Family::GATHERA, Bits)),
                                             {Pointer, Offsets, Counted}));
        Updates.push_back(
            {VB.createOp(getOpcode(Family::ADD, Bits), {Old, Counts}), Pointer, Offsets, Counted});
      }
      for (auto &Arguments : Updates)
        VB.createOp(getPredicatedOpcode(getOpcode(Family::SCATTER, Bits)), Arguments);
    }
    if (Continues)
      clearCounters(VB.BodyBuilder, H);
  }
  VB.createMultiResultOp(VB.BodyBuilder, Q7_OP_IVP_SCATTERW, {});
}
