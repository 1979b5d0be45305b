// Gives the accesses of a loop alias scopes from the block-scope restrict pointers that they are
// based on. Runs while the variables are still allocas.
//
//   T *restrict in = a, *restrict out = b;       noalias.scope.decl(!in), noalias.scope.decl(!out)
//   for (i) out[i] = f(in[i]);              =>   for (i) store !alias.scope !out, !noalias !in ...
//
// This claims less than C allows, as programs often point several restrict variables at one buffer
// for different loops. A scope lasts for one execution of one loop, which has no sibling loops
// within it, and variables that visibly start from one pointer share a scope.

#include "llvm-target/Transforms/Canonicalize/RestrictScopes.h"
#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

constexpr StringLiteral RestrictMetadata = "q7.restrict";
/// The number of variables that a pointer is followed through.
constexpr int MaxDepth = 6;

/// Returns the read of a variable that Pointer is an offset from, or null. The variable's address
/// is not taken.
LoadInst *matchVariableRead(Value *Pointer) {
  auto *Read = dyn_cast<LoadInst>(getUnderlyingObject(Pointer, /*MaxLookup=*/0));
  auto *Variable = Read ? dyn_cast<AllocaInst>(Read->getPointerOperand()) : nullptr;
  return Variable && isAllocaPromotable(Variable) ? Read : nullptr;
}

/// Returns the stores to Variable, other than its increments.
SmallVector<StoreInst *> collectAssignments(Value *Variable) {
  SmallVector<StoreInst *> Assignments;
  for (User *U : Variable->users())
    if (auto *Store = dyn_cast<StoreInst>(U)) {
      auto *Read = dyn_cast<LoadInst>(getUnderlyingObject(Store->getValueOperand(), 0));
      if (!Read || Read->getPointerOperand() != Variable)
        Assignments.push_back(Store);
    }
  return Assignments;
}

/// Follows Variable back through single assignments, to an object or another variable.
Value *findOrigin(Value *Variable) {
  for (int Depth = 0; Depth < MaxDepth; ++Depth) {
    SmallVector<StoreInst *> Assignments = collectAssignments(Variable);
    if (Assignments.size() != 1)
      break;
    Value *Assigned = Assignments.front()->getValueOperand();
    LoadInst *Read = matchVariableRead(Assigned);
    if (!Read)
      return getUnderlyingObject(Assigned, /*MaxLookup=*/0);
    Variable = Read->getPointerOperand();
  }
  return Variable;
}

void appendScopes(Instruction &Access, unsigned Kind, ArrayRef<Metadata *> Scopes) {
  Access.setMetadata(Kind, MDNode::concatenate(Access.getMetadata(Kind),
                                               MDNode::get(Access.getContext(), Scopes)));
}

class ScopeBuilder {
public:
  explicit ScopeBuilder(const DominatorTree &DT) : DT(DT) {}

  void visitLoop(const Loop &L) {
    auto HasSiblingLoops = [](const Loop *Each) { return Each->getSubLoops().size() > 1; };
    if (L.getLoopPreheader() && none_of(L.getLoopsInPreorder(), HasSiblingLoops))
      addScopes(L);
    for (const Loop *Inner : L)
      visitLoop(*Inner);
  }

private:
  /// Returns the restrict variable that Pointer is based on and that L only increments, or null.
  /// L then reads the variable, so it lies within the variable's block.
  Value *findRestrictBase(Value *Pointer, const Loop &L, int Depth = 0) const {
    LoadInst *Read = matchVariableRead(Pointer);
    if (!Read || !L.contains(Read) || Depth == MaxDepth)
      return nullptr;
    auto *Variable = cast<AllocaInst>(Read->getPointerOperand());
    auto Assignments = filter_to_vector(collectAssignments(Variable),
                                        [&](StoreInst *Store) { return L.contains(Store); });
    if (Assignments.empty())
      return Variable->hasMetadata(RestrictMetadata) ? Variable : nullptr;
    return Assignments.size() == 1 && DT.dominates(Assignments.front(), Read)
               ? findRestrictBase(Assignments.front()->getValueOperand(), L, Depth + 1)
               : nullptr;
  }

  void addScopes(const Loop &L) {
    MapVector<Value *, SmallVector<Instruction *>> AccessesByOrigin;
    bool HasStore = false, HasNewAccess = false;
    for (BasicBlock *Block : L.blocks())
      for (Instruction &I : *Block)
        if (std::optional<IRAccess> Access = matchAccess(I))
          if (Value *Variable = findRestrictBase(*Access->Pointer, L)) {
            AccessesByOrigin[findOrigin(Variable)].push_back(&I);
            HasStore |= Access->IsStore;
            HasNewAccess |= !Annotated.contains(&I);
          }
    if (AccessesByOrigin.size() < 2 || !HasStore || !HasNewAccess)
      return;

    LLVMContext &Context = L.getHeader()->getContext();
    MDBuilder Builder(Context);
    MDNode *Domain = Builder.createAnonymousAliasScopeDomain("restrict");
    SmallVector<Metadata *> Scopes;
    while (Scopes.size() < AccessesByOrigin.size())
      Scopes.push_back(Builder.createAnonymousAliasScope(Domain));
    for (auto [Scope, Accesses] : zip(Scopes, make_second_range(AccessesByOrigin))) {
      SmallVector<Metadata *> Others = Scopes;
      erase(Others, Scope);
      IRBuilder<>(L.getLoopPreheader()->getTerminator())
          .CreateNoAliasScopeDeclaration(MDNode::get(Context, {Scope}));
      for (Instruction *Access : Accesses) {
        appendScopes(*Access, LLVMContext::MD_alias_scope, Scope);
        appendScopes(*Access, LLVMContext::MD_noalias, Others);
        Annotated.insert(Access);
      }
    }
  }

  const DominatorTree &DT;
  SmallPtrSet<Instruction *, 16> Annotated;
};

} // namespace

void Q7::markRestrictVariable(Instruction &Variable) {
  Variable.setMetadata(RestrictMetadata, MDNode::get(Variable.getContext(), {}));
}

PreservedAnalyses RestrictScopesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  auto IsMarked = [](const Instruction &I) { return I.hasMetadata(RestrictMetadata); };
  if (count_if(F.getEntryBlock(), IsMarked) < 2)
    return PreservedAnalyses::all();
  ScopeBuilder Builder(Analyses.getResult<DominatorTreeAnalysis>(F));
  for (const Loop *L : Analyses.getResult<LoopAnalysis>(F))
    Builder.visitLoop(*L);
  return PreservedAnalyses::none();
}
