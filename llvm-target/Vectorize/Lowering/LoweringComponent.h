// The base of the classes that each lower one kind of operation. Expressions are lowered on
// demand, so these classes call one another recursively.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOWERINGCOMPONENT_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_LOWERINGCOMPONENT_H

#include "llvm-target/Vectorize/Lowering/LoweringContext.h"

namespace llvm::Q7::vectorize {

class AluLowering;
class BlockLowering;
class GatherScatterLowering;
class InnerLoopLowering;
class MacLowering;
class PackLowering;
class StreamLowering;
class ValueWidener;
class VectorLoopLowering;

class LoweringComponent {
protected:
  explicit LoweringComponent(VectorLoopLowering &Parent);

  LoweringContext &Context;
  LoopModel &Model;
  ExprDAG &DAG;
  const VectorizationPlan &Plan;
  VectorIRBuilder &VB;
  unsigned MinBits; // LoweringContext::MinBits

  ValueWidener &Widener;
  AluLowering &Alu;
  MacLowering &Macs;
  PackLowering &Packs;
  StreamLowering &Streams;
  BlockLowering &BlockAccesses;
  GatherScatterLowering &Gathers;
  InnerLoopLowering &InnerLoops;
};

} // namespace llvm::Q7::vectorize

#endif
