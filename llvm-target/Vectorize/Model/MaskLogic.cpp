// Decides implications between masks with truth tables over their comparisons.

#include "llvm-target/Vectorize/Model/MaskLogic.h"
#include "llvm/ADT/DenseMap.h"
#include <bitset>

using namespace llvm;
using namespace llvm::Q7::vectorize;

bool Q7::vectorize::isImplied(ExprDAG &DAG, Expr *Premise, Expr *Conclusion) {
  constexpr unsigned MaxVariables = 10;
  using TruthTable = std::bitset<1 << MaxVariables>;
  SmallDenseMap<Expr *, TruthTable> Tables;
  unsigned VariableCount = 0;
  auto ComputeTable = [&](auto &Self, Expr *N) -> TruthTable {
    if (auto Found = Tables.find(N); Found != Tables.end())
      return Found->second;
    TruthTable Result;
    if (N->isConstant()) {
      Result = N->equalsConstant(1) ? ~Result : Result;
    } else if (N->Kind == Op::Not || N->Kind == Op::NotEqual || N->Kind == Op::LessEqual) {
      Result = ~Self(Self, DAG.createNot(N));
    } else if (N->Kind == Op::And || N->Kind == Op::Or) {
      TruthTable Left = Self(Self, N->In[0]), Right = Self(Self, N->In[1]);
      Result = N->Kind == Op::And ? Left & Right : Left | Right;
    } else if (++VariableCount <= MaxVariables) {
      for (unsigned Row = 0; Row < Result.size(); ++Row)
        Result[Row] = Row >> (VariableCount - 1) & 1;
    }
    return Tables[N] = Result;
  };
  TruthTable Counterexamples = ComputeTable(ComputeTable, Premise);
  Counterexamples &= ~ComputeTable(ComputeTable, Conclusion);
  return Counterexamples.none() && VariableCount <= MaxVariables;
}
