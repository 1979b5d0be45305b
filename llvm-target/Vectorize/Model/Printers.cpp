// Prints expressions and loop models, for -q7-print-loop-model and for debugging.

#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7::vectorize;

static StringRef getOpName(Op Kind) {
  switch (Kind) {
  case Op::Constant:
    return "constant";
  case Op::Uniform:
    return "uniform";
  case Op::Load:
    return "load";
  case Op::BlockLoad:
    return "block_load";
  case Op::Gather:
    return "gather";
  case Op::BaseMisalignment:
    return "base_misalignment";
  case Op::Induction:
    return "induction";
  case Op::Lane:
    return "lane";
  case Op::Active:
    return "active";
  case Op::Phi:
    return "phi";
  case Op::Inner:
    return "inner_exit_value";
  case Op::Previous:
    return "first_order_recurrence";
  case Op::Add:
    return "add";
  case Op::Sub:
    return "sub";
  case Op::Mul:
    return "mul";
  case Op::Shl:
    return "shl";
  case Op::Shr:
    return "shr";
  case Op::And:
    return "and";
  case Op::Or:
    return "or";
  case Op::Xor:
    return "xor";
  case Op::Min:
    return "min";
  case Op::Max:
    return "max";
  case Op::Abs:
    return "abs";
  case Op::Wrap:
    return "wrap";
  case Op::AssumeRange:
    return "assume_range";
  case Op::Saturated:
    return "saturated";
  case Op::TileOperand:
    return "tile_operand";
  case Op::Select:
    return "select";
  case Op::LeadingZeros:
    return "leading_zeros";
  case Op::Popcount:
    return "popcount";
  case Op::RotateRight:
    return "rotate_right";
  case Op::ByteSwap:
    return "byte_swap";
  case Op::Less:
    return "less";
  case Op::LessEqual:
    return "less_equal";
  case Op::Equal:
    return "equal";
  case Op::NotEqual:
    return "not_equal";
  case Op::Not:
    return "not";
  case Op::Float:
    return "float";
  }
  llvm_unreachable("unknown Op");
}

void Expr::printAsOperand(raw_ostream &OS) const {
  if (!isConstant())
    OS << 'e' << SerialNumber;
  else if (IsMask)
    OS << (getConstantInt() ? "true" : "false");
  else
    printInt(OS, getConstantInt());
}

void Expr::print(raw_ostream &OS) const {
  printAsOperand(OS);
  OS << " = " << getOpName(Kind);
  if (Index || isLoad() ||
      is_contained({Op::Gather, Op::BaseMisalignment, Op::Phi, Op::Inner}, Kind))
    OS << '.' << Index;
  if (Kind == Op::Uniform)
    Source->printAsOperand(OS << ' ', false);
  else if (auto *Call = dyn_cast_if_present<IntrinsicInst>(Source))
    OS << '.' << Call->getCalledFunction()->getName();
  else if (auto *Compare = dyn_cast_if_present<CmpInst>(Source))
    OS << ".fcmp." << Compare->getPredicate();
  else if (auto *I = dyn_cast_if_present<Instruction>(Source))
    OS << '.' << I->getOpcodeName();
  ListSeparator Separator(",");
  for (const Expr *Operand : In)
    if (Operand)
      Operand->printAsOperand(OS << Separator << ' ');
  OS << " : ";
  if (IsMask)
    OS << "mask";
  else
    Values.print(OS);
}

void ExprDAG::print(raw_ostream &OS, ArrayRef<const Expr *> Roots) const {
  SetVector<const Expr *> Reachable(Roots.begin(), Roots.end());
  for (size_t Index = 0; Index < Reachable.size(); ++Index)
    for (const Expr *Operand : Reachable[Index]->In)
      if (Operand)
        Reachable.insert(Operand);
  auto Sorted = Reachable.takeVector();
  sort(Sorted, [](const Expr *A, const Expr *B) { return A->SerialNumber < B->SerialNumber; });
  for (const Expr *N : Sorted)
    if (!N->isConstant()) {
      N->print(OS.indent(4));
      OS << '\n';
    }
}

namespace {

/// Prints one line for each part of a model, and then the expressions that those lines name.
class LoopModelPrinter {
public:
  LoopModelPrinter(const LoopModel &Model, raw_ostream &OS) : Model(Model), OS(OS) {}

  void printModel() {
    printStridedAccesses("load", Model.Loads);
    printStridedAccesses("store", Model.Stores);
    printAccessGroups();
    printBlockAccesses();
    printIndexedAccesses();
    printInnerLoops();
    printReductions();
    printChecks();
    OS << "  expressions:\n";
    Model.DAG.print(OS, Roots);
  }

private:
  void printExprField(StringRef Name, const Expr *N) {
    if (!N || (N->IsMask && N->equalsConstant(1)))
      return;
    N->printAsOperand(OS << ", " << Name << ' ');
    Roots.push_back(N);
  }

  void printValueField(StringRef Name, const Value *V) {
    if (V)
      V->printAsOperand(OS << ", " << Name << ' ', false);
  }

  void printStridedAccesses(StringRef Kind, ArrayRef<StridedAccess> Accesses) {
    for (auto [Index, A] : enumerate(Accesses)) {
      OS << "  " << Kind << '.' << Index << ": start " << *A.Start << ", step " << A.Step
         << ", size " << A.Bytes;
      for (auto [Inner, Step] : A.Inner)
        OS << ", inner step " << *Step;
      if (A.Repeat != 1)
        OS << ", repeat " << A.Repeat;
      printExprField("value", A.Stored);
      printExprField("mask", A.Mask);
      printValueField("output induction", A.OutputPointer);
      OS << '\n';
    }
  }

  void printAccessGroups() {
    for (auto [Index, Group] : enumerate(Model.Groups)) {
      OS << "  group." << Index << ": stride " << Group.getStride() << ", span " << Group.Span
         << (Group.IsMasked ? ", masked" : "") << ", members";
      for (unsigned Member : Group.Members)
        OS << (Group.IsStore ? " store." : " load.") << Member;
      OS << '\n';
    }
  }

  void printBlockAccesses() {
    for (auto [Index, Array] : enumerate(Model.BlockArrays)) {
      OS << "  array." << Index << ": start " << *Array.Start << ", step " << *Array.Step
         << ", size " << Array.Bytes;
      if (Array.isIndirect())
        OS << ", indirect with offset " << *Array.RowOffset;
      OS << '\n';
    }
    for (auto [Kind, Accesses] : {std::pair{"block_load", ArrayRef(Model.BlockLoads)},
                                  {"block_store", ArrayRef(Model.BlockStores)}})
      for (auto [Index, A] : enumerate(Accesses)) {
        OS << "  " << Kind << '.' << Index << ": array." << A.Array << ", offset " << A.Offset;
        printExprField("value", A.Stored);
        printExprField("mask", A.Mask);
        OS << '\n';
      }
    for (const RowCheck &Check : Model.RowChecks)
      OS << "  overlap check: rows of array." << Check.Array << " against " << *Check.Length
         << " bytes at " << *Check.Begin << '\n';
  }

  void printIndexedAccesses() {
    static constexpr const char *LoweringNames[] = {"native", "masked lines", "masked element",
                                                    "per lane"};
    for (auto [Index, Base] : enumerate(Model.Gathers)) {
      OS << "  base." << Index << ": start " << *Base.Start << ", step " << *Base.Step << ", size "
         << Base.Bytes << ", ";
      if (Base.TableBytes)
        OS << "table of " << Base.getTableEntryCount() << " entries\n";
      else
        OS << LoweringNames[unsigned(Base.Lowering)] << '\n';
    }
    for (const Scatter &Store : Model.Scatters) {
      OS << "  scatter: base." << Store.Base;
      printExprField("offset", Store.Offset);
      printExprField("value", Store.Stored);
      printExprField("mask", Store.Mask);
      OS << '\n';
    }
    for (const Histogram &H : Model.Histograms) {
      OS << "  histogram: base." << H.Base;
      printExprField("index", H.Index);
      printExprField("mask", H.Mask);
      OS << '\n';
    }
  }

  void printInnerLoops() {
    for (const InnerLoop &Inner : Model.InnerLoops) {
      OS << "  inner loop: trip count " << *Inner.Count;
      printValueField("header", Inner.Source->getHeader());
      OS << '\n';
    }
    for (auto [Index, Recurrence] : enumerate(Model.InnerStates)) {
      Recurrence.Owner->getHeader()->printAsOperand(
          OS << "  inner recurrence." << Index << ": header ", false);
      printExprField("state", Recurrence.State);
      printExprField("start", Recurrence.Start);
      if (Recurrence.Addend)
        printExprField("addend", Recurrence.Addend);
      else
        printExprField("next", Recurrence.Next);
      OS << '\n';
    }
  }

  void printReductions() {
    static constexpr const char *FormNames[] = {"integer", "floating-point", "prefix", "arg"};
    for (auto [Index, R] : enumerate(Model.Reductions)) {
      OS << "  reduction." << Index << ": " << FormNames[R.Kind] << ' ' << getOpName(R.Operation);
      printValueField("phi", R.Phi);
      printExprField("input", R.Input);
      printExprField("condition", R.Condition);
      if (R.MinMaxReductionIndex >= 0)
        OS << ", of reduction." << R.MinMaxReductionIndex;
      OS << '\n';
    }
    for (const LiveOut &Last : Model.LiveOuts) {
      Last.Source->printAsOperand(OS << "  live-out: ", false);
      printExprField("value", Last.Lanes);
      OS << '\n';
    }
  }

  void printChecks() {
    for (auto [Kind, Larger, Smaller] : Model.Checks)
      OS << "  " << Kind << " check: " << *Larger << " >=u " << *Smaller << '\n';
    for (auto [Condition, IsTrue] : Model.Assumptions) {
      Condition->printAsOperand(OS << "  check: ", false);
      OS << (IsTrue ? " is true\n" : " is false\n");
    }
  }

  const LoopModel &Model;
  raw_ostream &OS;
  SmallVector<const Expr *> Roots;
};

} // namespace

void LoopModel::print(raw_ostream &OS) const {
  Source.getHeader()->printAsOperand(OS << "Loop model of ", false);
  OS << " in '" << Source.getHeader()->getParent()->getName() << "':\n";
  if (Failure) {
    Failure->print(OS << "  failure: ");
    OS << '\n';
    return;
  }
  OS << "  trip count: " << *Count << ", at most " << MaxCount << '\n';
  LoopModelPrinter(*this, OS).printModel();
}
