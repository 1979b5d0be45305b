// An MCInst in the representation of lib/isa: a single operation or a bundle.
//
// A bundle is an MCInst of opcode BUNDLE whose operands are its operations. The assembler may
// append an immediate that holds MCBundle::Mode.

#ifndef Q7_LLVM_TARGET_MC_MCBUNDLE_H
#define Q7_LLVM_TARGET_MC_MCBUNDLE_H

#include "lib/isa/encode.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/Casting.h"

namespace llvm {
class MCContext;
class MCSubtargetInfo;
} // namespace llvm

namespace llvm::Q7 {

struct Operation {
  Operation(q7_opcode Opcode = Q7_OP_NOP, std::initializer_list<int32_t> Values = {},
            const MCExpr *Last = nullptr);

  const q7_instruction &getInstrDesc() const { return q7_instructions[Op.opcode]; }
  const MCExpr *getLastExpression() const {
    return getInstrDesc().operand_count ? Expressions[getInstrDesc().operand_count - 1] : nullptr;
  }
  bool isLoop() const { return getInstrDesc().writes >> Q7_STATE_LOOP_STATE & 1 && hasTarget(); }
  bool isConditionalBranch() const {
    return getInstrDesc().is_branch && !getInstrDesc().is_barrier;
  }
  bool hasTarget() const {
    return getInstrDesc().operand_count &&
           q7_is_code_address(&getInstrDesc().operands[getInstrDesc().operand_count - 1]);
  }

  q7_op Op{};
  const MCExpr *Expressions[Q7_MAX_OPERANDS]{}; ///< for the operands that are not yet numbers
  SMLoc Loc;
};

struct MCBundle {
  MCBundle(ArrayRef<Operation> Ops = {}) : Ops(Ops) {}
  MCBundle(unsigned Opcode, ArrayRef<MCOperand> Operands);
  explicit MCBundle(const MCInst &Inst) : MCBundle(Inst.getOpcode(), Inst.getOperands()) {}

  MCInst toMCInst(MCContext &Context) const;

  /// Chooses a format unless it has one, and leaves one operation for each slot.
  bool assignSlots(const q7_rules &Rules);
  /// Like the above, but reports an error at Loc on failure.
  bool assignSlots(const q7_rules &Rules, MCContext &Context, SMLoc Loc);
  bool hasFormat() const { return Mode.Format != Q7_NO_FORMAT_ID; }
  /// Clears the format and removes the padding nops.
  void clearSlots();

  SmallVector<q7_opcode, Q7_MAX_SLOTS> getOpcodes() const;
  /// Requires hasFormat(). Expression operands become placeholder values.
  q7_bundle toISABundle() const;

  SmallVector<Operation, Q7_MAX_SLOTS> Ops;
  struct {
    uint8_t Format = Q7_NO_FORMAT_ID;
    bool IsNamed = false;     ///< the source forced the format
    bool IsFixed = false;     ///< never relaxed
    bool IsFar = false;       ///< stands for the sequence that Relaxation.h expands it to
    bool IsInLoop = false;    ///< in the body of a zero-overhead loop
    bool IsResizable = false; ///< may get a longer format, to align a loop
    uint8_t Unused[2]{};
  } Mode;
};

inline ArrayRef<q7_format> getFormats() { return {q7_formats, q7_format_count}; }

/// The slot assignment rules of the subtarget's features.
const q7_rules &getEncodingRules(const MCSubtargetInfo &STI);
/// Whether the assembler may create bundles, for relaxation or padding.
bool mayAddBundles(const MCSubtargetInfo &STI);

} // namespace llvm::Q7

#endif
