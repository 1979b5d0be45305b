#include "llvm-target/Vectorize/Lowering/StreamLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static constexpr unsigned MaxOwnPointers = 7;

void StreamLowering::assignAlignmentRegisters() {
  SmallVector<const AccessGroup *> Candidates;
  for (const AccessGroup &S : Model.Groups)
    if (S.Step > 0 && !S.IsMasked && S.Inner.empty())
      Candidates.push_back(&S);
  // Stores have priority. The other streams share two registers for loads and one for stores.
  sort(Candidates, [](const AccessGroup *A, const AccessGroup *B) {
    return std::tuple(A->IsStore, A->getOverlapBytes(), B) >
           std::tuple(B->IsStore, B->getOverlapBytes(), A);
  });
  for (size_t DedicatedCount = std::min<size_t>(Candidates.size(), 4);; --DedicatedCount) {
    DedicatedStreams = {llvm::from_range, ArrayRef(Candidates).take_front(DedicatedCount)};
    auto CountSharingStreams = [&](bool IsStore) {
      return count_if(Model.Groups, [&](const AccessGroup &S) {
        return S.IsStore == IsStore && !S.IsMasked && S.Step && !DedicatedStreams.contains(&S);
      });
    };
    if (DedicatedCount + std::min<size_t>(CountSharingStreams(false), 2) +
            (CountSharingStreams(true) > 0) <=
        4)
      return;
  }
}

unsigned StreamLowering::getAccessLaneBits(const AccessGroup &S) const {
  return (getVectorStep(S) % VectorBytes ? 16 : 8) * S.Bytes;
}

/// The aligning store that truncates lanes of Lane bits to the elements of S.
static q7_opcode getStoreOpcode(unsigned Lane, const AccessGroup &S, bool IsCounted) {
  if (Lane == 8U * S.Bytes)
    return IsCounted ? Q7_OP_IVP_SAV2NX8_XP : Q7_OP_IVP_SA2NX8_IP;
  if (Lane == 16)
    return IsCounted ? Q7_OP_IVP_SAVNX8U_XP : Q7_OP_IVP_SANX8U_IP;
  return IsCounted ? Q7_OP_IVP_SAVN_2X16U_XP : Q7_OP_IVP_SAN_2X16U_IP;
}

static bool isSignExtending(const LoopModel &Model, const AccessGroup &S) {
  return Model.Loads[S.Members[0]].IsSigned;
}

/// Gives Builder the source location of the first scalar access of S, for debuggers and checkers.
static void setAccessLocation(IRBuilderBase &Builder, const LoopModel &Model,
                              const AccessGroup &S) {
  const std::vector<StridedAccess> &Members = S.IsStore ? Model.Stores : Model.Loads;
  auto Found = find_if(Model.Accesses, [&](const Access &Scalar) {
    const DebugLoc &Location = Scalar.Source->getDebugLoc();
    return Location && Location.getLine() && isa<StoreInst>(Scalar.Source) == S.IsStore &&
           any_of(S.Members, [&](unsigned Index) { return Members[Index].Start == Scalar.Start; });
  });
  if (Found != Model.Accesses.end())
    Builder.SetCurrentDebugLocation(Found->Source->getDebugLoc());
}

Value *StreamLowering::emitAligningLoad(IRBuilderBase &Builder, const AccessGroup &S, Value *&Align,
                                        Value *&Pointer, Value *Bytes) {
  IRBuilderBase::InsertPointGuard Guard(Builder);
  setAccessLocation(Builder, Model, S);
  Registers Results = VB.createMultiResultOp(
      Builder,
      getAligningLoadOpcode(getAccessLaneBits(S), S.Bytes, isSignExtending(Model, S), Bytes),
      ArrayRef({Align, Pointer, Bytes}).drop_back(!Bytes));
  Align = Results[1];
  Pointer = Builder.CreatePtrAdd(Pointer, Bytes ? Results[2] : VB.getInt32(getAccessBytes(S)));
  return Results[0];
}

void StreamLowering::emitAligningStore(const AccessGroup &S, Value *Data, Value *&Align,
                                       Value *&Pointer, Value *Bytes) {
  IRBuilderBase::InsertPointGuard Guard(VB.BodyBuilder);
  setAccessLocation(VB.BodyBuilder, Model, S);
  Registers Results =
      VB.createMultiResultOp(VB.BodyBuilder, getStoreOpcode(getAccessLaneBits(S), S, Bytes),
                             ArrayRef({Data, Align, Pointer, Bytes}).drop_back(!Bytes));
  Align = Results[0];
  Pointer =
      VB.BodyBuilder.CreatePtrAdd(Pointer, Bytes ? Results[1] : VB.getInt32(getAccessBytes(S)));
}

std::tuple<Value *, Value *, Value *> StreamLowering::prepareReverseAccess(const AccessGroup &S,
                                                                           unsigned Part) {
  int Width = getAccessBytes(S), Lane = getAccessLaneBits(S), Size = Lane / 8;
  // The gap below the last iteration must not be accessed.
  int OverlapBytes = S.getOverlapBytes();
  IRBuilder<> &B = VB.BodyBuilder;
  Value *TotalOffset = VB.PreheaderBuilder.CreateMul(Context.Count, VB.getInt32(S.Step));
  Value *Lowest = VB.PreheaderBuilder.CreatePtrAdd(
      S.Pointer, VB.PreheaderBuilder.CreateAdd(TotalOffset, VB.getInt32(S.Bytes - OverlapBytes)));
  Value *Below = Context.getRemainingCount(-S.Step, OverlapBytes - int(Part + 1) * Width);
  Value *Control = VB.getConstantVector(
      8, [&](int Byte) { return VectorBytes - Size - Byte + 2 * (Byte % Size); });
  if (!Context.IsPartial && !OverlapBytes)
    return {B.CreatePtrAdd(Lowest, Below), nullptr, Control};
  Value *Missing = B.CreateBinaryIntrinsic(Intrinsic::smin, Below, VB.getInt32(0));
  Value *Shift =
      VB.createOp(Q7_OP_IVP_MOVVA8, B.CreateMul(Missing, VB.getInt32(VectorBytes / Width)));
  return {B.CreatePtrAdd(Lowest, B.CreateSub(Below, Missing)),
          Context.getRemainingCount(-S.Step, OverlapBytes - int(Part) * Width),
          VB.createOp(Q7_OP_IVP_ADD2NX8, {Control, Shift})};
}

void StreamLowering::loadForwardGroup(const AccessGroup &S, LoadedGroup &Read) {
  int Width = getAccessBytes(S), Accesses = getAccessCount(S), OverlapBytes = S.getOverlapBytes();
  bool LooksAhead = OverlapBytes > 0, IsDedicated = DedicatedStreams.contains(&S);
  bool IsCounted =
      Context.IsPartial || LooksAhead || (OverlapBytes && (!Context.HasTail || Context.Remaining));
  auto GetByteCount = [&](int Access) {
    return Context.getRemainingCount(S.Step, OverlapBytes - Access * Width, S.Repeat);
  };
  Registers &Window = Read.Window;
  Value *Pointer = S.Pointer, *Align = nullptr;

  if (!IsDedicated) {
    // With many streams, derive each address from the previous one to save address registers.
    bool IsRelative =
        S.Distance && Model.Groups.size() > MaxOwnPointers && LoadedGroups.lookup(&S - 1).Pointer;
    Pointer = IsRelative ? VB.BodyBuilder.CreatePtrAdd(LoadedGroups[&S - 1].Pointer, S.Distance)
                         : Context.readCarried(Carried[&S].Pointer, [&] { return S.Pointer; });
    Read.Pointer = Pointer;
    if (!S.Inner.empty()) {
      Context.updateCarried(Carried[&S].Pointer,
                            VB.BodyBuilder.CreatePtrAdd(Pointer, VB.getInt32(Accesses * Width)));
      Pointer = InnerLoops.createPointerInduction(S, Pointer);
    }
    Align = VB.createOp(Q7_OP_IVP_LA_PP, Pointer);
    for (int Access = 0; Access < Accesses + LooksAhead; ++Access) {
      Window.push_back(emitAligningLoad(VB.BodyBuilder, S, Align, Pointer,
                                        IsCounted ? GetByteCount(Access) : nullptr));
      if (Access + 1 == Accesses && S.Inner.empty() && !IsRelative)
        Context.updateCarried(Carried[&S].Pointer, Pointer);
    }
    return;
  }

  Value *First = nullptr;
  if (!Carried[&S].Pointer) {
    Align = VB.createMultiResultOp(VB.PreheaderBuilder, Q7_OP_IVP_LA_PP, Pointer)[0];
    if (LooksAhead)
      First = emitAligningLoad(VB.PreheaderBuilder, S, Align, Pointer,
                               Context.scaleCount(Context.Count, S.Step, OverlapBytes, S.Repeat));
  }
  Pointer = Context.readCarried(Carried[&S].Pointer, [&] { return Pointer; });
  Align = Context.readCarried(Carried[&S].Alignment, [&] { return Align; });
  if (LooksAhead)
    Window.push_back(Context.readCarried(Carried[&S].LastData, [&] { return First; }));
  for (int Access = LooksAhead; Access < Accesses + LooksAhead; ++Access)
    Window.push_back(emitAligningLoad(VB.BodyBuilder, S, Align, Pointer,
                                      IsCounted ? GetByteCount(Access) : nullptr));
  Context.updateCarried(Carried[&S].Pointer, Pointer);
  Context.updateCarried(Carried[&S].Alignment, Align);
  if (LooksAhead)
    Context.updateCarried(Carried[&S].LastData, Window.back());
}

void StreamLowering::loadGroup(const AccessGroup &S) {
  LoadedGroup Read{{}, {}, isSignExtending(Model, S)};
  if (!S.Step) {
    Read.Pointer = InnerLoops.createPointerInduction(S, S.Pointer);
    LoadedGroups[&S] = Read;
    return;
  }
  if (S.Step > 0)
    loadForwardGroup(S, Read);
  for (unsigned Part = 0; S.Step < 0 && Part < getAccessCount(S); ++Part) {
    auto [Pointer, Bytes, Control] = prepareReverseAccess(S, Part);
    Value *Align = VB.createOp(Q7_OP_IVP_LA_PP, Pointer);
    Read.Window.push_back(VB.createOp(
        Q7_OP_IVP_SHFL2NX8, {emitAligningLoad(VB.BodyBuilder, S, Align, Pointer, Bytes), Control}));
  }

  // Deinterleave all members together, so that they can share selects.
  unsigned Lane = getAccessLaneBits(S), Bits = std::max(8U * S.Bytes, MinBits);
  Registers All = Widener.permuteLanes(
      Read.Window, Bits, S.Members.size() * Plan.getPartCount(Bits), std::min(Lane, Bits),
      [&](int LaneIndex) {
        int Offset = Model.Loads[S.Members[LaneIndex / Plan.VF]].Offset;
        return (LaneIndex % Plan.VF / S.Repeat * std::abs(S.getStride()) + Offset) * Lane / 8;
      });
  for (size_t First = 0; First < All.size(); First += Plan.getPartCount(Bits))
    Read.Members.emplace_back(ArrayRef(All).slice(First, Plan.getPartCount(Bits)));
  LoadedGroups[&S] = Read;
}

WideValue StreamLowering::lowerLoad(Expr *N, unsigned Bits) {
  const AccessGroup &S = Model.Groups[Model.Loads[N->Index].GroupIndex];
  if (!S.Step)
    return loadBroadcast(S, N->isSigned(), Bits);
  const LoadedGroup &Read = LoadedGroups[&S];
  WideValue Raw{std::max(8U * S.Bytes, MinBits),
                Read.Members[find(S.Members, N->Index) - S.Members.begin()]};
  return Raw.Bits == getAccessLaneBits(S) && N->isSigned() == Read.IsSigned
             ? Raw
             : Alu.extendInRegister(Raw, 8 * S.Bytes, N->isSigned());
}

Registers StreamLowering::interleaveMembers(const AccessGroup &S, bool OfMasks) {
  unsigned Lane = getAccessLaneBits(S), Bits = std::max(Lane, MinBits);
  int Stride = std::abs(S.getStride());
  Registers Sources;
  SmallVector<std::function<int(int)>> Members(Stride);
  SmallDenseMap<Value *, int> SourceIndices;
  auto AddSources = [&](const Registers &Parts) {
    SmallVector<int> Indices;
    for (Value *Part : Parts) {
      if (SourceIndices.try_emplace(Part, Sources.size()).second)
        Sources.push_back(Part);
      Indices.push_back(SourceIndices[Part]);
    }
    return [=](int Byte) { return Indices[Byte / VectorBytes] * VectorBytes + Byte % VectorBytes; };
  };
  // Elements that are only copied are permuted directly from the loaded registers.
  bool OnlyMoves = !OfMasks && all_of(S.Members, [&](unsigned Index) {
    Expr *N = Model.Stores[Index].Stored, *Copy = N->stripNoopCasts(8 * S.Bytes);
    const AccessGroup *From =
        Copy->Kind == Op::Load ? &Model.Groups[Model.Loads[Copy->Index].GroupIndex] : nullptr;
    return N->IsUniform || (From && From->Repeat == 1 && From->Bytes >= S.Bytes &&
                            getAccessLaneBits(*From) >= Lane);
  });
  for (unsigned Index : S.Members) {
    const StridedAccess &Store = Model.Stores[Index];
    if (OnlyMoves && !Store.Stored->IsUniform) {
      const StridedAccess &Load = Model.Loads[Store.Stored->stripNoopCasts(8 * S.Bytes)->Index];
      const AccessGroup &From = Model.Groups[Load.GroupIndex];
      int Size = getAccessLaneBits(From) / 8, Spacing = std::abs(From.getStride());
      Members[Store.Offset] = [=, MapByte = AddSources(LoadedGroups[&From].Window)](int LaneIndex) {
        return MapByte((LaneIndex * Spacing + Load.Offset) * Size);
      };
      continue;
    }
    WideValue Data =
        Widener.widen(OfMasks ? DAG.createSelect(DAG.createAnd(Context.getActiveMask(), Store.Mask),
                                                 DAG.getConstant(-1), DAG.getConstant(0))
                              : Store.Stored,
                      Bits);
    Members[Store.Offset] = [=, MapByte = AddSources(Data.Parts)](int LaneIndex) {
      return MapByte(Data.getByteOffset(LaneIndex));
    };
  }
  int Gap = OfMasks ? AddSources({VB.getSplat(Int(0), 8)})(0) : -1;
  return Widener.permuteLanes(Sources, Lane, getAccessCount(S), Lane, [&](int LaneIndex) {
    return Members[LaneIndex % Stride] ? Members[LaneIndex % Stride](LaneIndex / Stride) : Gap;
  });
}

void StreamLowering::storeGroup(const AccessGroup &S, ArrayRef<Value *> Data,
                                ArrayRef<Value *> Masks) {
  bool IsDedicated = DedicatedStreams.contains(&S);
  LoopCarriedValue &Alignment = IsDedicated ? Carried[&S].Alignment : SharedStoreAlignment;
  Context.readCarried(Alignment, [&] {
    return VB.createMultiResultOp(VB.PreheaderBuilder, Q7_OP_IVP_ZALIGN, {})[0];
  });
  Value *Align = Alignment->Current;
  if (S.Step < 0) {
    for (auto [Part, Register] : enumerate(Data)) {
      auto [Pointer, Bytes, Control] = prepareReverseAccess(S, Part);
      emitAligningStore(S, VB.createOp(Q7_OP_IVP_SHFL2NX8, {Register, Control}), Align, Pointer,
                        Bytes);
      Align = VB.createOp(Q7_OP_IVP_SAPOS_FP, {Align, Pointer});
    }
  } else {
    Value *Pointer = Context.readCarried(Carried[&S].Pointer, [&] { return S.Pointer; });
    for (auto [Part, Register] : enumerate(Data))
      if (S.IsCompressStore) {
        Registers Order = VB.createMultiResultOp(
            VB.BodyBuilder, getOpcode(Family::SQZ, getAccessLaneBits(S)), Masks[Part]);
        emitAligningStore(
            S, VB.createOp(getOpcode(Family::SHFL, getAccessLaneBits(S)), {Register, Order[0]}),
            Align, Pointer, Order[1]);
      } else {
        emitAligningStore(S, Register, Align, Pointer,
                          Context.IsPartial
                              ? Context.getRemainingCount(S.Step, -int(Part * getAccessBytes(S)))
                              : nullptr);
      }
    Context.updateCarried(Carried[&S].Pointer, Pointer);
    if (!IsDedicated)
      Align = VB.createOp(Q7_OP_IVP_SAPOS_FP, {Align, Pointer});
  }
  Context.updateCarried(Alignment, Align);
}

void StreamLowering::storeMaskedGroup(const AccessGroup &S, ArrayRef<Value *> Data,
                                      ArrayRef<Value *> Flags) {
  if (getAccessLaneBits(S) != 8U * S.Bytes)
    Context.reportFailure("a masked store does not fill a vector register at this VF", MinBits);
  IRBuilderBase::InsertPointGuard Guard(VB.BodyBuilder);
  setAccessLocation(VB.BodyBuilder, Model, S);
  Value *Zero = VB.getSplat(Int(0), 8);
  Value *BaseMisalignment = VB.PreheaderBuilder.CreateAnd(
      VB.PreheaderBuilder.CreatePtrToInt(S.Pointer, Context.Count->getType()), VectorBytes - 1);
  Value *Control = VB.createOp(
      Q7_OP_IVP_SUB2NX8, {VB.getConstantVector(8, [](int Byte) { return VectorBytes + Byte; }),
                          VB.createOp(Q7_OP_IVP_MOVVA8, BaseMisalignment)});
  Value *Line = Context.readCarried(Carried[&S].Pointer, [&] {
    return VB.PreheaderBuilder.CreatePtrAdd(S.Pointer,
                                            VB.PreheaderBuilder.CreateNeg(BaseMisalignment));
  });
  Value *OldData = Context.readCarried(Carried[&S].LastData, [&] { return Zero; });
  Value *OldFlags = Context.readCarried(Carried[&S].LastFlags, [&] { return Zero; });
  for (auto [NewData, NewFlags] : zip(Data, Flags)) {
    Value *Mask = VB.createOp(
        Q7_OP_IVP_NEQ2NX8, {VB.createOp(Q7_OP_IVP_SEL2NX8, {NewFlags, OldFlags, Control}), Zero});
    VB.createOp(Q7_OP_IVP_SV2NX8T_I, {VB.createOp(Q7_OP_IVP_SEL2NX8, {NewData, OldData, Control}),
                                      Line, VB.getInt32(0), Mask});
    Line = VB.BodyBuilder.CreatePtrAdd(Line, VB.getInt32(VectorBytes));
    OldData = NewData, OldFlags = NewFlags;
  }
  Context.updateCarried(Carried[&S].Pointer, Line);
  Context.updateCarried(Carried[&S].LastData, OldData);
  Context.updateCarried(Carried[&S].LastFlags, OldFlags);
}

void StreamLowering::flushStores() {
  Context.Remaining = Context.Count;

  for (const AccessGroup &S : Model.Groups)
    if (S.IsMasked)
      storeMaskedGroup(S, Carried[&S].LastData->Current, VB.getSplat(Int(0), 8));
    else if (S.IsStore && DedicatedStreams.contains(&S))
      VB.createOp(Q7_OP_IVP_SAPOS_FP,
                  {Carried[&S].Alignment->Current, Carried[&S].Pointer->Current});
}

Value *StreamLowering::computeOutputInduction(const AccessGroup &S) {
  IRBuilder<> &B = VB.BodyBuilder;
  Value *First = Model.Stores[S.Members[0]].OutputPointer->getIncomingValueForBlock(
      Model.Source.getLoopPreheader());
  Value *Last = B.CreatePtrToInt(Carried[&S].Pointer->Current, Context.Count->getType());
  Value *Bytes = B.CreateSub(Last, B.CreatePtrToInt(S.Pointer, Context.Count->getType()));
  return First->getType()->isPointerTy()
             ? B.CreatePtrAdd(First, Bytes)
             : B.CreateAdd(First, B.CreateLShr(Bytes, Log2_32(S.Bytes)));
}

WideValue StreamLowering::loadBroadcast(const AccessGroup &S, bool Signed, unsigned Bits) {
  Value *Pointer = LoadedGroups[&S].Pointer, *Splat;
  if (Bits == 8U * S.Bytes) {
    Splat = VB.createOp(getOpcode(Family::LSR_I, Bits), {Pointer, VB.getInt32(0)});
  } else {
    Value *Element = VB.BodyBuilder.CreateAlignedLoad(VB.BodyBuilder.getIntNTy(8 * S.Bytes),
                                                      Pointer, Align(S.Bytes));
    Splat = VB.createOp(getOpcode(Family::MOVVA, Bits),
                        VB.BodyBuilder.CreateIntCast(Element, Context.Count->getType(), Signed));
  }
  return {Bits, Registers(Plan.getPartCount(Bits), Splat)};
}

bool StreamLowering::isSupported(const AccessGroup &S) const {
  return getVectorStep(S) % (S.IsCompressStore ? VectorBytes : getAccessBytes(S)) == 0 &&
         getAccessLaneBits(S) <= 32;
}

const LoadedGroup *StreamLowering::findLoadedGroup(const AccessGroup &S) const {
  auto Found = LoadedGroups.find(&S);
  return Found == LoadedGroups.end() ? nullptr : &Found->second;
}
