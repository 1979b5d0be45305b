// The result of legality analysis: a loop's memory accesses, stored values, reductions and run-time
// checks. The model is independent of the vectorization factor.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_LOOPMODEL_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_LOOPMODEL_H

#include "lib/isa/constants.h"
#include "llvm-target/Vectorize/Model/ExprDAG.h"
#include "llvm-target/Vectorize/Model/FailureReason.h"
#include "llvm/ADT/STLExtras.h"
#include <climits>
#include <optional>
#include <vector>

namespace llvm {
class Instruction;
class Loop;
class PHINode;
class SCEV;
class SCEVExpander;
class ScalarEvolution;
} // namespace llvm

namespace llvm::Q7::vectorize {

constexpr int VectorBytes = Q7_VECTOR_BYTES, VectorBits = 8 * VectorBytes;

/// The byte stride of an address in each inner loop, outermost first.
using InnerSteps = SmallVector<std::pair<const Loop *, const SCEV *>, 2>;

/// The element at Start + Step * iteration. Step is 0 only if the address varies in an inner loop.
struct StridedAccess {
  const SCEV *Start;
  int Step, Bytes;
  InnerSteps Inner = {};
  int Repeat = 1;                          // iterations that share each element, as in a[i / 2]
  Expr *Stored = nullptr, *Mask = nullptr; // only for a store
  PHINode *OutputPointer = nullptr;        // the output induction of a compress store
  int GroupIndex = -1, Offset = 0;         // its access group, and its element offset there
  bool IsSigned = false;
};

/// An interleave group: adjacent strided accesses that share their vector loads or stores.
struct AccessGroup {
  const SCEV *Start;
  int Step, Bytes;
  bool IsStore;
  InnerSteps Inner;
  int Repeat;
  SmallVector<unsigned, 4> Members = {}; // in LoopModel::Loads or LoopModel::Stores
  int Span = 1;                          // elements from the first member to the last
  bool IsMasked = false;                 // a store that skips some bytes
  bool IsCompressStore = false;
  Value *Pointer = nullptr;
  Value *Distance = nullptr; // from the previous group, if both load one array at the same step
  SmallVector<Value *, 2> InnerStrides = {};

  int getStride() const { return Step / Bytes; }
  /// The bytes shared by consecutive iterations; negative if there is a gap between them.
  int getOverlapBytes() const { return Span * Bytes - std::abs(Step); }
};

/// Elements that a block loop accesses at constant offsets from one address in each iteration,
/// which is called its row. The row is at Start + Step * iteration or, in an indirect array, at
/// RowOffset from the pointer that is stored there.
struct BlockArray {
  const SCEV *Start, *Step, *RowOffset;
  int Bytes;
  int ConstantStep = 0;      // 0 if the rows are not a constant distance apart
  bool IsSpeculated = false; // it has a load that some iterations may skip
  Value *Pointer = nullptr, *Stride = nullptr, *RowOffsetValue = nullptr;

  bool isIndirect() const { return RowOffset; }
};

/// The element at Offset bytes from each row of a BlockArray.
struct BlockAccess {
  unsigned Array;
  int Offset;
  Expr *Stored = nullptr, *Mask = nullptr; // only for a store
  bool IsUsed = false, IsSigned = false;   // only for a load

  bool operator==(const BlockAccess &Other) const {
    return Array == Other.Array && Offset == Other.Offset;
  }
};

/// No row of an indirect BlockArray may overlap the Length bytes at Begin.
struct RowCheck {
  unsigned Array;
  const SCEV *Begin, *Length;
  Value *BeginValue = nullptr, *LengthValue = nullptr;
};

/// Outside local data RAM, plain accesses replace a gather or scatter.
enum class GatherLowering : uint8_t {
  Native,
  MaskedLines,   // of consecutive elements under a condition
  MaskedElement, // of one loop-invariant element under a condition
  PerLane,
};

/// The base address of a gather or scatter: Start + Step * iteration.
struct GatherBase {
  const SCEV *Start, *Step;
  int Bytes;
  int TableBytes = 0; // nonzero for a table in registers, whose offsets are element indices
  GatherLowering Lowering = GatherLowering::Native;
  /// If nonzero, consecutive lanes fill aligned words that are this many bytes apart, and the
  /// offsets of the gather are unused.
  int PackedWordStep = 0;
  Value *Pointer = nullptr, *Stride = nullptr;

  /// 8-bit elements use 16-bit lanes.
  unsigned getLaneBits() const { return Bytes == 4 ? 32 : 16; }
  int getTableEntryCount() const { return TableBytes / Bytes; }
};

/// A store whose stride is large or not constant.
struct Scatter {
  unsigned Base; // in LoopModel::Gathers
  Expr *Offset, *Stored, *Mask;
};

/// `bins[index]++`. The counts accumulate in a 16-bit table on the stack, which is added to the
/// bins afterward.
struct Histogram {
  unsigned Base; // in LoopModel::Gathers, as a table
  Expr *Index, *Mask;
  Value *Counts = nullptr;
};

/// A load or store of the scalar loop, for dependence analysis.
struct Access {
  Instruction *Source;
  const SCEV *Start, *Step; // null if the address is unbounded
  int64_t Bytes;
  bool IsExact;                               // accesses all these bytes, not a subset
  const SCEV *InnerLoopExtent = nullptr;      // the additional bytes that inner loops access
  bool IsCompressStore = false;               // its addresses are upper bounds
  std::optional<unsigned> IndirectArray = {}; // in LoopModel::BlockArrays; Start is null then
};

struct Reduction {
  enum Form {
    Integer,       // reduces Input with Operation
    FloatingPoint, // Input is the phi's next value, and Operation is Add, Mul, Min or Max
    Scan,          // a prefix sum of Input
    ArgMinMax,     // the value of Input at the last iteration in which Condition holds
  } Kind;
  Op Operation;
  PHINode *Phi;
  Expr *State, *Input;
  bool IsSigned = false;
  Expr *Condition = nullptr;
  /// For argmin and argmax: the min/max reduction, and whether a tie updates the result.
  int MinMaxReductionIndex = -1;
  bool UpdatesOnTie = false;
};

/// A value whose last iteration is used after the loop, and that is no reduction or induction.
struct LiveOut {
  Value *Source;
  Expr *Lanes;
};

/// A recurrence of an inner loop, which each lane computes independently.
struct InnerState {
  const Loop *Owner;
  Expr *State, *Start, *Next;
  Expr *Addend = nullptr; // if it is a sum
  ValueRange Total = {};  // the range of a wide sum

  /// A sum of 64 bits, which stays in accumulators.
  bool isWide() const { return State->MinSourceBits > 32; }
};

/// A loop nested in the vectorized one. Its trip count is nonzero and the same in every lane.
struct InnerLoop {
  const Loop *Source;
  const SCEV *Count;
  uint64_t MaxCount;
  Value *Trips = nullptr;
};

/// The vector loop requires Larger >= Smaller, unsigned.
struct RuntimeCheck {
  StringRef Kind; // a string literal, for remarks
  const SCEV *Larger, *Smaller;
};

struct LoopModel {
  Loop &Source;
  ScalarEvolution &SE;
  /// Value-range speculation: whether run-time checks may establish that an `int` operand of narrow
  /// data is narrow too, that a table lies within one page, that a variable step is the size of a
  /// record or that scatters fill aligned words, and whether the loop has such a case.
  bool AllowRangeVersioning = false, HasRangeSpeculation = false;
  /// Whether the plan must be a single vector iteration without run-time checks.
  bool IsOneVector = false;
  /// Whether to model a block loop: one with a small constant trip count, which becomes a single
  /// vector iteration with block accesses in place of strided ones.
  bool IsBlock = false;
  /// Whether a gather or scatter may depend on a run-time check for local data RAM, and whether
  /// there is an access for which that check could pass.
  bool AllowLocalMemoryChecks = false, HasLocalMemoryChecks = false;
  /// Whether an access that suits a gather or scatter is not known to be in local data RAM.
  bool HasNonlocalAccesses = false;
  /// Whether a loop that is unrolled by hand may be rerolled, and the number of iterations of the
  /// model that one iteration of the source then becomes.
  bool AllowRerolling = false;
  unsigned RerollFactor = 1;
  ExprDAG DAG = {};
  std::vector<StridedAccess> Loads = {}, Stores = {};
  std::vector<AccessGroup> Groups = {};
  std::vector<BlockArray> BlockArrays = {};
  std::vector<BlockAccess> BlockLoads = {}, BlockStores = {};
  std::vector<RowCheck> RowChecks = {};
  std::vector<GatherBase> Gathers = {};
  std::vector<Scatter> Scatters = {};
  std::vector<Histogram> Histograms = {};
  std::vector<Access> Accesses = {}; // in program order
  std::vector<Reduction> Reductions = {};
  std::vector<LiveOut> LiveOuts = {};
  std::vector<InnerLoop> InnerLoops = {};
  std::vector<InnerState> InnerStates = {};

  const SCEV *Count = nullptr; // the trip count, as i32
  uint64_t MaxCount = 0;
  unsigned NarrowestBits = 32, ScalarOperations = 0;
  bool HasFloat16Values = false;
  SmallVector<RuntimeCheck> Checks = {};
  /// The guard conditions of inner loops, with the values that the vector loop requires.
  SmallVector<std::pair<Value *, bool>> Assumptions = {};

  std::optional<FailureReason> Failure = {};

  void addCheck(StringRef Kind, const SCEV *Larger, const SCEV *Smaller) {
    Checks.push_back({Kind, Larger, Smaller});
  }

  /// The offsets [low, high) from a row that the accesses of BlockArrays[Array] span.
  std::pair<int, int> getRowExtent(unsigned Array) const {
    int Low = INT_MAX, High = INT_MIN;
    for (const BlockAccess &Member : concat<const BlockAccess>(BlockLoads, BlockStores))
      if (Member.Array == Array)
        Low = std::min(Low, Member.Offset), High = std::max(High, Member.Offset);
    return {Low, High + BlockArrays[Array].Bytes};
  }

  /// Records why the loop is not vectorized, unless a failure is recorded already. Returns false.
  ///   reportFailure("VolatileAccess", "the access at ", describeLocation("Access", I), " is ...")
  template <typename... Parts> bool reportFailure(StringRef RemarkName, const Parts &...Message) {
    if (!Failure)
      Failure.emplace(RemarkName, Message...);
    return false;
  }

  void print(raw_ostream &OS) const;
};

} // namespace llvm::Q7::vectorize

#endif
