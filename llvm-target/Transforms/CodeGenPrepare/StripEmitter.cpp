// Emits a RowNest with the column loop outside and the row loop inside. Each row primes its load
// streams and flushes its store streams; a stencil keeps its earlier rows in registers.

#include "llvm-target/Analysis/LoopMetadata.h"
#include "llvm-target/Transforms/CodeGenPrepare/RowNest.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::Q7;

namespace {

class StripEmitter {
public:
  StripEmitter(const RowNest &Nest, IRBuilderBase &Builder,
               function_ref<Value *(const SCEV *)> ExpandInvariant)
      : Nest(Nest), Builder(Builder), ExpandInvariant(ExpandInvariant), Scopes(Nest.Rows) {}

  void run(Value *RowCount, Value *ColumnCount) {
    Entry = Builder.GetInsertBlock();
    Strip = createBlock("strip"), Row = createBlock("strip.row");
    BasicBlock *Latch = createBlock("strip.latch"), *Exit = createBlock("strip.exit");
    Builder.CreateBr(Strip);
    Builder.SetInsertPoint(Strip);
    Column = Builder.CreatePHI(Builder.getInt32Ty(), 2, "column");
    Column->addIncoming(Builder.getInt32(0), Entry);

    emitLoads();
    emitStores();

    Builder.SetInsertPoint(Row);
    for (auto [Phi, Step] : Inductions)
      Phi->addIncoming(createSum(Phi, Step), Row);
    PHINode *RowIndex = createRowPhi(Builder.getInt32(0));
    createBackedge(RowIndex, RowCount, Latch)
        ->setMetadata(LLVMContext::MD_loop,
                      updateLoopID(Builder.getContext(), Nest.Columns->getLoopID(), NoCarriedFlow));
    setLoopVersion(*Row->getTerminator(), "strips");
    Builder.SetInsertPoint(Strip);
    Builder.CreateBr(Row);
    Builder.SetInsertPoint(Latch);
    createBackedge(Column, ColumnCount, Exit);
    Builder.SetInsertPoint(Exit);
  }

private:
  using Results = SmallVector<Value *, 4>;

  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Builder.getContext(), Name, Entry->getParent(),
                              Nest.Rows.getHeader());
  }

  BranchInst *createBackedge(PHINode *Index, Value *TripCount, BasicBlock *Exit) {
    Value *Next = Builder.CreateAdd(Index, Builder.getInt32(1));
    Index->addIncoming(Next, Builder.GetInsertBlock());
    return Builder.CreateCondBr(Builder.CreateICmpEQ(Next, TripCount), Exit, Index->getParent());
  }

  PHINode *createRowPhi(Value *Initial) {
    PHINode *Phi = PHINode::Create(Initial->getType(), 2, "", Row->begin());
    Phi->addIncoming(Initial, Strip);
    return Phi;
  }

  Value *createSum(Value *Base, Value *Offset) {
    return Base->getType()->isPointerTy() ? Builder.CreatePtrAdd(Base, Offset)
                                          : Builder.CreateAdd(Base, Offset);
  }

  /// Returns the value of A in the row loop or, if Block is Strip, in the first row.
  Value *emitAffine(AffineValue A, BasicBlock *Block) {
    IRBuilderBase::InsertPointGuard Guard(Builder);
    Builder.SetInsertPoint(Strip);
    Value *&First = FirstRowValues[{A.Start, A.ColumnStep}];
    if (!First) {
      First = ExpandInvariant(A.Start);
      if (!A.ColumnStep->isZero())
        First = createSum(
            First, Builder.CreateMul(Builder.CreateZExtOrTrunc(Column, A.ColumnStep->getType()),
                                     ExpandInvariant(A.ColumnStep)));
    }
    if (Block == Strip || A.isRowInvariant())
      return First;
    PHINode *&Phi = RowValues[{First, A.RowStep}];
    if (!Phi)
      Inductions.emplace_back(Phi = createRowPhi(First), ExpandInvariant(A.RowStep));
    return Phi;
  }

  Instruction *insertClone(Instruction *Clone, BasicBlock *Block) {
    Clone->dropPoisonGeneratingAnnotations();
    Clone->setAAMetadata(Scopes.getCrossIterationTags(Clone->getAAMetadata()));
    Clone->insertInto(Block, Block->end());
    return Clone;
  }

  Value *emitValue(Field V, int ColumnOffset) {
    auto *I = dyn_cast<Instruction>(V.Whole);
    if (I && !Nest.Columns->contains(I))
      ColumnOffset = 0;
    std::tuple Key(V.Whole, V.Index, ColumnOffset);
    if (Value *Known = Values.lookup(Key))
      return Known;
    Value *Result = recomputeValue(V, ColumnOffset);
    return Values[Key] = Result;
  }

  /// An operation that is invariant in the row loop precedes it, unless it writes an accumulator.
  BasicBlock *chooseBlock(ArrayRef<Value *> Operands, Type *ResultTy) const {
    bool IsVariant = any_of(Operands, [&](Value *Operand) {
      return isa<Instruction>(Operand) && cast<Instruction>(Operand)->getParent() == Row;
    });
    return IsVariant || ResultTy->isStructTy() || getOpaqueTypeFile(ResultTy) == Q7_FILE_WVEC
               ? Row
               : Strip;
  }

  Value *emitVectorInduction(Field Phi, Value *SourceStep, int ColumnOffset) {
    Value *Initial = emitValue(Phi.getIncoming(Nest.Columns->getLoopPreheader()), 0);
    Value *Step = emitValue(Field::get(SourceStep), 0);
    auto *Ty = cast<VectorType>(Step->getType());
    Builder.SetInsertPoint(Strip);
    Value *Index = Builder.CreateVectorSplat(
        Ty->getElementCount(),
        Builder.CreateSExtOrTrunc(Builder.CreateAdd(Column, Builder.getInt32(ColumnOffset)),
                                  Ty->getElementType()));
    Builder.SetInsertPoint(chooseBlock(Step, Ty));
    Value *Offset = Builder.CreateMul(Step, Index);
    Builder.SetInsertPoint(chooseBlock({Initial, Offset}, Ty));
    return Builder.CreateAdd(Initial, Offset);
  }

  Value *recomputeValue(Field V, int ColumnOffset) {
    if (Nest.isColumnPhi(V.Whole) && !Nest.matchAffine(V.Whole)) {
      Value *Step = Nest.matchVectorStep(V);
      return Step ? emitVectorInduction(V, Step, ColumnOffset)
                  : emitValue(V.getIncoming(Nest.Columns->getHeader()), ColumnOffset - 1);
    }
    if (V.Index >= 0) {
      Value *Whole = emitValue({V.Whole}, ColumnOffset);
      Builder.SetInsertPoint(chooseBlock(Whole, V.getType()));
      return Builder.CreateExtractValue(Whole, V.Index);
    }
    if (Nest.Rows.isLoopInvariant(V.Whole))
      return V.Whole;
    if (AffineValue A = Nest.matchAffine(V.Whole))
      return emitAffine(Nest.shiftColumns(A, ColumnOffset), Row);
    auto *Source = cast<Instruction>(V.Whole);
    assert(!Source->mayReadOrWriteMemory() && "all loads are emitted first");
    Instruction *Clone = Source->clone();
    SmallVector<Value *> Operands;
    for (Use &Operand : Clone->operands())
      Operand = Operands.emplace_back(emitValue(Field::get(Operand), ColumnOffset));
    return insertClone(Clone, chooseBlock(Operands, Clone->getType()));
  }

  Value *emitByteCount(const NestAccess &Access, const q7_instruction &Desc, BasicBlock *Block) {
    if (!Access.End)
      return Builder.getInt32(Access.Bytes);
    Value *Count = emitAffine(Nest.getByteCount(Access), Block);
    if (Access.Bytes == Desc.access_bytes)
      return Count;
    Builder.SetInsertPoint(chooseBlock(Count, Count->getType()));
    return Builder.CreateBinaryIntrinsic(Intrinsic::smin, Count, Builder.getInt32(Access.Bytes));
  }

  /// Returns the data of a load run. A store run continues from Alignment, and updates it.
  Results emitRun(const AccessRun &Run, BasicBlock *Block, Value *&Alignment) {
    const NestAccess &First = Run.getFirst();
    Value *Pointer = emitAffine(First.Address, Block);
    Builder.SetInsertPoint(Block);
    Builder.SetCurrentDebugLocation(First.Source->getDebugLoc());
    if (First.IsStream && !First.IsStore)
      Alignment = createIntrinsic(Builder, Q7_OP_IVP_LA_PP, Pointer);
    Results Data;
    for (const NestAccess &Access : Run.Members) {
      Instruction *Clone = Access.Source->clone();
      auto [PointerUse, Desc, IsStore] = getAccess(*Clone);
      for (Use *Operand : getDataOperands(*Clone))
        *Operand = emitValue(Field::get(*Operand), Access.ColumnOffset);
      *PointerUse = Pointer;
      if (Desc && Desc->mode != Q7_MODE_POST_SIZE)
        PointerUse[1] = Access.IsStream ? emitByteCount(Access, *Desc, Block) : Builder.getInt32(0);
      if (Access.IsStream)
        *find_if(Clone->operands(), isAlignmentRegister) = Alignment;
      insertClone(Clone, Block);

      Builder.SetInsertPoint(Block);
      Value *Step = Builder.getInt32(Access.Bytes);
      if (Access.IsStream) {
        Alignment = Builder.CreateExtractValue(Clone, !IsStore);
        if (Desc->mode == Q7_MODE_POST_COUNT)
          Step = Builder.CreateExtractValue(Clone, !IsStore + 1);
      }
      Pointer = Builder.CreatePtrAdd(Pointer, Step);
      if (!IsStore)
        Data.push_back(Access.IsStream ? Builder.CreateExtractValue(Clone, 0) : Clone);
    }
    if (First.IsStream && First.IsStore)
      Alignment = createIntrinsic(Builder, Q7_OP_IVP_SAPOS_FP, {Alignment, Pointer});
    return Data;
  }

  void emitLoads() {
    SmallVector<Results> Loaded(Nest.Runs.size());
    for (auto [Run, Data] : zip(Nest.Runs, Loaded)) {
      const NestAccess &First = Run.getFirst();
      if (First.IsStore)
        continue;
      bool IsCarried = Run.NextRowRun >= 0;
      bool IsInvariant =
          First.Address.isRowInvariant() && (!First.End || First.End.isRowInvariant());
      Value *Alignment = nullptr;
      Data = emitRun(Run, IsCarried || IsInvariant ? Strip : Row, Alignment);
      for (auto [Access, Result] : zip(Run.Members, Data)) {
        if (IsCarried)
          Result = createRowPhi(Result);
        Values[{Access.Source, Access.IsStream ? 0 : -1, Access.ColumnOffset}] = Result;
      }
    }
    for (auto [Run, Data] : zip(Nest.Runs, Loaded))
      if (Run.NextRowRun >= 0)
        for (auto [Phi, Next] : zip_equal(Data, Loaded[Run.NextRowRun]))
          cast<PHINode>(Phi)->addIncoming(Next, Row);
  }

  /// The store streams share one alignment register, as each flush clears it.
  void emitStores() {
    PHINode *Cleared = nullptr;
    Value *Alignment = nullptr;
    for (const AccessRun &Run : Nest.Runs) {
      if (!Run.getFirst().IsStore)
        continue;
      if (Run.getFirst().IsStream && !Cleared) {
        Builder.SetInsertPoint(Strip);
        Alignment = Cleared = createRowPhi(createIntrinsic(Builder, Q7_OP_IVP_ZALIGN, {}));
      }
      emitRun(Run, Row, Alignment);
    }
    if (Cleared)
      Cleared->addIncoming(Alignment, Row);
  }

  const RowNest &Nest;
  IRBuilderBase &Builder;
  function_ref<Value *(const SCEV *)> ExpandInvariant;
  LoopAliasScopes Scopes;
  BasicBlock *Entry = nullptr, *Strip = nullptr, *Row = nullptr;
  PHINode *Column = nullptr;
  DenseMap<std::tuple<Value *, int, int>, Value *> Values; ///< by field and column offset
  DenseMap<std::pair<const SCEV *, const SCEV *>, Value *> FirstRowValues;
  DenseMap<std::pair<Value *, const SCEV *>, PHINode *> RowValues;
  SmallVector<std::pair<PHINode *, Value *>> Inductions; ///< each with its step
};

} // namespace

void Q7::emitColumnStrips(const RowNest &Nest, IRBuilderBase &Builder,
                          function_ref<Value *(const SCEV *)> ExpandInvariant, Value *RowCount,
                          Value *ColumnCount) {
  StripEmitter(Nest, Builder, ExpandInvariant).run(RowCount, ColumnCount);
}
