// The computation of one loop iteration, as a DAG over unbounded integers. An expression has no
// bit width, only a value range. Truncation is an explicit Wrap node, present only where the value
// can overflow. A floating-point value is represented by its bit pattern.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_EXPRDAG_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_EXPRDAG_H

#include "llvm-target/Vectorize/Model/ValueRange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <cstdint>
#include <map>
#include <tuple>

namespace llvm {
class Value;
} // namespace llvm

namespace llvm::Q7::vectorize {

/// The maximum vectorization factor.
constexpr unsigned MaxVF = 128;

enum class Op : uint8_t {
  Constant,
  Uniform,          // Source, which is loop-invariant
  Load,             // LoopModel::Loads[Index]
  BlockLoad,        // LoopModel::BlockLoads[Index]
  Gather,           // LoopModel::Gathers[Index], with an offset and a mask, or a table index
  BaseMisalignment, // the base address of that gather modulo 4
  Induction,        // start + step * iteration
  Lane,             // the lane index
  Active,           // false in the lanes past the last iteration
  Phi,              // loop-carried value number Index
  Inner,            // the exit value of LoopModel::InnerStates[Index]
  Previous,         // first-order recurrence of operand 0, with operand 1 as its initial value
  Add,
  Sub,
  Mul,
  Shl,
  Shr, // rounds toward negative infinity
  And,
  Or,
  Xor,
  Min,
  Max,
  Abs,
  Wrap,        // the value in this node's range that has the operand's low Index bits
  AssumeRange, // the operand, which is poison outside this node's range
  Saturated,   // the operand, clamped to a lane of Index bits; created only during lowering
  TileOperand, // register Index of the operand in a register tile; created only during lowering
  Select,
  LeadingZeros, // within Index bits, as for the next three
  Popcount,
  RotateRight,
  ByteSwap,
  Less,
  LessEqual,
  Equal,
  NotEqual,
  Not,
  Float, // the floating-point operation, comparison or conversion Source
};

struct Expr {
  Op Kind;
  ValueRange Values;
  std::array<Expr *, 3> In;
  Value *Source;
  unsigned Index;
  bool IsMask = false, IsUniform = false;
  unsigned MinSourceBits = 0; // the narrowest lane width among its inputs; 0 if unconstrained
  unsigned Uses = 0, Depth = 0, SerialNumber = 0;
  uint64_t Phis = 0; // bit I is set if the value depends on the Phi node with Index I

  bool isConstant() const { return Kind == Op::Constant; }
  bool equalsConstant(Int Number) const { return isConstant() && Values.Low == Number; }
  bool isLoad() const { return Kind == Op::Load || Kind == Op::BlockLoad; }
  bool isSigned() const { return Values.Low < 0; }
  Int getConstantInt() const { return Values.Low; }
  /// Skips the AssumeRange and Wrap nodes that preserve the low Bits bits.
  Expr *stripNoopCasts(unsigned Bits = AllBits);

  /// Prints a constant's value, or `eN` where N is the serial number.
  void printAsOperand(raw_ostream &OS) const;
  /// Prints the definition, as in `e7 = add e3, 1 : [1, 256]`.
  void print(raw_ostream &OS) const;
};

/// Owns the expressions. The create functions hash-cons and simplify.
class ExprDAG {
public:
  Expr *createExpr(Op Kind, ValueRange Values, ArrayRef<Expr *> In, unsigned Index = 0,
                   Value *Source = nullptr, bool IsMask = false);
  Expr *getConstant(Int Number) { return createExpr(Op::Constant, {Number, Number}, {}); }
  Expr *getLaneIndex() { return createExpr(Op::Lane, {0, MaxVF - 1}, {}); }
  Expr *getBool(bool IsTrue) {
    return createExpr(Op::Constant, {IsTrue, IsTrue}, {}, 0, nullptr, true);
  }
  Expr *createMask(Op Kind, ArrayRef<Expr *> In, Value *Source = nullptr) {
    return createExpr(Kind, {0, 1}, In, 0, Source, true);
  }

  Expr *createAdd(Expr *A, Expr *B);
  Expr *createSub(Expr *A, Expr *B);
  Expr *createMul(Expr *A, Expr *B);
  Expr *createShl(Expr *A, Expr *Amount);
  Expr *createShr(Expr *A, Expr *Amount);
  Expr *createBitwise(Op Kind, Expr *A, Expr *B);
  Expr *createMinMax(Op Kind, Expr *A, Expr *B);
  Expr *createClamp(Expr *A, ValueRange Bounds);
  Expr *createAbs(Expr *A);
  Expr *createWrap(Expr *A, unsigned Bits, bool Signed);
  Expr *createAssumeRange(Expr *A, ValueRange Values);
  /// Rounds toward zero.
  Expr *createDiv(Expr *A, Int Divisor);
  /// The low Bits bits of High:Low >> Amount, where Amount is at most Bits.
  Expr *createFunnelShift(Expr *High, Expr *Low, Expr *Amount, unsigned Bits);

  Expr *createCompare(Op Kind, Expr *A, Expr *B);
  Expr *createNot(Expr *Mask);
  Expr *createAnd(Expr *A, Expr *B) { return createBitwise(Op::And, A, B); }
  Expr *createOr(Expr *A, Expr *B) { return createBitwise(Op::Or, A, B); }
  /// Only the low Bits bits of the result are demanded.
  Expr *createSelect(Expr *Mask, Expr *A, Expr *B, unsigned Bits = AllBits);

  /// Prints the non-constant expressions that Roots depend on, one per line, in creation order.
  void print(raw_ostream &OS, ArrayRef<const Expr *> Roots) const;

private:
  Expr *createNarrowedCompare(Op Kind, Expr *A, Expr *B);
  Expr *matchMinMaxOrAbs(Expr *Small, Expr *Large, bool Strict, Expr *A, Expr *B, unsigned Bits);

  std::map<std::tuple<Op, std::array<Expr *, 3>, Value *, unsigned, bool, Int, Int>, Expr> Nodes;
};

} // namespace llvm::Q7::vectorize

#endif
