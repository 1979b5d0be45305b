// Tracks reachability in each code section, to pad with nops only where control can arrive, and
// lists the data and padding ranges in .xt.prop for disassemblers.

#include "lib/isa/core_file.h"
#include "lib/isa/relocate.h"
#include "lib/timing/timing.h"
#include "llvm-target/MC/Factories.h"
#include "llvm-target/MC/LoopAlignment.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"

namespace llvm::Q7 {
namespace {

/// Records the core, which the linker and the simulator check.
void emitCoreSymbols(MCStreamer &Out, const q7_core &Core) {
  auto EmitSymbol = [&](const Twine &Name, uint32_t Value) {
    MCSymbol *Symbol = Out.getContext().getOrCreateSymbol(Name);
    Out.emitSymbolAttribute(Symbol, MCSA_Weak);
    Out.emitAssignment(Symbol, MCConstantExpr::create(Value, Out.getContext()));
  };
  for (unsigned Index = 0; Index < Q7_FIRST_TIMING_PARAMETER; ++Index)
    EmitSymbol(Twine(Q7_CORE_SYMBOL_PREFIX) + q7_core_parameter_names[Index], Core.values[Index]);
  if (Core.instruction_set_hash)
    EmitSymbol(Q7_CORE_HASH_SYMBOL, Core.instruction_set_hash);
}

class Streamer final : public MCELFStreamer {
public:
  Streamer(MCContext &Context, std::unique_ptr<MCAsmBackend> Backend,
           std::unique_ptr<MCObjectWriter> Writer, std::unique_ptr<MCCodeEmitter> Emitter)
      : MCELFStreamer(Context, std::move(Backend), std::move(Writer), std::move(Emitter)) {
    getWriter().setELFHeaderEFlags(Q7_ELF_FLAGS);
    attachEmitter(getAssembler());
    new Finisher(*this); // owned by the streamer
  }

  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &STI) override {
    closeSpan();
    MCBundle P(Inst);
    State = Reachable;
    prepareLoopAlignment(P, STI);
    for (const Operation &O : P.Ops) {
      // LLVM does not look inside a bundle for the symbols that the object must list.
      for (const MCExpr *Value : O.Expressions)
        if (Value)
          visitUsedExpr(*Value);
      if (O.getInstrDesc().is_barrier)
        State = Unreachable;
      if (O.isLoop())
        if (const auto *End = dyn_cast_or_null<MCSymbolRefExpr>(O.getLastExpression()))
          LoopEnd = &End->getSymbol();
      if (O.isConditionalBranch())
        P.Mode.IsInLoop = LoopEnd && LoopEnd->isUndefined();
    }
    // The offsets of calls and literal loads are in words.
    getCurrentSectionOnly()->ensureMinAlignment(Align(4));
    bool IsModified = P.Mode.IsInLoop || P.Mode.IsResizable;
    MCELFStreamer::emitInstruction(IsModified ? P.toMCInst(getContext()) : Inst, STI);
  }

  void emitLabel(MCSymbol *Symbol, SMLoc Loc = {}) override {
    MCELFStreamer::emitLabel(Symbol, Loc);
    if (Symbol->getName().starts_with(LoopSetupPrefix))
      Setup = AtLabel;
    if (State == Unreachable)
      State = Reachable;
  }

  /// A function ends here.
  void emitELFSize(MCSymbol *Symbol, const MCExpr *Size) override {
    MCELFStreamer::emitELFSize(Symbol, Size);
    const auto *Difference = dyn_cast<MCBinaryExpr>(Size);
    const auto *End = Difference ? dyn_cast<MCSymbolRefExpr>(Difference->getLHS()) : nullptr;
    if (State == Reachable && End && !End->getSymbol().isVariable() &&
        End->getSymbol().getFragment() == getCurrentFragment() &&
        End->getSymbol().getOffset() == getCurFragSize())
      State = Unreachable;
  }

  void emitCodeAlignment(Align Alignment, const MCSubtargetInfo *STI,
                         unsigned MaxBytes = 0) override {
    if (State != Reachable)
      return emitValueToAlignment(Alignment, 0, 1, MaxBytes);
    IsPaddingWithNops = true;
    MCELFStreamer::emitCodeAlignment(Alignment, STI, MaxBytes);
    IsPaddingWithNops = false;
  }

  void emitValueToAlignment(Align Alignment, int64_t Fill = 0, uint8_t FillLength = 1,
                            unsigned MaxBytes = 0) override {
    if (!IsPaddingWithNops && State != Empty)
      openSpan(Q7_SPAN_PADDING);
    MCELFStreamer::emitValueToAlignment(Alignment, Fill, FillLength, MaxBytes);
  }

  void emitBytes(StringRef Data) override {
    startData();
    MCELFStreamer::emitBytes(Data);
  }

  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc Loc = {}) override {
    startData();
    MCELFStreamer::emitValueImpl(Value, Size, Loc);
  }

  void emitValueToOffset(const MCExpr *Offset, unsigned char Fill, SMLoc Loc) override {
    startData();
    MCELFStreamer::emitValueToOffset(Offset, Fill, Loc);
  }

  void emitFill(const MCExpr &Bytes, uint64_t Fill, SMLoc Loc = {}) override {
    startData();
    if (reserveFillBytes(Bytes, 1, Loc))
      MCELFStreamer::emitFill(Bytes, Fill, Loc);
  }

  void emitFill(const MCExpr &Count, int64_t Size, int64_t Fill, SMLoc Loc = {}) override {
    startData();
    if (!Size || !reserveFillBytes(Count, Size, Loc))
      return;
    // LLVM would store every element at once. A fragment takes no memory until the object is
    // written.
    constexpr int64_t MaxStoredElements = 4096;
    if (int64_t Known;
        Count.evaluateAsAbsolute(Known, getAssemblerPtr()) && Known > MaxStoredElements)
      newSpecialFragment<MCFillFragment>(uint32_t(Fill), Size,
                                         *MCConstantExpr::create(Known, getContext()), Loc);
    else
      MCELFStreamer::emitFill(Count, Size, Fill, Loc);
  }

  void changeSection(MCSection *Section, uint32_t Subsection = 0) override {
    closeSpan();
    if (Current)
      States[Current] = State;
    // Another subsection may come before this one, and run into it.
    State = Subsection ? Reachable : States.lookup(Section);
    Current = Section;
    MCELFStreamer::changeSection(Section, Subsection);
  }

private:
  enum FlowState { Empty, Reachable, Unreachable, InData };

  struct Span {
    MCSymbol *Start, *End;
    uint32_t Flags;
  };

  struct Finisher final : MCTargetStreamer {
    using MCTargetStreamer::MCTargetStreamer;
    void finish() override {
      static_cast<Q7::Streamer &>(Streamer).emitProperties();
      if (q7_loaded_core)
        emitCoreSymbols(Streamer, *q7_loaded_core);
    }
  };

  /// Inserts LoopAligner's fragments ahead of P, and marks P if its format may grow.
  void prepareLoopAlignment(MCBundle &P, const MCSubtargetInfo &STI) {
    LoopAligner &Aligner = getLoopAligner(getAssembler().getBackend());
    // A source that computes the end of a loop from byte counts depends on the exact layout.
    bool IsLoop = any_of(P.Ops, [](const Operation &O) {
      return O.isLoop() && isa_and_present<MCSymbolRefExpr>(O.getLastExpression());
    });
    if (!IsLoop && Setup == Outside)
      return;
    if (IsLoop || Setup == AtLabel) {
      (IsLoop ? Aligner.Paddings : Aligner.Setups).insert(getCurrentFragment());
      emitCodeAlignment(Align(Q7_FETCH_BYTES), &STI);
    }
    P.Mode.IsResizable = !P.Mode.IsFixed && !P.Mode.IsNamed;
    Setup = IsLoop ? Outside : Inside;
  }

  /// Adds Count * Size to FillBytes. Reports an error and returns false if that exceeds the limit.
  bool reserveFillBytes(const MCExpr &Count, int64_t Size, SMLoc Loc) {
    int64_t Known;
    if (!Count.evaluateAsAbsolute(Known, getAssemblerPtr()) || Known < 0)
      return true;
    if (FillBytes > MaxObjectBytes)
      return false; // already reported
    FillBytes = SaturatingMultiplyAdd<uint64_t>(Known, Size, FillBytes);
    if (FillBytes <= MaxObjectBytes)
      return true;
    getContext().reportError(
        Loc, "the total of .fill and .space is larger than the 1 GiB of system RAM");
    // LLVM writes the object even after an error. This makes finishLayout stop it first.
    MCELFStreamer::emitFill(*MCConstantExpr::create(MaxObjectBytes + 1, getContext()), 0, Loc);
    return false;
  }

  MCSymbol *emitTempLabel() {
    MCSymbol *Mark = getContext().createTempSymbol();
    MCELFStreamer::emitLabel(Mark);
    return Mark;
  }

  bool isSpanOpen() const { return !Spans.empty() && !Spans.back().End; }

  void closeSpan() {
    if (isSpanOpen())
      Spans.back().End = emitTempLabel();
  }

  void openSpan(uint32_t Flags) {
    if (!Current || !Current->isText() || (isSpanOpen() && Spans.back().Flags == Flags))
      return;
    closeSpan();
    Spans.push_back({emitTempLabel(), nullptr, Flags});
  }

  void startData() {
    openSpan(Q7_SPAN_DATA);
    State = InData;
  }

  void emitProperties() {
    closeSpan();
    MCContext &Context = getContext();
    for (const Span &S : std::exchange(Spans, {})) {
      const auto &Code = static_cast<const MCSectionELF &>(S.Start->getSection());
      switchSection(Context.getELFSection(".xt.prop", ELF::SHT_PROGBITS,
                                          Code.getFlags() & ELF::SHF_GROUP, 0, Code.getGroup(),
                                          Code.isComdat(), MCSection::NonUniqueID, nullptr));
      emitSymbolValue(S.Start, 4);
      emitAbsoluteSymbolDiff(S.End, S.Start, 4);
      emitInt32(S.Flags);
    }
  }

  MCSection *Current = nullptr;
  FlowState State = Empty;
  DenseMap<const MCSection *, FlowState> States;
  enum { Outside, AtLabel, Inside } Setup = Outside; ///< the position relative to a loop's setup
  bool IsPaddingWithNops = false;
  uint64_t FillBytes = 0;
  const MCSymbol *LoopEnd = nullptr;
  std::vector<Span> Spans;
};

} // namespace

MCStreamer *createObjectStreamer(const Triple &, MCContext &Context,
                                 std::unique_ptr<MCAsmBackend> &&Backend,
                                 std::unique_ptr<MCObjectWriter> &&Writer,
                                 std::unique_ptr<MCCodeEmitter> &&Emitter) {
  if (!q7_has_encodings())
    reportFatalUsageError(Twine(q7_loaded_core->path) +
                          " has no encodings, so an object needs an external assembler");
  return new Streamer(Context, std::move(Backend), std::move(Writer), std::move(Emitter));
}

} // namespace llvm::Q7
