// Emits vector instructions as IR, with common subexpression elimination and hoisting of loop
// invariants.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORIRBUILDER_H
#define Q7_LLVM_TARGET_VECTORIZE_LOWERING_VECTORIRBUILDER_H

#include "llvm-target/Vectorize/Lowering/Opcodes.h"
#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"
#include <map>

namespace llvm::Q7::vectorize {

using Registers = SmallVector<Value *, 4>;

/// For each result byte, 64 * source register + byte index; negative if undefined.
using BytePattern = std::array<int, VectorBytes>;

class VectorIRBuilder {
public:
  /// Adds the blocks that it creates to Blocks, starting with those for CheckBuilder and
  /// PreheaderBuilder.
  VectorIRBuilder(LoopModel &Model, SmallVectorImpl<BasicBlock *> &Blocks);
  void enterBlock(BasicBlock *Block);
  /// Runs Emit at the end of Block, then resumes the current block. Returns where Emit ended.
  BasicBlock *appendToBlock(BasicBlock *Block, function_ref<void()> Emit);
  BasicBlock *createBlock(const Twine &Name);
  /// Ends the current block with the back edge of a loop that has Trips iterations.
  void closeLoop(BasicBlock *Before, BasicBlock *Header, BasicBlock *After, Value *Trips);

  /// Emits an instruction, or reuses an identical one that does not access memory.
  Value *createOp(q7_opcode Opcode, ArrayRef<Value *> Arguments);
  /// The same for an instruction with several results, through the given builder.
  Registers createMultiResultOp(IRBuilderBase &Builder, q7_opcode Opcode,
                                ArrayRef<Value *> Arguments);

  Value *getInt32(int64_t Number) { return BodyBuilder.getInt32(uint32_t(Number)); }
  FixedVectorType *getVectorType(unsigned Bits) {
    return FixedVectorType::get(BodyBuilder.getIntNTy(Bits), VectorBits / Bits);
  }
  Value *getConstantVector(unsigned Bits, function_ref<Int(int Lane)> Lane);
  Value *getSplat(Int Number, unsigned Bits) {
    return getConstantVector(Bits, [&](int) { return Number; });
  }
  Value *getSplat(Expr *N, unsigned Bits);

  Value *createZeroAccumulator();
  /// The low Bits bits of a uniform node; one bit for a mask.
  Value *getScalar(Expr *N, unsigned Bits = 32);
  /// The pr register that holds these fields, the first in its lowest bits.
  Value *packScalarFactors(ArrayRef<Expr *> Fields, unsigned Bits);

  /// Returns one register per pattern.
  Registers permuteBytes(ArrayRef<Value *> Sources, ArrayRef<BytePattern> Patterns);

private:
  LoopModel &Model;
  SmallVectorImpl<BasicBlock *> &Blocks;

public:
  /// For uniform scalars, for invariant vectors, and for the rest.
  IRBuilder<> CheckBuilder, PreheaderBuilder, BodyBuilder;

private:
  Value *hoistInvariant(Value *V);
  Value *evaluateUniform(Expr *N, unsigned Bits);
  IRBuilderBase &selectBuilder(ArrayRef<Value *> Arguments);
  Registers selectFromPairs(ArrayRef<Value *> Sources, ArrayRef<BytePattern> Patterns);

  SmallPtrSet<BasicBlock *, 4> Entered;
  using InstructionCache = std::map<std::pair<unsigned, SmallVector<Value *, 6>>, Value *>;
  InstructionCache InSetup, InBlock;
  DenseMap<std::pair<Expr *, unsigned>, Value *> Scalars;
  DenseMap<Value *, Value *> Clones;
};

} // namespace llvm::Q7::vectorize

#endif
