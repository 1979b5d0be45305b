// Analyzes the control flow and the addresses of a nest. See AffineNest.h.

#include "llvm-target/Vectorize/Tiling/AffineNest.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/InterleavedRange.h"
#include <map>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// Maps each product of variables, sorted, to its coefficient. A variable is a SCEV or a loop.
using Polynomial = std::map<SmallVector<const void *, 4>, uint32_t>;

static void addPolynomial(Polynomial &Sum, const Polynomial &Addend) {
  for (const auto &[Variables, Coefficient] : Addend)
    if (!(Sum[Variables] += Coefficient))
      Sum.erase(Variables);
}

static Polynomial multiplyPolynomials(const Polynomial &A, const Polynomial &B) {
  Polynomial Product;
  for (const auto &Left : A)
    for (const auto &Right : B) {
      auto Variables = Left.first;
      Variables.append(Right.first);
      sort(Variables);
      addPolynomial(Product, {{Variables, Left.second * Right.second}});
    }
  return Product;
}

static Polynomial expandPolynomial(const SCEV *S) {
  // The number of terms can be exponential in the size of S.
  constexpr unsigned MaxExpressionSize = 64;
  Polynomial Result;
  auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S);
  bool IsSmall = S->getExpressionSize() <= MaxExpressionSize;
  if (std::optional<int64_t> Constant = getConstantValue(S)) {
    addPolynomial(Result, {{{}, uint32_t(*Constant)}});
  } else if (IsSmall && isa<SCEVAddExpr>(S)) {
    for (const SCEV *Operand : S->operands())
      addPolynomial(Result, expandPolynomial(Operand));
  } else if (IsSmall && isa<SCEVMulExpr>(S)) {
    Result[{}] = 1;
    for (const SCEV *Operand : S->operands())
      Result = multiplyPolynomials(Result, expandPolynomial(Operand));
  } else if (IsSmall && Recurrence && Recurrence->isAffine()) {
    Result[{Recurrence->getLoop()}] = 1;
    Result = multiplyPolynomials(Result, expandPolynomial(Recurrence->getOperand(1)));
    addPolynomial(Result, expandPolynomial(Recurrence->getStart()));
  } else {
    Result[{S}] = 1;
  }
  return Result;
}

bool Q7::vectorize::arePolynomialsEqual(const SCEV *A, const SCEV *B) {
  return expandPolynomial(A) == expandPolynomial(B);
}

/// Rewrites a SCEV for the case that all guards hold and no invariant load is overwritten. Then a
/// pointer that guarded inner loops advance is a recurrence.
class AffineNest::Resolver : public SCEVRewriteVisitor<Resolver> {
public:
  /// Phi is the header phi whose step is being computed, and Parent the resolver that met it.
  explicit Resolver(AffineNest &Nest, const PHINode *Phi = nullptr, Resolver *Parent = nullptr)
      : SCEVRewriteVisitor(Nest.SE), Nest(Nest), OpenPhi(Phi), Parent(Parent) {}

  const SCEV *resolve(Value *V, const Loop *Scope) {
    const SCEV *Result = visit(SE.getSCEV(V));
    // An exit value has a trip count in it, which needs rewriting too.
    return visit(SE.getSCEVAtScope(Result, Scope));
  }

  /// Drops the wrap flags, which hold only under the guards.
  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *S) {
    auto Operands = map_to_vector(S->operands(), [&](const SCEV *Part) { return visit(Part); });
    auto IsInvariant = [&](const SCEV *Part) {
      return SE.isAvailableAtLoopEntry(Part, S->getLoop());
    };
    return all_of(Operands, IsInvariant)
               ? SE.getAddRecExpr(Operands, S->getLoop(), SCEV::FlagAnyWrap)
               : S;
  }

  const SCEV *visitUnknown(const SCEVUnknown *S) {
    auto *I = dyn_cast<Instruction>(S->getValue());
    if (!I || !Nest.Root.contains(I) || !tryVisit(I))
      return S;
    const Loop *L = Nest.getLoop(*I);
    if (Value *Merged = Nest.getMergedValue(I))
      return resolve(Merged, L);
    if (auto *Load = dyn_cast<LoadInst>(I))
      return SE.getSCEV(Nest.hoistLoad(*Load, resolve(Load->getPointerOperand(), L)));
    auto *Phi = dyn_cast<PHINode>(I);
    if (!Phi || Phi->getParent() != L->getHeader())
      return S;
    const SCEV *Next =
        Resolver(Nest, Phi, this).resolve(Phi->getIncomingValueForBlock(L->getLoopLatch()), L);
    const SCEV *Start =
        resolve(Phi->getIncomingValueForBlock(L->getLoopPreheader()), L->getParentLoop());
    // The induction of a loop of two iterations may have been folded to a phi of its two values.
    bool IsFolded = SE.getSmallConstantTripCount(L) == 2 && SE.isLoopInvariant(Next, L);
    const SCEV *Step = SE.getMinusSCEV(Next, IsFolded ? Start : S);
    if (isa<SCEVCouldNotCompute>(Step) || !SE.isAvailableAtLoopEntry(Step, &Nest.Root))
      return S;
    return SE.isAvailableAtLoopEntry(Start, L) ? SE.getAddRecExpr(Start, Step, L, SCEV::FlagAnyWrap)
                                               : S;
  }

private:
  /// Returns false if I is an open phi, or after MaxVisitCount calls.
  bool tryVisit(const Instruction *I) {
    constexpr unsigned MaxVisitCount = 200;
    return I != OpenPhi && (Parent ? Parent->tryVisit(I) : ++VisitCount <= MaxVisitCount);
  }

  AffineNest &Nest;
  const PHINode *OpenPhi;
  Resolver *Parent;
  unsigned VisitCount = 0;
};

Value *Q7::vectorize::emitConjunction(IRBuilderBase &B, ArrayRef<std::pair<Value *, bool>> Terms) {
  Value *Result = B.getTrue();
  for (auto [Term, Expected] : Terms)
    Result = B.CreateAnd(B.CreateFreeze(Expected ? Term : B.CreateNot(Term)), Result);
  return Result;
}

AffineNest::AffineNest(Loop &Root, LoopStandardAnalysisResults &Analyses)
    : Root(Root), Analyses(Analyses), SE(Analyses.SE), Builder(Root, SE), Scopes(Root) {}

AffineNest::~AffineNest() {
  for (Value *Unused : reverse(SpeculativeCode))
    if (auto *I = cast_or_null<Instruction>(Unused)) {
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
      I->eraseFromParent();
    }
}

/// Returns a copy of Load in the preheader, or else Load. Unless the guards hold, the copy reads
/// from the stack.
Value *AffineNest::hoistLoad(LoadInst &Load, const SCEV *Address) {
  if (Value *Copy = HoistedLoads.lookup(&Load))
    return Copy;
  // A pointer or index that the source reads after an overlapping store may be invalid before it.
  bool MayFollowStore = mayAliasStore(Load) && !PrecedesStores.contains(&Load);
  if (!Load.isSimple() || getAccessSize(Load) > 4 || MayFollowStore ||
      !is_contained(Path, Load.getParent()) || ConditionalBlocks.contains(Load.getParent()) ||
      !SE.isLoopInvariant(Address, &Root) || !Builder.canExpand(Address))
    return &Load;
  Value *Pointer = Builder.expandSCEV(Address);
  IRBuilder<> Entry(&Root.getHeader()->getParent()->front().front());
  Value *Placeholder = Entry.CreateAlloca(Entry.getInt32Ty());
  Pointer = Builder.CreateSelect(emitConjunction(Builder, Guards), Pointer, Placeholder);
  Value *Copy =
      Builder.CreateAlignedLoad(Load.getType(), Pointer, std::min(Load.getAlign(), Align(4)));
  SpeculativeCode.append({Placeholder, Copy});
  return HoistedLoads[&Load] = Copy;
}

/// Returns the successor in which Branch does not skip the rest of the iteration, or null if it is
/// no such branch. A skipped iteration must advance no recurrence that the latch merges.
BasicBlock *AffineNest::followCondition(BranchInst &Branch) {
  const Loop *L = getLoop(Branch);
  BasicBlock *Latch = L->getLoopLatch();
  bool RunsIfTrue = Branch.getSuccessor(1) == Latch;
  auto IsUnchanged = [&](PHINode &Merge) {
    auto *Phi = dyn_cast<PHINode>(Merge.getIncomingValueForBlock(Branch.getParent()));
    return Phi && Phi->getParent() == L->getHeader() &&
           Phi->getIncomingValueForBlock(Latch) == &Merge;
  };
  auto HasEffects = [](BasicBlock *Block) {
    return any_of(*Block, [](Instruction &I) { return I.mayHaveSideEffects(); });
  };
  if (RunsIfTrue == (Branch.getSuccessor(0) == Latch) || !all_of(Latch->phis(), IsUnchanged) ||
      any_of(L->blocks(), HasEffects))
    return nullptr;
  Conditions.emplace_back(Branch.getCondition(), RunsIfTrue);
  ConditionalBlocks.insert_range(L->blocks());
  SkipTargets.insert(Latch);
  return Branch.getSuccessor(!RunsIfTrue);
}

bool AffineNest::followBranches() {
  SmallVector<BasicBlock *> Guarded;
  for (BasicBlock *Block : Root.blocks())
    if (Analyses.LI.isLoopHeader(Block) || any_of(*Block, IsaPred<MemSetInst>))
      Guarded.push_back(Block);
  Path = {Root.getHeader()};
  for (BasicBlock *Block = Root.getHeader(); Block != Root.getLoopLatch();) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch)
      return false;
    auto IsGuardEdge = [&](unsigned Index) {
      BasicBlockEdge Edge(Block, Branch->getSuccessor(Index));
      return any_of(Guarded, [&](BasicBlock *Other) { return Analyses.DT.dominates(Edge, Other); });
    };
    BasicBlock *Next = Branch->getSuccessor(0);
    bool IsHoisted = false;
    if (Loop *L = Analyses.LI.getLoopFor(Block); Block == L->getLoopLatch()) {
      Next = L->getExitBlock();
    } else if (Branch->isConditional() && IsGuardEdge(0) != IsGuardEdge(1) &&
               Root.makeLoopInvariant(Branch->getCondition(), IsHoisted, nullptr, nullptr, &SE)) {
      Guards.emplace_back(Branch->getCondition(), IsGuardEdge(0));
      Next = Branch->getSuccessor(IsGuardEdge(1));
    } else if (Branch->isConditional()) {
      Next = followCondition(*Branch);
    }
    if (!Next || !Predecessors.try_emplace(Next, Block).second)
      return false;
    Block = Path.emplace_back(Next);
  }
  return true;
}

bool AffineNest::analyzeTree() {
  SmallVector<Loop *, 4> Loops = Root.getLoopsInPreorder();
  auto IsCounted = [&](Loop *L) {
    return L->isLoopSimplifyForm() && L->getExitingBlock() == L->getLoopLatch() &&
           L->getExitBlock() && !isa<SCEVCouldNotCompute>(SE.getBackedgeTakenCount(L));
  };
  auto HasInvariantCount = [&](Loop *L) {
    const SCEV *Count = Resolver(*this).visit(SE.getBackedgeTakenCount(L));
    if (Count->getType()->getScalarSizeInBits() < 32)
      Count = SE.getZeroExtendExpr(Count, Builder.getInt32Ty());
    TripCounts[L] = SE.getAddExpr(Count, SE.getOne(Count->getType()));
    return Builder.isInvariantCount(Count);
  };
  auto IsComputable = [&](PHINode &Exit) {
    const SCEV *Last = SE.isSCEVable(Exit.getType())
                           ? Resolver(*this).resolve(Exit.getIncomingValue(0), Root.getParentLoop())
                           : nullptr;
    LiveOuts.push_back(Last);
    return Last && SE.isLoopInvariant(Last, &Root) && Builder.canExpand(Last);
  };
  return !Root.isInnermost() && all_of(Loops, IsCounted) && followBranches() && findLastStore() &&
         all_of(Loops, HasInvariantCount) && all_of(Root.getExitBlock()->phis(), IsComputable);
}

/// An earlier store is dead if the next one overwrites it, and no load of the element follows it.
bool AffineNest::findLastStore() {
  for (BasicBlock *Block : Path)
    for (Instruction &I : *Block) {
      bool IsSameElement = Store && isa<LoadInst, StoreInst>(I) && accessesStoredElement(I);
      if (isa<MemSetInst>(I) || I.isLifetimeStartOrEnd()) {
        if (Store && isa<MemSetInst>(I))
          return false;
        EarlierEffects.push_back(&I);
        continue;
      }
      if (isa<LoadInst>(I) && !Store && none_of(EarlierEffects, IsaPred<MemSetInst>))
        PrecedesStores.insert(&I);
      if ((!I.mayHaveSideEffects() && !IsSameElement) || isa<NoAliasScopeDeclInst>(I))
        continue;
      auto *Next = dyn_cast<StoreInst>(&I);
      if (!Next || !Next->isSimple() ||
          (IsSameElement && Next->getAAMetadata() != Store->getAAMetadata()))
        return false;
      if (Store && !IsSameElement)
        EarlierEffects.push_back(Store);
      Store = Next;
    }
  return Store;
}

LoopList AffineNest::getLoopsAround(const Instruction &I) const {
  LoopList Loops;
  for (const Loop *L = getLoop(I); L != Root.getParentLoop(); L = L->getParentLoop())
    Loops.push_back(L);
  return Loops;
}

Value *AffineNest::getMergedValue(Value *V) const {
  auto *Phi = dyn_cast<PHINode>(V);
  if (!Phi || !Predecessors.contains(Phi->getParent()) || SkipTargets.contains(Phi->getParent()) ||
      Analyses.LI.isLoopHeader(Phi->getParent()))
    return nullptr;
  return Phi->getIncomingValueForBlock(Predecessors.lookup(Phi->getParent()));
}

Value *AffineNest::skipMergePhis(Value *V) const {
  Value *Merged = getMergedValue(V);
  return Merged ? skipMergePhis(Merged) : V;
}

Value *AffineNest::getUnskippedValue(Value *V) const {
  auto *Phi = dyn_cast<PHINode>(V);
  return Phi && SkipTargets.contains(Phi->getParent())
             ? Phi->getIncomingValueForBlock(Predecessors.lookup(Phi->getParent()))
             : nullptr;
}

std::optional<NestAddress> AffineNest::getAffineForm(Value *V, const Instruction &Position,
                                                     ArrayRef<const Loop *> Loops) {
  auto IsAvailable = [&](const SCEV *S) {
    return SE.isLoopInvariant(S, &Root) && Builder.canExpand(S);
  };
  if (!SE.isSCEVable(V->getType()))
    return std::nullopt;
  NestAddress Form{Resolver(*this).resolve(V, getLoop(Position)), {}};
  for (const Loop *L : Loops) {
    const SCEV *Step = SE.getZero(SE.getEffectiveSCEVType(V->getType()));
    if (auto Recurrence = L ? matchAffineAddRec(Form.Start, *L) : std::nullopt)
      std::tie(Form.Start, Step) = *Recurrence;
    Form.Steps.push_back(Step);
  }
  if (!IsAvailable(Form.Start) || !all_of(Form.Steps, IsAvailable))
    return std::nullopt;
  return Form;
}

std::optional<NestAddress> AffineNest::getAddress(Instruction &Access,
                                                  ArrayRef<const Loop *> Loops) {
  if (getLoadStoreAlignment(&Access) < getAccessSize(Access))
    return std::nullopt;
  return getAffineForm(getLoadStorePointerOperand(&Access), Access, Loops);
}

ByteRange AffineNest::computeRange(const Instruction &Access, const NestAddress &Address,
                                   ArrayRef<const SCEV *> Counts) const {
  Type *Word = Counts[0]->getType();
  SmallVector<LoopStride, 4> Strides;
  for (auto [Step, TripCount] : zip_equal(Address.Steps, Counts))
    Strides.push_back({Step, SE.getMinusSCEV(TripCount, SE.getOne(Word))});
  return computeNestRange(SE, {Address.Start, SE.getConstant(Word, getAccessSize(Access))},
                          Strides);
}

bool AffineNest::mayAliasStore(const LoadInst &Load) const {
  BatchAAResults Aliases(Analyses.AA);
  Aliases.enableCrossIterationMode();
  MemoryLocation Stored = getUnboundedLocation(*Store);
  Stored.AATags = Scopes.getCrossIterationTags(Stored.AATags);
  return !Aliases.isNoAlias(getUnboundedLocation(Load), Stored);
}

bool AffineNest::accessesStoredElement(Instruction &Access) const {
  return SE.getSCEV(getLoadStorePointerOperand(&Access)) ==
             SE.getSCEV(Store->getPointerOperand()) &&
         getAccessSize(Access) == getAccessSize(*Store);
}

void AffineNest::requireDisjoint(ByteRange A, ByteRange B) {
  auto [Larger, Smaller] = getDisjointCondition(SE, A, B);
  require(CmpInst::ICMP_UGE, Larger, Smaller);
}

void AffineNest::require(CmpInst::Predicate Predicate, const SCEV *Left, const SCEV *Right) {
  if (!is_contained(Checks, std::tuple(Predicate, Left, Right)))
    Checks.emplace_back(Predicate, Left, Right);
}

void AffineNest::requireAtLeast(const SCEV *Count, int Minimum) {
  require(CmpInst::ICMP_SGE, Count, SE.getConstant(Count->getType(), Minimum));
}

void AffineNest::requireWithin(const SCEV *S, int Begin, int End) {
  require(CmpInst::ICMP_ULT, SE.getMinusSCEV(S, SE.getConstant(Builder.getInt32(Begin))),
          SE.getConstant(Builder.getInt32(End - Begin)));
}

void AffineNest::requireSmallOffset(const SCEV *Offset) {
  requireWithin(Offset, minIntN(OffsetBits), -minIntN(OffsetBits));
}

static std::optional<ByteRange> computeAccessRange(AffineNest &Nest, Instruction &Access) {
  LoopList Loops = Nest.getLoopsAround(Access);
  std::optional<NestAddress> Address = Nest.getAddress(Access, Loops);
  if (!Address)
    return std::nullopt;
  return Nest.computeRange(
      Access, *Address, map_to_vector(Loops, [&](const Loop *L) { return Nest.getTripCount(*L); }));
}

bool AffineNest::requireUnmodified(ByteRange Range) {
  std::optional<ByteRange> Written = computeAccessRange(*this, *Store);
  if (Written)
    requireDisjoint(*Written, Range);
  return Written.has_value();
}

bool AffineNest::requireUnmodified(LoadInst &Load) {
  if (!mayAliasStore(Load))
    return true;
  std::optional<ByteRange> Range = computeAccessRange(*this, Load);
  return Range && requireUnmodified(*Range);
}

bool AffineNest::mayPassChecks() {
  // The address of a hoisted load may need further ones.
  for (size_t Index = 0; Index < HoistedLoads.size(); ++Index)
    if (!requireUnmodified(*HoistedLoads.begin()[Index].first))
      return false;
  return all_of(Checks, [&](const auto &Check) {
    auto [Predicate, Left, Right] = Check;
    return Builder.canExpand(Left) && Builder.canExpand(Right) &&
           !SE.isKnownPredicate(CmpInst::getInversePredicate(Predicate), Left, Right);
  });
}

BranchInst *AffineNest::createGuard() {
  SpeculativeCode.clear();
  SmallVector<Value *> Requirements{emitConjunction(Builder, Guards)};
  for (auto [Predicate, Left, Right] : Checks) {
    if (SE.isKnownPredicate(Predicate, Left, Right))
      continue;
    Value *LeftValue = Builder.expandSCEV(Left);
    Requirements.push_back(Builder.CreateICmp(Predicate, LeftValue, Builder.expandSCEV(Right)));
  }
  for (const SCEV *Last : LiveOuts)
    ExitValues.push_back(Builder.expandSCEV(Last));
  return Builder.createGuardBranch(Requirements);
}

void AffineNest::branchToExit() {
  BasicBlock *Exit = Root.getExitBlock();
  for (auto [Phi, Last] : zip_equal(Exit->phis(), ExitValues))
    Phi.addIncoming(Last, Builder.GetInsertBlock());
  Builder.CreateBr(Exit);
}

void AffineNest::emitStore(Value *Stored, Value *Pointer, ArrayRef<Value *> IndependentLoads) {
  Instruction *Copy = Builder.Insert(Store->clone());
  Copy->setDebugLoc(Store->getDebugLoc());
  Copy->setOperand(0, Stored);
  Copy->setOperand(1, Pointer);
  Copy->setAAMetadata(Scopes.getCrossIterationTags(Store->getAAMetadata()));
  MDBuilder Metadata(Builder.getContext());
  MDNode *NewScopes =
      MDNode::get(Builder.getContext(),
                  Metadata.createAnonymousAliasScope(Metadata.createAnonymousAliasScopeDomain()));
  auto AddScopes = [&](Instruction *Access, unsigned Kind) {
    Access->setMetadata(Kind, MDNode::concatenate(Access->getMetadata(Kind), NewScopes));
  };
  AddScopes(Copy, LLVMContext::MD_alias_scope);
  for (Value *Load : IndependentLoads)
    AddScopes(cast<Instruction>(Load), LLVMContext::MD_noalias);
}

void AffineNest::print(raw_ostream &OS, function_ref<std::string(const Loop &)> DescribeLoop) {
  OS << "Nest in '" << Root.getHeader()->getParent()->getName() << "':\n";
  for (BasicBlock *Block : Path) {
    const Loop *L = Analyses.LI.getLoopFor(Block);
    unsigned Indent = 2 * (L->getLoopDepth() - Root.getLoopDepth() + 1);
    if (Block == L->getHeader())
      OS.indent(Indent) << "loop of " << *getTripCount(*L) << ": " << DescribeLoop(*L) << '\n';
    for (Instruction &I : *Block) {
      if (!isa<LoadInst, StoreInst>(I))
        continue;
      OS.indent(Indent + 2) << I.getOpcodeName() << ' ' << *getLoadStoreType(&I);
      if (std::optional<NestAddress> Address = getAddress(I, getLoopsAround(I)))
        OS << " at " << *Address->Start << ", steps "
           << interleaved_array(make_pointee_range(reverse(Address->Steps)));
      OS << '\n';
    }
  }
}
