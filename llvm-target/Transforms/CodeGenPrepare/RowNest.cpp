// Builds a RowNest. The state that a column loop carries is recomputed from the indices:
//   - an induction variable is affine;
//   - a stream's pointer and alignment register follow from the address of each access;
//   - any other phi is its input of the previous column, if that also gives its initial value.

#include "llvm-target/Transforms/CodeGenPrepare/RowNest.h"
#include "llvm-target/Analysis/AffineSCEV.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Q7;

static constexpr int MinColumnOffset = -4;

Field Field::get(Value *V) {
  auto *Extract = dyn_cast<ExtractValueInst>(V);
  return Extract && Extract->getNumIndices() == 1
             ? Field{Extract->getAggregateOperand(), int(*Extract->idx_begin())}
             : Field{V};
}

Field Field::getIncoming(const BasicBlock *From) const {
  Value *Incoming = cast<PHINode>(Whole)->getIncomingValueForBlock(From);
  return Index < 0 ? get(Incoming) : Field{Incoming, Index};
}

Type *Field::getType() const {
  return Index < 0 ? Whole->getType() : ExtractValueInst::getIndexedType(Whole->getType(), Index);
}

IRAccess Q7::getAccess(Instruction &I) {
  if (std::optional<IRAccess> Access = matchAccess(I))
    return *Access;
  llvm_unreachable("expected a memory access");
}

SmallVector<Use *> Q7::getDataOperands(Instruction &Access) {
  IRAccess Matched = getAccess(Access);
  SmallVector<Use *> Operands;
  for (Use &Operand : Access.operands())
    if (&Operand != Matched.Pointer && !isa<Function>(Operand) &&
        !(Matched.Desc && (&Operand == Matched.Pointer + 1 ||
                           (Matched.Desc->is_aligning && isAlignmentRegister(Operand)))))
      Operands.push_back(&Operand);
  return Operands;
}

static Field getAlignmentOperand(Instruction &Stream) {
  return Field::get(*find_if(Stream.operands(), isAlignmentRegister));
}

static bool isSameOperation(const Instruction &A, const Instruction &B) {
  return A.isSameOperationAs(&B, Instruction::CompareIgnoringAlignment |
                                     Instruction::CompareUsingIntersectedAttrs) &&
         (!isa<CallInst>(A) ||
          cast<CallInst>(A).getCalledOperand() == cast<CallInst>(B).getCalledOperand());
}

AffineValue RowNest::matchAffine(const SCEV *S) const {
  const SCEV *Zero = SE.getZero(SE.getEffectiveSCEVType(S->getType()));
  AffineValue A = {S, Zero, Zero};
  if (auto Recurrence = Columns ? matchAffineAddRec(A.Start, *Columns) : std::nullopt)
    std::tie(A.Start, A.ColumnStep) = *Recurrence;
  if (auto Recurrence = matchAffineAddRec(A.Start, Rows))
    std::tie(A.Start, A.RowStep) = *Recurrence;
  auto IsAvailable = [&](const SCEV *Part) {
    return SE.isAvailableAtLoopEntry(Part, &Rows) && !SCEVExprContains(Part, [](const SCEV *Term) {
             return isa<SCEVUDivExpr>(Term) && !isa<SCEVConstant>(Term->operands()[1]);
           });
  };
  return IsAvailable(A.Start) && IsAvailable(A.RowStep) && IsAvailable(A.ColumnStep)
             ? A
             : AffineValue();
}

AffineValue RowNest::matchAffine(Value *V) const {
  return V->getType()->isIntOrPtrTy() ? matchAffine(SE.getSCEV(V)) : AffineValue();
}

AffineValue RowNest::addOffset(AffineValue A, const SCEV *Offset) const {
  return A ? AffineValue{SE.getAddExpr(A.Start, Offset), A.RowStep, A.ColumnStep} : A;
}

AffineValue RowNest::addOffset(AffineValue A, int Offset) const {
  return A ? addOffset(A, SE.getConstant(A.RowStep->getType(), Offset, /*isSigned=*/true)) : A;
}

AffineValue RowNest::addValues(AffineValue A, AffineValue B) const {
  if (!A || !B)
    return {};
  return {SE.getAddExpr(A.Start, B.Start), SE.getAddExpr(A.RowStep, B.RowStep),
          SE.getAddExpr(A.ColumnStep, B.ColumnStep)};
}

AffineValue RowNest::shiftColumns(AffineValue A, int Count) const {
  if (!A)
    return A;
  const SCEV *Factor =
      SE.getTruncateOrSignExtend(SE.getConstant(APInt(32, Count, true)), A.ColumnStep->getType());
  return addOffset(A, SE.getMulExpr(A.ColumnStep, Factor));
}

AffineValue RowNest::evaluateAtEntry(AffineValue A) const {
  return A ? AffineValue{A.Start, A.RowStep, SE.getZero(A.RowStep->getType())} : A;
}

AffineValue RowNest::evaluateAtColumn(AffineValue A, const SCEV *Column) const {
  return A ? evaluateAtEntry(addOffset(A, SE.getMulExpr(A.ColumnStep, Column))) : A;
}

AffineValue RowNest::getByteCount(const NestAccess &Access) const {
  const AffineValue &End = Access.End, &Address = Access.Address;
  return {SE.getMinusSCEV(End.Start, Address.Start), SE.getMinusSCEV(End.RowStep, Address.RowStep),
          SE.getMinusSCEV(End.ColumnStep, Address.ColumnStep)};
}

bool RowNest::isColumnPhi(const Value *V) const {
  return isa<PHINode>(V) && Columns->contains(cast<PHINode>(V));
}

/// Whether I adds integer vectors of its own type, as IR or as the vectorizer's intrinsic.
static bool isVectorAddition(const Instruction &I) {
  constexpr std::pair<q7_opcode, unsigned> Additions[] = {
      {Q7_OP_IVP_ADD2NX8, 8}, {Q7_OP_IVP_ADDNX16, 16}, {Q7_OP_IVP_ADDN_2X32, 32}};
  std::optional<q7_opcode> Opcode = getIntrinsicOpcode(&I);
  Type *Ty = I.getType();
  if (!Ty->isVectorTy() || !Ty->isIntOrIntVectorTy())
    return false;
  return Opcode ? is_contained(Additions, std::pair(*Opcode, Ty->getScalarSizeInBits())) &&
                      I.getOperand(0)->getType() == Ty && I.getOperand(1)->getType() == Ty
                : I.getOpcode() == Instruction::Add;
}

Value *RowNest::matchVectorStep(Field Phi) const {
  auto *Next = dyn_cast<Instruction>(
      cast<PHINode>(Phi.Whole)->getIncomingValueForBlock(Columns->getHeader()));
  if (!Next || !isVectorAddition(*Next) || !is_contained(Next->operands(), Phi.Whole))
    return nullptr;
  Value *Step = Next->getOperand(Next->getOperand(0) == Phi.Whole);
  return Columns->isLoopInvariant(Step) ? Step : nullptr;
}

/// Returns the maximum length of a variable-length access, and its byte count unless that is
/// constant.
std::optional<std::pair<int, AffineValue>> RowNest::matchLength(CallInst &Stream) const {
  IRAccess Matched = getAccess(Stream);
  const SCEV *Count = SE.getSCEV(Matched.Pointer[1]), *Bound = Count;
  if (isa<SCEVSMinExpr>(Count) && Count->operands().size() == 2 &&
      isa<SCEVConstant>(Count->operands()[0]))
    std::tie(Bound, Count) = std::pair(Count->operands()[0], Count->operands()[1]);
  int64_t Bytes =
      std::min<int64_t>(getConstantValue(Bound).value_or(INT_MAX), Matched.Desc->access_bytes);
  AffineValue Variable = matchAffine(Count);
  if (Bytes <= 0 || !Variable)
    return std::nullopt;
  return {{Bytes, isa<SCEVConstant>(Count) ? AffineValue() : Variable}};
}

RowNest::StreamPosition RowNest::resolvePointer(Value *Pointer) {
  if (auto Known = Positions.find(Pointer); Known != Positions.end())
    return Known->second;
  StreamPosition Position = {matchAffine(Pointer)};
  if (CallInst *Stream = matchStreamStep(Pointer); Stream && !Position.Address) {
    if (std::optional<NestAccess> Access = describeAccess(*Stream))
      Position = {addOffset(Access->Address, Access->Bytes), Access->End};
  } else if (!Position.Address && isColumnPhi(Pointer)) {
    Position = resolvePointerPhi(*cast<PHINode>(Pointer));
  }
  return Positions[Pointer] = Position;
}

/// Matches a pointer that only variable-length accesses with one common End advance.
RowNest::StreamPosition RowNest::resolvePointerPhi(PHINode &Phi) {
  SmallVector<std::pair<int, AffineValue>> Lengths;
  int StepBytes = 0;
  for (Value *Pointer = Phi.getIncomingValueForBlock(Columns->getHeader()); Pointer != &Phi;) {
    CallInst *Stream = matchStreamStep(Pointer);
    auto Length = Stream ? matchLength(*Stream) : std::nullopt;
    if (!Length)
      return {};
    Lengths.push_back(*Length);
    StepBytes += Length->first;
    Pointer = *getAccess(*Stream).Pointer;
  }
  StreamPosition Position =
      resolvePointer(Phi.getIncomingValueForBlock(Columns->getLoopPreheader()));
  if (!Position.Address)
    return {};
  Position.Address.ColumnStep = SE.getConstant(APInt(32, StepBytes));
  bool HasLimit = bool(Position.Limit);
  AffineValue Address = Position.Address;
  for (auto [Bytes, Count] : reverse(Lengths)) {
    AffineValue End = addValues(Address, Count);
    if ((End && !End.ColumnStep->isZero()) || (HasLimit && !(End == Position.Limit)))
      return {};
    Position.Limit = End;
    HasLimit = true;
    Address = addOffset(Address, Bytes);
  }
  return Position;
}

std::optional<NestAccess> RowNest::describeAccess(Instruction &I) {
  std::optional<IRAccess> Matched = matchAccess(I);
  if (!Matched || I.isVolatile() || I.isAtomic())
    return std::nullopt;
  auto [Pointer, Desc, IsStore] = *Matched;
  auto [Address, Limit] = resolvePointer(*Pointer);
  NestAccess Access = {&I,         Address,
                       {},         Desc ? Desc->access_bytes : getAccessSize(I),
                       IsStore,    Desc && Desc->is_aligning,
                       bool(Limit)};
  if (Desc &&
      (Desc->may_load == Desc->may_store || Desc->has_side_effects || Desc->reads || Desc->writes))
    return std::nullopt;
  if (Access.IsStream && Desc->mode == Q7_MODE_POST_COUNT) {
    auto Length = matchLength(cast<CallInst>(I));
    if (!Length)
      return std::nullopt;
    Access.Bytes = Length->first;
    Access.End = addValues(Address, Length->second);
  } else if (Desc && !Access.IsStream && Desc->mode == Q7_MODE_OFFSET) {
    Access.Address = addOffset(Address, cast<ConstantInt>(Pointer[1])->getSExtValue());
  } else if (Desc && !(Access.IsStream && (Desc->mode == Q7_MODE_POST_SIZE ||
                                           (Desc->mode == Q7_MODE_POST_INDEX && !IsStore)))) {
    return std::nullopt;
  }
  // Past a common limit, the access is empty at either address.
  if (!Address || (Limit && !(Limit == Access.End)))
    return std::nullopt;
  return Access;
}

/// Whether Alignment is in the state that User needs for an access at Position.
bool RowNest::continuesStream(Field Alignment, const Instruction &User, StreamPosition Position,
                              bool CrossesBackedge) {
  auto [Address, End] = Position;
  bool IsStore = User.mayWriteToMemory(), IsInColumnLoop = Columns->contains(&User);
  if (IsStore && isClearedAlignment(Alignment.Whole))
    return true;
  if (isColumnPhi(Alignment.Whole))
    return IsInColumnLoop && !CrossesBackedge &&
           continuesStream(Alignment.getIncoming(Columns->getLoopPreheader()), User,
                           {evaluateAtEntry(Address), evaluateAtEntry(End)}, true) &&
           continuesStream(Alignment.getIncoming(Columns->getHeader()), User,
                           {shiftColumns(Address, 1), shiftColumns(End, 1)}, true);

  std::optional<q7_opcode> Opcode = getIntrinsicOpcode(Alignment.Whole);
  if (!Opcode)
    return false;
  auto &Producer = *cast<CallInst>(Alignment.Whole);
  if (Opcode == Q7_OP_IVP_LA_PP) {
    StreamPosition Primed = resolvePointer(Producer.getArgOperand(0));
    return !IsStore && Primed.Address == Address && (!Primed.Limit || Primed.Limit == End);
  }
  std::optional<NestAccess> Previous = describeAccess(Producer);
  if (!Previous || !Previous->IsStream || Previous->IsStore != IsStore ||
      q7_instructions[*Opcode].mode == Q7_MODE_POST_INDEX || !Rows.contains(&Producer))
    return false;
  AffineValue Reached = addOffset(Previous->Address, Previous->Bytes);
  if (IsStore && !IsInColumnLoop) {
    const SCEV *LastColumn = SE.getBackedgeTakenCount(Columns);
    Reached = evaluateAtColumn(Reached, LastColumn);
    Address = evaluateAtColumn(Address, LastColumn);
  }
  bool IsFlush = getIntrinsicOpcode(&User) == Q7_OP_IVP_SAPOS_FP;
  if (!(Reached == Address) || ((Previous->End || IsFlush) && !(Previous->End == End)))
    return false;
  if (!IsStore)
    return Required.insert({&Producer, INT_MAX, 0}).second ? verifyStream(*Previous) : true;
  Successors[&Producer].InLastColumn += !CrossesBackedge;
  Successors[&Producer].InOtherColumns += IsInColumnLoop;
  return true;
}

bool RowNest::verifyStream(const NestAccess &Access) {
  return !Access.IsStream || continuesStream(getAlignmentOperand(*Access.Source), *Access.Source,
                                             {Access.Address, Access.End}, false);
}

/// Whether Initial, which precedes the column loop, is what V would be in the negative Column.
bool RowNest::isValueInColumn(Field Initial, Field V, int Column) {
  constexpr unsigned MaxComparisonCount = 1000;
  auto *Expected = dyn_cast<Instruction>(V.Whole), *Actual = dyn_cast<Instruction>(Initial.Whole);
  if (!Expected || !Columns->contains(Expected))
    return Initial.Whole == V.Whole && Initial.Index == V.Index;
  if (Column < MinColumnOffset || ++ComparisonCount > MaxComparisonCount)
    return false;
  auto Evaluate = [&](AffineValue A) { return evaluateAtEntry(shiftColumns(A, Column)); };
  if (AffineValue A = matchAffine(Expected))
    return Evaluate(A) == matchAffine(Initial.Whole);
  if (isa<PHINode>(Expected))
    return isValueInColumn(Initial, V.getIncoming(Columns->getHeader()), Column - 1);
  if (!Actual || Initial.Index != V.Index || !isSameOperation(*Actual, *Expected))
    return false;

  auto Operands = to_vector_of<Use *, 6>(make_pointer_range(Expected->operands()));
  if (Expected->mayReadOrWriteMemory()) {
    std::optional<NestAccess> First = describeAccess(*Actual), Later = describeAccess(*Expected);
    if (!First || !Later || !Rows.contains(Actual) || First->Bytes != Later->Bytes ||
        !(First->Address == Evaluate(Later->Address)) || !(First->End == Evaluate(Later->End)) ||
        First->IsStore || !verifyStream(*First))
      return false;
    Operands = getDataOperands(*Expected);
  }
  return all_of(Operands, [&](Use *Operand) {
    return isValueInColumn(Field::get(Actual->getOperand(Operand->getOperandNo())),
                           Field::get(*Operand), Column);
  });
}

bool RowNest::requireAccess(Instruction &I, int ColumnOffset) {
  constexpr size_t MaxAccessCount = 64;
  std::optional<NestAccess> Access = describeAccess(I);
  if (!Access || Runs.size() == MaxAccessCount || !verifyStream(*Access))
    return false;
  Access->Address = shiftColumns(Access->Address, ColumnOffset);
  Access->End = shiftColumns(Access->End, ColumnOffset);
  Access->ColumnOffset = ColumnOffset;
  Runs.push_back({{*Access}, Access->Bytes});
  // Loads are emitted before all other operations, so they may depend on none.
  return all_of(getDataOperands(I), [&](Use *Operand) {
    return Access->IsStore ? requireValue(Field::get(*Operand), ColumnOffset)
                           : Rows.isLoopInvariant(*Operand);
  });
}

/// Whether V can be recomputed, ColumnOffset columns from the current one. Records its loads.
bool RowNest::requireValue(Field V, int ColumnOffset) {
  auto *I = dyn_cast<Instruction>(V.Whole);
  if (!I || !Rows.contains(I) || matchAffine(I))
    return true;
  if (!Columns->contains(I))
    ColumnOffset = 0;
  if (!Required.insert({I, V.Index, ColumnOffset}).second)
    return true;
  if (isColumnPhi(I)) {
    Field Initial = V.getIncoming(Columns->getLoopPreheader());
    if (Value *Step = matchVectorStep(V))
      return requireValue(Initial, 0) && requireValue(Field::get(Step), 0);
    Field Next = V.getIncoming(Columns->getHeader());
    return ColumnOffset > MinColumnOffset && isValueInColumn(Initial, Next, -1) &&
           requireValue(Next, ColumnOffset - 1);
  }
  // Only the data of a stream load is available, and that is its first result.
  if (V.Index >= 0)
    return (V.Index == 0 || !I->mayReadOrWriteMemory()) && !isa<PHINode>(I) &&
           requireValue({I}, ColumnOffset);
  if (I->mayHaveSideEffects() || isa<PHINode, AllocaInst>(I))
    return false;
  if (I->mayReadFromMemory())
    return requireAccess(*I, ColumnOffset);
  return all_of(I->operands(), [&](Value *Operand) {
    return !Operand->getType()->isStructTy() && requireValue(Field::get(Operand), ColumnOffset);
  });
}

/// Also proves that each store stream is one unbranched sequence that ends in a flush.
bool RowNest::requireStores() {
  for (BasicBlock *Block : Rows.blocks())
    for (Instruction &I : *Block) {
      if (!I.mayHaveSideEffects() || isa<AssumeInst, NoAliasScopeDeclInst>(I))
        continue;
      if (getIntrinsicOpcode(&I) == Q7_OP_IVP_SAPOS_FP) {
        if (!continuesStream(getAlignmentOperand(I), I, resolvePointer(I.getOperand(1)), false))
          return false;
      } else if (!Columns->contains(&I) || !requireAccess(I, 0)) {
        return false;
      }
    }
  return all_of(Runs, [&](const AccessRun &Run) {
    SuccessorCounts Counts = Successors.lookup(Run.getFirst().Source);
    return !Run.getFirst().IsStore || !Run.getFirst().IsStream ||
           (Counts.InLastColumn == 1 && Counts.InOtherColumns == 1);
  });
}

void RowNest::mergeRuns() {
  for (size_t Index = 0; Index < Runs.size();) {
    AccessRun &Run = Runs[Index];
    const NestAccess &First = Run.getFirst();
    AffineValue Reached = addOffset(First.Address, Run.Bytes);
    auto *Next = find_if(Runs, [&](const AccessRun &Other) {
      const NestAccess &Access = Other.getFirst();
      return Access.Address == Reached && Access.End == First.End &&
             Access.IsStore == First.IsStore && Access.IsStream == First.IsStream;
    });
    if (Next == Runs.end()) {
      ++Index;
      continue;
    }
    Run.Members.append(Next->Members);
    Run.Bytes += Next->Bytes;
    Index -= Next < &Run;
    Runs.erase(Next);
  }
}

/// Finds the loads of a stencil whose data an earlier row of the strip has loaded already.
void RowNest::linkRows() {
  constexpr size_t MaxCarriedCount = 14;
  auto IsSameLoad = [](const NestAccess &A, const NestAccess &B) {
    return A.Bytes == B.Bytes && isSameOperation(*A.Source, *B.Source) &&
           getDataOperands(*A.Source).empty();
  };
  size_t CarriedCount = 0;
  for (AccessRun &Run : Runs) {
    const NestAccess &First = Run.getFirst();
    const SCEV *Pitch = First.Address.RowStep;
    if (First.IsStore || Pitch->isZero() || (First.End && First.End.RowStep != Pitch) ||
        CarriedCount + Run.Members.size() > MaxCarriedCount)
      continue;
    auto *Next = find_if(Runs, [&](const AccessRun &Other) {
      return Other.getFirst().Address == addOffset(First.Address, Pitch) &&
             Other.getFirst().End == addOffset(First.End, Pitch) &&
             std::equal(Run.Members.begin(), Run.Members.end(), Other.Members.begin(),
                        Other.Members.end(), IsSameLoad);
    });
    // A pitch of 2^31 would link two runs to each other.
    int Last = Next == Runs.end() ? -1 : Next - Runs.begin();
    while (Last >= 0 && Runs[Last].NextRowRun >= 0)
      Last = Runs[Last].NextRowRun;
    if (Last >= 0 && &Runs[Last] != &Run) {
      Run.NextRowRun = Next - Runs.begin();
      CarriedCount += Run.Members.size();
    }
  }
}

bool RowNest::analyze() {
  assert(Columns && Columns->getNumBlocks() == 1 && Columns->getLoopPreheader() &&
         "expected a single-block column loop with a preheader");
  if (!requireStores())
    return false;
  mergeRuns();
  linkRows();
  return true;
}
