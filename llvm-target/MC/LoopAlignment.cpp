// A longer format for an instruction ahead of the loop takes no cycle, so it is tried before a nop.
// The choice depends only on the current offsets, and each layout pass makes it again.

#include "llvm-target/MC/LoopAlignment.h"
#include "lib/isa/core_file.h"
#include "lib/isa/decode.h"
#include "lib/timing/scoreboard.h"
#include "llvm-target/MC/Relaxation.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCSection.h"

namespace llvm::Q7 {
namespace {

/// The code from the start of First, through MinSize bytes or up to padding.
SmallVector<uint8_t, 64> readCode(const MCFragment *First, size_t MinSize) {
  SmallVector<uint8_t, 64> Code;
  for (const MCFragment *F = First; F && Code.size() < MinSize; F = F->getNext()) {
    append_range(Code, F->getContents().take_front(MinSize));
    if (F->getKind() == MCFragment::FT_Relaxable)
      append_range(Code, F->getVarContents());
    else if (F->getKind() != MCFragment::FT_Data)
      break;
  }
  return Code;
}

/// Whether the instruction at the start of Code crosses a fetch line if it is at Offset. One whose
/// size is unknown counts as the longest.
bool crossesFetchLine(ArrayRef<uint8_t> Code, unsigned Offset) {
  unsigned Size = q7_decode_length(Code.data(), Code.size());
  return q7_crosses_fetch_line(Offset, Size ? Size : unsigned(Q7_MAX_BYTES));
}

bool hasProvisionalEncoding(ArrayRef<uint8_t> Code) {
  q7_bundle Bundle;
  return q7_decode_bundle(Code.data(), Code.size(), &Bundle) &&
         q7_get_bundle_match(&Bundle) != Q7_MATCH_EXACT;
}

/// Stores the encoding of Inst in F. The instruction that F relaxes stays the same.
void encodeFragment(MCFragment &F, const MCInst &Inst, const MCAssembler &Assembler) {
  SmallVector<char, Q7_MAX_BYTES> Code;
  SmallVector<MCFixup, 2> Fixups;
  Assembler.getEmitter().encodeInstruction(Inst, Code, Fixups, *F.getSubtargetInfo());
  F.setVarContents(Code);
  F.setVarFixups(Fixups);
}

/// Undoes the choice of an earlier layout pass.
void resetFormat(MCFragment &F, const MCAssembler &Assembler) {
  if (F.getKind() == MCFragment::FT_Relaxable)
    encodeFragment(F, F.getInst(), Assembler);
}

/// Gives F's instruction the shortest format that adds MinGrowth bytes, or else its longest one.
/// Returns the number of bytes added.
unsigned growInstruction(MCFragment &F, unsigned MinGrowth, const MCAssembler &Assembler) {
  if (F.getKind() != MCFragment::FT_Relaxable || !mayAddBundles(*F.getSubtargetInfo()))
    return 0;
  MCBundle Unassigned(F.getInst());
  if (!Unassigned.Mode.IsResizable || Unassigned.Mode.IsFar)
    return 0;
  Unassigned.clearSlots();
  for (Operation &O : Unassigned.Ops)
    while (getWiderForm(O.Op.opcode) != Q7_NO_OPCODE)
      O.Op.opcode = getWiderForm(O.Op.opcode);
  unsigned OldSize = F.getVarSize();
  for (auto [Index, Format] : enumerate(getFormats())) {
    q7_rules Rules = getEncodingRules(*F.getSubtargetInfo());
    Rules.formats &= 1U << Index;
    if (MCBundle Assigned = Unassigned; F.getVarSize() < OldSize + MinGrowth &&
                                        Format.bytes > F.getVarSize() &&
                                        Assigned.assignSlots(Rules))
      encodeFragment(F, Assigned.toMCInst(Assembler.getContext()), Assembler);
  }
  return F.getVarSize() - OldSize;
}

/// Grows the instructions of Fragments, last first, until the loop body starts within a fetch line.
/// The last fragment starts with the loop instruction, at LoopOffset. Returns the number of bytes
/// that are still missing.
unsigned growInstructions(ArrayRef<MCFragment *> Fragments, unsigned LoopOffset,
                          const MCAssembler &Assembler) {
  MCFragment &Loop = *Fragments.back();
  resetFormat(Loop, Assembler);
  bool IsRelaxable = Loop.getKind() == MCFragment::FT_Relaxable && !Loop.getFixedSize();
  auto Code = readCode(&Loop, (IsRelaxable ? Loop.getVarSize() : 0) + 2 * Q7_MAX_BYTES);
  // The body of a far loop starts after the whole sequence that sets the bounds.
  unsigned LoopSize = IsRelaxable ? Loop.getVarSize() : q7_decode_length(Code.data(), Code.size());
  ArrayRef<uint8_t> Body = ArrayRef(Code).drop_front(LoopSize);
  unsigned BodyOffset = LoopOffset + LoopSize;
  auto GetMissingBytes = [&] {
    return crossesFetchLine(Body, BodyOffset) ? Q7_FETCH_BYTES - BodyOffset % Q7_FETCH_BYTES : 0;
  };
  // Without a core file most longer formats are provisional, which vendor-encoded code must not
  // gain.
  if ((q7_loaded_core && q7_loaded_core->instruction_set_hash) || hasProvisionalEncoding(Code) ||
      hasProvisionalEncoding(Body))
    for (MCFragment *F : reverse(Fragments.drop_back(!IsRelaxable)))
      if (unsigned MissingBytes = GetMissingBytes())
        BodyOffset += growInstruction(*F, MissingBytes, Assembler);
  return GetMissingBytes();
}

} // namespace

std::optional<unsigned> LoopAligner::layoutFragment(const MCAssembler &Assembler, MCFragment &F,
                                                    unsigned LineOffset) const {
  if (Paddings.contains(&F)) {
    unsigned MissingBytes = growInstructions(F.getNext(), LineOffset, Assembler);
    auto IsLongEnough = [&](const q7_format &Format) { return Format.bytes >= MissingBytes; };
    const q7_format *Nop = find_if(getFormats(), IsLongEnough);
    return MissingBytes && Nop != getFormats().end() ? Nop->bytes : MissingBytes;
  }
  if (!Setups.contains(&F))
    return {};
  SmallVector<MCFragment *> Fragments;
  MCFragment *Next = F.getNext();
  for (; Next && is_contained({MCFragment::FT_Data, MCFragment::FT_Relaxable}, Next->getKind());
       Next = Next->getNext()) {
    resetFormat(*Next, Assembler);
    LineOffset += Next->getSize();
    Fragments.push_back(Next);
  }
  // The padding repeats the choice for the loop instruction, from the new offset.
  if (Paddings.contains(Next)) {
    Fragments.push_back(Next->getNext());
    growInstructions(Fragments, LineOffset + Next->getFixedSize(), Assembler);
  }
  return 0;
}

} // namespace llvm::Q7
