// Lowers the conversions between opaque register types and C types to instructions. No instruction
// loads or stores an accumulator, so it is moved through vector registers in parts.

#include "lib/isa/constants.h"
#include "llvm-target/Intrinsics/IntrinsicInfo.h"
#include "llvm-target/Intrinsics/OpaqueTypes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

constexpr Align VectorAlignment = Align::Constant<Q7_VECTOR_BYTES>();

unsigned getLaneCount(Type *Vector) { return cast<FixedVectorType>(Vector)->getNumElements(); }

class ConversionExpander : IRBuilder<> {
public:
  explicit ConversionExpander(Instruction &Conversion)
      : IRBuilder(&Conversion), Layout(Conversion.getDataLayout()) {}

  Value *expandToOpaqueType(Value *CValue, Type *OpaqueType) {
    if (isa<UndefValue>(CValue))
      return UndefValue::get(OpaqueType);
    switch (Q7::getOpaqueTypeFile(OpaqueType).value_or(Q7_FILE_WVEC)) {
    case Q7_FILE_PR:
      return moveToPairRegister(CValue);
    case Q7_FILE_GVR:
      return emitInstruction(Q7_OP_IVP_MOVGATHERD, {CValue});
    case Q7_FILE_VALIGN:
      return moveToAlignmentRegister(CValue);
    default:
      return moveToAccumulator(CValue);
    }
  }

  Value *expandToCType(Value *Opaque, Type *CType) {
    switch (Q7::getOpaqueTypeFile(Opaque->getType()).value_or(Q7_FILE_WVEC)) {
    case Q7_FILE_PR: {
      Value *Words = CreateBitCast(emitInstruction(Q7_OP_IVP_MOVVPR, {Opaque}), getVectorType(32));
      auto ExtractWord = [&](uint64_t Lane) {
        return CreateZExt(CreateExtractElement(Words, Lane), CType);
      };
      return CType->isIntegerTy(32) ? ExtractWord(0)
                                    : CreateOr(ExtractWord(0), CreateShl(ExtractWord(1), 32));
    }
    case Q7_FILE_GVR:
      return CreateBitCast(emitInstruction(Q7_OP_IVP_GATHERDNX16, {Opaque}), CType);
    case Q7_FILE_VALIGN: {
      Value *Slot = createStackSlot();
      emitInstruction(Q7_OP_IVP_SALIGN_I, {Opaque, Slot, getInt32(0)});
      return CreateBitCast(CreateAlignedLoad(getVectorType(32), Slot, VectorAlignment), CType);
    }
    default:
      return CreateBitCast(moveFromAccumulator(Opaque, getLaneCount(CType)), CType);
    }
  }

  /// Folds the conversion into User, a truncation or a store. Returns the replacement, or null.
  Value *foldIntoUser(Instruction &User, Value *Conversion, Value *Opaque) {
    SetInsertPoint(&User);
    if (auto *Store = dyn_cast<StoreInst>(&User))
      return Q7::getOpaqueTypeFile(Opaque->getType()) == Q7_FILE_VALIGN && Store->isSimple() &&
                     Store->getValueOperand() == Conversion && Store->getAlign() >= VectorAlignment
                 ? emitInstruction(Q7_OP_IVP_SALIGN_I,
                                   {Opaque, Store->getPointerOperand(), getInt32(0)})
                 : nullptr;
    if (Q7::getOpaqueTypeFile(Opaque->getType()) != Q7_FILE_WVEC ||
        User.getType()->getPrimitiveSizeInBits() != 8 * Q7_VECTOR_BYTES)
      return nullptr;
    unsigned Bits = User.getType()->getScalarSizeInBits();
    auto SelectOpcode = [&](q7_opcode For8, q7_opcode For16, q7_opcode For32) {
      return Bits == 8 ? For8 : Bits == 16 ? For16 : For32;
    };
    const APInt *Amount = nullptr;
    if (match(&User, m_Trunc(m_Specific(Conversion))))
      return emitInstruction(
          SelectOpcode(Q7_OP_IVP_PACKL2NX24, Q7_OP_IVP_PACKLNX48, Q7_OP_IVP_PACKLN_2X96), {Opaque});
    if (match(&User, m_Trunc(m_Shr(m_Specific(Conversion), m_APInt(Amount)))) &&
        Amount->ule(Bits == 8 ? 23 : 32))
      return emitInstruction(
          SelectOpcode(Q7_OP_IVP_PACKVRNR2NX24, Q7_OP_IVP_PACKVRNRNX48, Q7_OP_IVP_PACKVRNRN_2X64W),
          {Opaque, getInt32(Amount->getZExtValue())});
    return nullptr;
  }

private:
  Value *emitInstruction(q7_opcode Opcode, ArrayRef<Value *> Arguments) {
    return Q7::createIntrinsic(*this, Opcode, Arguments);
  }

  Type *getVectorType(unsigned Bits) {
    return FixedVectorType::get(getIntNTy(Bits), 8 * Q7_VECTOR_BYTES / Bits);
  }

  Value *createStackSlot() {
    InsertPointGuard Guard(*this);
    SetInsertPointPastAllocas(GetInsertBlock()->getParent());
    AllocaInst *Slot = CreateAlloca(getVectorType(32));
    Slot->setAlignment(VectorAlignment);
    return Slot;
  }

  Value *createSplat(Value *Scalar, unsigned Bits) {
    return CreateVectorSplat(512 / Bits, CreateTrunc(Scalar, getIntNTy(Bits)));
  }

  /// Part Number of Wide: one register of lanes, each truncated to Bits.
  Value *extractPart(Value *Wide, unsigned Bits, unsigned Number) {
    unsigned Lanes = 8 * Q7_VECTOR_BYTES / Bits;
    Value *Scalar = getSplatValue(Wide);
    if (Bits == 64 && Scalar)
      return CreateShuffleVector(createSplat(Scalar, 32), createSplat(CreateLShr(Scalar, 32), 32),
                                 ArrayRef(createInterleaveMask(16, 2)).take_front(16));
    if (Bits == 64) // which is no legal type

      return extractPart(CreateBitCast(Wide, FixedVectorType::get(
                                                 getInt32Ty(), 2 * getLaneCount(Wide->getType()))),
                         32, Number);
    if (Scalar)
      return createSplat(Scalar, Bits);
    Value *Narrow = Wide;
    match(Wide, m_ZExtOrSExt(m_Value(Narrow)));
    return CreateIntCast(
        CreateShuffleVector(Narrow, createSequentialMask(Number * Lanes, Lanes, 0)),
        getVectorType(Bits), isa<SExtInst>(Wide));
  }

  Value *moveToAccumulator(Value *Wide) {
    if (match(Wide, m_Zero()))
      return emitInstruction(Q7_OP_IVP_CVT48UNX32L, {Constant::getNullValue(getVectorType(32))});
    unsigned Lanes = getLaneCount(Wide->getType()), Whole = Wide->getType()->getScalarSizeInBits();
    unsigned Half = Whole / 2;
    const Value *Lane = getSplatValue(Wide) ? getSplatValue(Wide) : Wide;
    bool FitsSigned = ComputeNumSignBits(Lane, Layout) > Half;
    auto EmitPair = [&](q7_opcode Opcode, unsigned Bits) {
      return emitInstruction(Opcode, {extractPart(Wide, Bits, 1), extractPart(Wide, Bits, 0)});
    };
    if (Lanes == 16)
      return FitsSigned
                 ? emitInstruction(Q7_OP_IVP_MULN_2X32, {extractPart(Wide, 32, 0),
                                                         ConstantInt::get(getVectorType(32), 1)})
                 : EmitPair(Q7_OP_IVP_CVT96UN_2X64, 64);
    bool Is24 = Lanes == 64;
    if (FitsSigned)
      return EmitPair(Is24 ? Q7_OP_IVP_CVT24S2NX16 : Q7_OP_IVP_CVT48SNX32, Half);
    if (computeKnownBits(Lane, Layout).countMinLeadingZeros() >= Half)
      return EmitPair(Is24 ? Q7_OP_IVP_CVT24U2NX16 : Q7_OP_IVP_CVT48UNX32, Half);
    Value *Low = EmitPair(Is24 ? Q7_OP_IVP_CVT24UNX32L : Q7_OP_IVP_CVT48UN_2X64L, Whole);
    return emitInstruction(Is24 ? Q7_OP_IVP_CVT24UNX32H : Q7_OP_IVP_CVT48UN_2X64H,
                           {Low, extractPart(Wide, Whole, 3), extractPart(Wide, Whole, 2)});
  }

  Value *moveFromAccumulator(Value *Opaque, unsigned Lanes) {
    if (Lanes == 16)
      return CreateShuffleVector(emitInstruction(Q7_OP_IVP_PACKLN_2X96, {Opaque}),
                                 emitInstruction(Q7_OP_IVP_PACKHN_2X64W, {Opaque}),
                                 createInterleaveMask(16, 2));
    constexpr q7_opcode Of24[] = {Q7_OP_IVP_CVT32S2NX24LL, Q7_OP_IVP_CVT32S2NX24LH,
                                  Q7_OP_IVP_CVT32S2NX24HL, Q7_OP_IVP_CVT32S2NX24HH};
    constexpr q7_opcode Of48[] = {Q7_OP_IVP_CVT64SNX48LL, Q7_OP_IVP_CVT64SNX48LH,
                                  Q7_OP_IVP_CVT64SNX48HL, Q7_OP_IVP_CVT64SNX48HH};
    SmallVector<Value *, 4> Quarters;
    for (q7_opcode Opcode : Lanes == 64 ? Of24 : Of48)
      Quarters.push_back(Q7::createIntrinsic(*this, Opcode, {Opaque}, {getVectorType(32)}));
    return concatenateVectors(*this, Quarters);
  }

  Value *moveToAlignmentRegister(Value *CValue) {
    if (match(CValue, m_Zero()))
      return emitInstruction(Q7_OP_IVP_ZALIGN, {});
    auto *Load = dyn_cast<LoadInst>(CValue);
    if (Load && Load->isSimple() && Load->getAlign() >= VectorAlignment) {
      SetInsertPoint(Load);
      return emitInstruction(Q7_OP_IVP_LALIGN_I, {Load->getPointerOperand(), getInt32(0)});
    }
    Value *Slot = createStackSlot();
    CreateAlignedStore(CreateBitCast(CValue, getVectorType(32)), Slot, VectorAlignment);
    return emitInstruction(Q7_OP_IVP_LALIGN_I, {Slot, getInt32(0)});
  }

  Value *moveToPairRegister(Value *CValue) {
    if (CValue->getType()->isIntegerTy(64)) {
      return emitInstruction(Q7_OP_IVP_DEXTRPRN_2X32,
                             {createSplat(CreateLShr(CValue, 32), 32), createSplat(CValue, 32),
                              getInt32(0), getInt32(0)});
    }
    Value *Vector = nullptr;
    uint64_t Lane = 0;
    if (match(CValue, m_ExtractElt(m_Value(Vector), m_ConstantInt(Lane))) &&
        Vector->getType() == getVectorType(32) && Lane < 16)
      return emitInstruction(Q7_OP_IVP_EXTRPRN_2X32, {Vector, getInt32(Lane)});
    // A move through an address register has three times the latency.
    for (auto [ToAddress, ToFactors] : {std::pair(Q7_OP_IVP_EXTRN_2X32, Q7_OP_IVP_EXTRPRN_2X32),
                                        {Q7_OP_IVP_EXTRVRN_2X32, Q7_OP_IVP_EXTRPRVRN_2X32}})
      if (auto *Extract = dyn_cast<CallInst>(CValue); Q7::getIntrinsicOpcode(Extract) == ToAddress)
        return emitInstruction(ToFactors, {Extract->getArgOperand(0), Extract->getArgOperand(1)});
    // Unlike a scalar load, a vector load has a post-increment form.
    if (isa<LoadInst>(CValue) && CValue->hasOneUse())
      return emitInstruction(
          Q7_OP_IVP_EXTRPRN_2X32,
          {CreateInsertElement(getVectorType(32), CValue, uint64_t(0)), getInt32(0)});
    return emitInstruction(Q7_OP_IVP_MOVPRA32, {CValue});
  }

  const DataLayout &Layout;
};

void foldIntoUsers(Instruction &Conversion, Value *Opaque,
                   SmallVectorImpl<WeakTrackingVH> &MaybeDead) {
  SmallVector<User *> Users(Conversion.users());
  for (User *Direct : Conversion.users())
    if (match(Direct, m_Shr(m_Value(), m_Constant())))
      copy_if(Direct->users(), std::back_inserter(Users), IsaPred<TruncInst>);
  for (User *Each : Users) {
    auto *Old = cast<Instruction>(Each);
    if (Value *New = ConversionExpander(Conversion).foldIntoUser(*Old, &Conversion, Opaque)) {
      MaybeDead.push_back(Old->getOperand(0));
      Old->replaceAllUsesWith(New);
      Old->eraseFromParent();
    }
  }
}

/// Whether this fills an accumulator or an alignment register from constants and scalars.
bool isRematerializable(const Value *V) {
  std::optional<q7_file_id> File = Q7::getOpaqueTypeFile(V->getType());
  const auto *Call = dyn_cast<CallInst>(V);
  std::optional<q7_opcode> Opcode = Q7::getIntrinsicOpcode(Call);
  if (!Opcode || (File != Q7_FILE_WVEC && File != Q7_FILE_VALIGN) || !Call->doesNotAccessMemory())
    return false;
  return all_of(Call->args(), [&](const Value *Argument) {
    return isa<Constant>(Argument) ||
           (Argument->getType()->isVectorTy() && getSplatValue(Argument)) ||
           (Q7::getIntrinsicOpcode(Argument) == Q7_OP_IVP_CVT24UNX32L &&
            isRematerializable(Argument));
  });
}

bool isAccumulator(const Value *V) { return Q7::getOpaqueTypeFile(V->getType()) == Q7_FILE_WVEC; }

/// Whether at most MaxLength operations compute the accumulator V from other register files.
bool isShortAccumulatorChain(const Value *V, int MaxLength) {
  const auto *Call = dyn_cast<CallInst>(V);
  return MaxLength > 0 && isAccumulator(V) && Q7::getIntrinsicOpcode(Call) &&
         Call->doesNotAccessMemory() && all_of(Call->args(), [&](const Value *Argument) {
           return isAccumulator(Argument) ? isShortAccumulatorChain(Argument, MaxLength - 1)
                                          : !Q7::getOpaqueTypeFile(Argument->getType());
         });
}

/// Appends the uses, in loops, of accumulators that are invariant there and cheap to recompute.
/// Each would occupy one of four registers throughout its loop, and be copied for each use.
void collectInvariantAccumulatorUses(Function &F, const LoopInfo &Loops,
                                     SmallVectorImpl<Use *> &Uses) {
  constexpr int MaxChainLength = 2;
  for (Instruction &I : instructions(F)) {
    if (!isShortAccumulatorChain(&I, MaxChainLength) || isRematerializable(&I))
      continue;
    for (Use &U : I.uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      const Loop *L = Loops.getLoopFor(Phi ? Phi->getIncomingBlock(U) : User->getParent());
      if (L && !L->contains(&I))
        Uses.push_back(&U);
    }
  }
}

/// An alignment register that an outer loop passes on cleared would be live through the inner loop.
void replaceClearedAlignments(Function &F, const LoopInfo &Loops) {
  for (BasicBlock &Block : F)
    if (const Loop *L = Loops.getLoopFor(&Block); L && !L->isInnermost())
      for (PHINode *Phi : to_vector(make_pointer_range(Block.phis())))
        if (Q7::getOpaqueTypeFile(Phi->getType()) == Q7_FILE_VALIGN &&
            Q7::isClearedAlignment(Phi)) {
          IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
          Phi->replaceAllUsesWith(Q7::createIntrinsic(Builder, Q7_OP_IVP_ZALIGN, {}));
          Phi->eraseFromParent();
        }
}

Instruction *rematerializeBefore(Instruction *Definition, Instruction *InsertBefore) {
  Instruction *Copy = Definition->clone();
  Copy->insertBefore(InsertBefore->getIterator());
  for (Use &Operand : Copy->operands())
    if (isRematerializable(Operand) || isAccumulator(Operand))
      Operand.set(rematerializeBefore(cast<Instruction>(Operand), Copy));
  return Copy;
}

} // namespace

bool Q7::expandConversions(Function &F) {
  SmallVector<Instruction *> Conversions;
  for (Instruction &I : instructions(F))
    if (matchToOpaqueType(&I) || matchToCType(&I))
      Conversions.push_back(&I);
  SmallVector<WeakTrackingVH> MaybeDead;
  for (Instruction *Conversion : Conversions) {
    Value *Source = Conversion->getOperand(0), *Result = nullptr;
    if (matchToOpaqueType(Conversion)) {
      Result = ConversionExpander(*Conversion).expandToOpaqueType(Source, Conversion->getType());
    } else {
      foldIntoUsers(*Conversion, Source, MaybeDead);
      Result = Conversion->use_empty()
                   ? PoisonValue::get(Conversion->getType())
                   : ConversionExpander(*Conversion).expandToCType(Source, Conversion->getType());
    }
    Conversion->replaceAllUsesWith(Result);
    Conversion->eraseFromParent();
    MaybeDead.append({Source, Result});
  }
  erase_if(MaybeDead, [](Value *V) { return !isa_and_present<Instruction>(V); });
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  return !Conversions.empty();
}

bool Q7::isClearedAlignment(Value *V) {
  SmallPtrSet<Value *, 8> Visited;
  for (SmallVector<Value *> Worklist = {V}; !Worklist.empty();) {
    Value *Next = Worklist.pop_back_val();
    std::optional<q7_opcode> Opcode = getIntrinsicOpcode(Next);
    auto *Phi = dyn_cast<PHINode>(Next);
    if (!Phi && Opcode != Q7_OP_IVP_ZALIGN && Opcode != Q7_OP_IVP_SAPOS_FP)
      return false;
    if (Phi && Visited.insert(Phi).second)
      append_range(Worklist, Phi->incoming_values());
  }
  return true;
}

bool Q7::rematerializeConstants(Function &F) {
  if (none_of(instructions(F), [](Instruction &I) { return getOpaqueTypeFile(I.getType()); }))
    return false;
  LoopInfo Loops{DominatorTree(F)};
  replaceClearedAlignments(F, Loops);
  SmallVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    if (isRematerializable(&I))
      for (Use &U : I.uses())
        if (!isRematerializable(U.getUser()))
          Uses.push_back(&U);
  collectInvariantAccumulatorUses(F, Loops, Uses);
  SmallVector<WeakTrackingVH> MaybeDead;
  for (Use *U : Uses) {
    auto *Definition = cast<Instruction>(U->get());
    MaybeDead.push_back(Definition);
    if (auto *Phi = dyn_cast<PHINode>(U->getUser())) {
      // A definition shared by two successors could be a fifth live accumulator.
      BasicBlock *From = Phi->getIncomingBlock(*U);
      if (isAccumulator(Phi))
        if (BasicBlock *Edge = SplitCriticalEdge(From, Phi->getParent()))
          From = Edge;
      Phi->setIncomingValueForBlock(From, rematerializeBefore(Definition, From->getTerminator()));
    } else {
      U->set(rematerializeBefore(Definition, cast<Instruction>(U->getUser())));
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  return !Uses.empty();
}
