// Matches affine accesses, and restricts alias metadata to what holds across iterations.

#include "llvm-target/Analysis/MemoryAccess.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Q7;

bool Q7::isAlignmentRegister(const Value *V) {
  return getOpaqueTypeFile(V->getType()) == Q7_FILE_VALIGN;
}

CallInst *Q7::matchStreamStep(Value *Pointer) {
  using namespace PatternMatch;
  Value *Base, *Step;
  if (!match(Pointer, m_PtrAdd(m_Value(Base), m_Value(Step))))
    return nullptr;
  auto *Result = dyn_cast<ExtractValueInst>(Step);
  auto *Stream = dyn_cast<CallInst>(Result ? Result->getAggregateOperand() : Step);
  std::optional<IRAccess> Access = Stream ? matchAccess(*Stream) : std::nullopt;
  return Access && Access->Desc->mode == Q7_MODE_POST_COUNT && *Access->Pointer == Base ? Stream
                                                                                        : nullptr;
}

bool AffineAccess::matchAddress(ScalarEvolution &SE, const SCEV *Address, const Loop &L) {
  assert(!isAffine() && "the access has an address already");
  if (auto Recurrence = matchAffineAddRec(Address, L)) {
    std::tie(Start, Step) = *Recurrence;
  } else if (SE.isLoopInvariant(Address, &L)) {
    Start = Address;
    Step = SE.getZero(SE.getEffectiveSCEVType(Address->getType()));
  }
  return isAffine();
}

std::optional<int64_t> AffineAccess::getDistanceTo(ScalarEvolution &SE,
                                                   const AffineAccess &Other) const {
  if (!isAffine() || !Other.isAffine() || Step != Other.Step ||
      HasExactStep != Other.HasExactStep || InnerLoopExtent != Other.InnerLoopExtent)
    return std::nullopt;
  return getConstantDistance(SE, Start, Other.Start);
}

void AffineAccess::mergeExtent(const AffineAccess &Other, int64_t Distance) {
  assert(Step == Other.Step && "accesses with different steps have no constant distance");
  Low = std::min(Low, Distance + Other.Low);
  High = std::max(High, Distance + Other.High);
}

LoopAliasScopes::LoopAliasScopes(const Loop &L) {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I))
        LocalScopes.insert(Declaration->getScopeList()->getOperand(0));
}

static MDNode *removeScopesIf(MDNode *List, function_ref<bool(const Metadata *)> ShouldRemove) {
  if (!List)
    return nullptr;
  SmallVector<Metadata *> Scopes(List->operands());
  erase_if(Scopes, ShouldRemove);
  return Scopes.empty() ? nullptr : MDNode::get(List->getContext(), Scopes);
}

static const MDNode *getScopeDomain(const Metadata *Scope) {
  return AliasScopeNode(cast<MDNode>(Scope)).getDomain();
}

AAMDNodes LoopAliasScopes::getCrossIterationTags(AAMDNodes Tags) const {
  if (LocalScopes.empty())
    return Tags;
  Tags.NoAlias = removeScopesIf(Tags.NoAlias,
                                [&](const Metadata *Scope) { return LocalScopes.contains(Scope); });
  // Two accesses do not alias if, in some domain, all the scopes of one are in the !noalias list of
  // the other. Removing only part of a domain from !alias.scope would strengthen that claim.
  Tags.Scope = removeScopesIf(Tags.Scope, [&](const Metadata *Scope) {
    return any_of(Tags.Scope->operands(), [&](const Metadata *Other) {
      return LocalScopes.contains(Other) && getScopeDomain(Other) == getScopeDomain(Scope);
    });
  });
  return Tags;
}
