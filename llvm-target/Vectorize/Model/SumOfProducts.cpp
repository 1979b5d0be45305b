// Flattens an expression into a sum of products.

#include "llvm-target/Vectorize/Model/SumOfProducts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static cl::opt<bool> PrintSums("q7-print-sum-of-products", cl::Hidden,
                               cl::desc("Print each sum of products that a candidate plan forms"));

namespace {

struct SumFlattener {
  ExprDAG &DAG;
  SumOfProducts &Sum;
  bool MayDistribute;
  int Budget = 600; // shared subexpressions could otherwise be visited exponentially often
  MapVector<std::pair<Expr *, Expr *>, Int> Scales = {};

  /// Adds Scale * Factor * N in the lanes where Predicate is true.
  void addExpr(Expr *N, Int Scale, Expr *Factor, Expr *Predicate, bool IsRoot = false) {
    if (N->IsUniform)
      return addUniform(N, Scale, Factor, Predicate);
    bool IsScaled = getMagnitude(Scale) != 1 || !Factor->equalsConstant(1);
    bool IsShared = false;
    Expr *Stripped = N->stripNoopCasts(Sum.DemandedBitCount);
    for (Expr *Outer = N; Outer != Stripped; Outer = Outer->In[0])
      IsShared |= Outer->Uses > 1;
    IsShared |= Stripped->Uses > 1;
    bool IsLeaf = !IsRoot && Sum.fitsLane(N) && (IsScaled || IsShared);
    --Budget;
    if (IsLeaf || Budget < 0 ||
        !trySplitExpr(Stripped, Scale, Factor, Predicate, IsScaled, Sum.fitsLane(N)))
      Scales[{DAG.createSelect(Predicate, N, DAG.getConstant(0)), Factor}] += Scale;
    else
      Sum.DropsWrap |= Stripped != N->stripNoopCasts();
  }

  bool trySplitExpr(Expr *N, Int Scale, Expr *Factor, Expr *Predicate, bool IsScaled, bool Fits) {
    auto [A, B, C] = N->In;
    switch (N->Kind) {
    case Op::Add:
    case Op::Sub:
      if (IsScaled && (!Factor->equalsConstant(1) || !isPowerOfTwo(getMagnitude(Scale)))) {
        Sum.Distributes = true;
        if (!MayDistribute)
          return false;
      }
      addExpr(A, Scale, Factor, Predicate);
      addExpr(B, N->Kind == Op::Add ? Scale : -Scale, Factor, Predicate);
      return true;
    case Op::Mul:
      if (B->isConstant() && getBitLength(Scale) + getBitLength(B->getConstantInt()) < 34)
        addExpr(A, Scale * B->getConstantInt(), Factor, Predicate);
      else if (Factor->equalsConstant(1) &&
               (Sum.fitsFactorLane(B) || B->IsUniform || !Sum.fitsLane(A)))
        addExpr(A, Scale, B, Predicate);
      else if (Factor->equalsConstant(1))
        addExpr(B, Scale, A, Predicate);
      else
        return false;
      return true;
    case Op::Select: {
      Expr *Arm = C->equalsConstant(0) ? B : C;
      if ((!B->equalsConstant(0) && !C->equalsConstant(0)) || Arm->IsUniform ||
          (Fits && Arm->stripNoopCasts()->Kind != Op::Mul))
        return false;
      addExpr(Arm, Scale, Factor,
              DAG.createAnd(Predicate, C->equalsConstant(0) ? A : DAG.createNot(A)));
      return true;
    }
    default:
      return false;
    }
  }

  void addUniform(Expr *N, Int Scale, Expr *Factor, Expr *Predicate) {
    Expr *Amount = DAG.createMul(N, DAG.getConstant(Scale));
    if (Factor->IsUniform)
      Amount = DAG.createMul(Amount, Factor), Factor = DAG.getConstant(1);
    Factor = DAG.createSelect(Predicate, Factor, DAG.getConstant(0));
    if (!Factor->IsUniform) {
      Scales[{Factor, Amount->isConstant() ? DAG.getConstant(1) : Amount}] +=
          Amount->isConstant() ? Amount->getConstantInt() : 1;
      return;
    }
    Amount = DAG.createMul(Amount, Factor);
    Sum.Values = Sum.Values + Amount->Values;
    if (Amount->isConstant())
      Sum.Constant += Amount->getConstantInt();
    else
      Sum.Uniforms.push_back(Amount);
  }

  void addTerm(Expr *A, Expr *B, Int Scale) {
    Sum.Values = Sum.Values + A->Values * B->Values * ValueRange{Scale, Scale};
    Term T{A, B, Scale < 0};
    Expr *Size = DAG.getConstant(getMagnitude(Scale));
    if (!B->IsUniform && Size->equalsConstant(2) && !Sum.fitsLane(DAG.createMul(A, Size)) &&
        Sum.fitsLane(A) && Sum.fitsLane(B))
      Sum.Terms.push_back(T);
    else if (!B->IsUniform)
      T.A = DAG.createMul(A, Size);
    else if (Expr *Signed = DAG.createMul(B, DAG.getConstant(Scale)); Sum.fitsFactorLane(Signed))
      T = {A, Signed, false};
    else
      T.B = DAG.createMul(B, Size);
    // The forms that take a wide scalar cannot subtract.
    bool Fits = Sum.fitsLane(T.A) && (T.IsNegated ? Sum.fitsLane(T.B) : Sum.fitsFactorLane(T.B));
    (Fits ? Sum.Terms : Sum.WideTerms).push_back(T);
  }
};

} // namespace

SumOfProducts Q7::vectorize::flattenSum(ExprDAG &DAG, Expr *N, unsigned Lane,
                                        unsigned DemandedBitCount, bool MayDistribute) {
  assert(is_contained({8U, 16U, 32U}, Lane) && "the multipliers have lanes of 8, 16 or 32 bits");
  SumOfProducts Sum{Lane, DemandedBitCount};
  SumFlattener Flattener{DAG, Sum, MayDistribute};
  Flattener.addExpr(N, 1, DAG.getConstant(1), DAG.getBool(true), true);
  for (auto [Factors, Scale] : Flattener.Scales)
    if (Scale)
      Flattener.addTerm(Factors.first, Factors.second, Scale);
  if (!Sum.DropsWrap)
    Sum.Values = Sum.Values & N->Values;
  if (PrintSums) {
    N->printAsOperand(errs());
    errs() << " = ";
    Sum.print(errs());
    errs() << '\n';
  }
  return Sum;
}

void SumOfProducts::keepOnlyProducts() {
  copy_if(Terms, std::back_inserter(WideTerms), [](const Term &T) { return !T.isProduct(); });
  erase_if(Terms, [](const Term &T) { return !T.isProduct(); });
}

Expr *SumOfProducts::createBias(ExprDAG &DAG) const {
  Expr *Total = DAG.getConstant(Constant);
  for (Expr *Addend : Uniforms)
    Total = DAG.createAdd(Total, Addend);
  return Total;
}

Expr *SumOfProducts::createRemainder(ExprDAG &DAG) const {
  Expr *Total = DAG.getConstant(0);
  for (auto [A, B, IsNegated] : WideTerms) {
    if (B->isConstant() && B->isSigned())
      B = DAG.getConstant(-B->getConstantInt()), IsNegated = !IsNegated;
    Total = IsNegated ? DAG.createSub(Total, DAG.createMul(A, B))
                      : DAG.createAdd(Total, DAG.createMul(A, B));
  }
  return Total;
}

void SumOfProducts::print(raw_ostream &OS) const {
  bool IsFirst = true;
  for (const Term &T : concat<const Term>(Terms, WideTerms)) {
    OS << (IsFirst ? (T.IsNegated ? "-" : "") : (T.IsNegated ? " - " : " + "));
    IsFirst = false;
    T.A->printAsOperand(OS);
    OS << " * ";
    T.B->printAsOperand(OS);
  }
  for (const Expr *Addend : Uniforms) {
    OS << (std::exchange(IsFirst, false) ? "" : " + ");
    Addend->printAsOperand(OS);
  }
  if (Constant || IsFirst) {
    OS << (IsFirst ? "" : " + ");
    printInt(OS, Constant);
  }
  OS << " : ";
  Values.print(OS);
  OS << ", " << Lane << "-bit lanes";
  if (!WideTerms.empty())
    OS << ", wide terms: " << WideTerms.size();
}
