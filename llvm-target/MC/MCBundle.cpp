// Converts between MCInst and MCBundle, and assigns slots.

#include "llvm-target/MC/MCBundle.h"
#include "lib/isa/diagnostics.h"
#include "lib/isa/relocate.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSubtargetInfo.h"

#define GET_SUBTARGETINFO_ENUM
#include "Q7GenSubtargetInfo.inc"

namespace llvm::Q7 {
namespace {

Operation readOperation(unsigned Opcode, ArrayRef<MCOperand> Operands) {
  if (!isRealOpcode(Opcode))
    report_fatal_error("pseudo-instruction " + Twine(Opcode) + " reached the assembler");
  Operation Result(toISAOpcode(Opcode));
  const q7_instruction &Info = Result.getInstrDesc();
  for (auto [I, Kind] : enumerate(ArrayRef(Info.operands, Info.operand_count))) {
    const MCOperand &Source = Operands[Kind.is_written ? Kind.def_index : Kind.use_index];
    int32_t &Value = Result.Op.operands[I];
    bool IsValid = true;
    if (Source.isReg()) {
      Value = Kind.file >= Q7_IMMEDIATE ? -1 : Source.getReg().id() - getRegister(Kind.file, 0);
      IsValid = q7_is_valid_register(&Kind, Value);
    } else if (Source.isImm()) {
      Value = Source.getImm();
      IsValid = Kind.file >= Q7_IMMEDIATE && q7_is_in_range(&Kind.range, Value);
    } else {
      Value = q7_get_placeholder_value(&Kind);
      Result.Expressions[I] = Source.getExpr();
    }
    // Encoding it anyway would silently give another instruction.
    if (!IsValid)
      report_fatal_error(Twine(Info.mnemonic) + " cannot encode " + Twine(Value) + " as operand " +
                         Twine(I + 1));
  }
  return Result;
}

/// A register of a file that has no record becomes an immediate, as LLVM has no number for it.
MCInst writeOperation(const Operation &Source) {
  const q7_instruction &Info = Source.getInstrDesc();
  MCInst Inst;
  Inst.setOpcode(toLLVMOpcode(Source.Op.opcode));
  Inst.setLoc(Source.Loc);
  for (bool IsDef : {true, false})
    for (auto [I, Kind] : enumerate(ArrayRef(Info.operands, Info.operand_count))) {
      if (!(IsDef ? Kind.is_written : Kind.is_read))
        continue;
      int32_t Value = Source.Op.operands[I];
      Inst.addOperand(Source.Expressions[I] ? MCOperand::createExpr(Source.Expressions[I])
                      : Kind.file >= Q7_IMMEDIATE
                          ? MCOperand::createImm(Value)
                          : MCOperand::createReg(getRegister(Kind.file, Value)));
    }
  return Inst;
}

} // namespace

Operation::Operation(q7_opcode Opcode, std::initializer_list<int32_t> Values, const MCExpr *Last) {
  Op.opcode = Opcode;
  copy(Values, Op.operands);
  if (Last) {
    Op.operands[Values.size()] = q7_get_placeholder_value(&getInstrDesc().operands[Values.size()]);
    Expressions[Values.size()] = Last;
  }
}

MCBundle::MCBundle(unsigned Opcode, ArrayRef<MCOperand> Operands) {
  if (Opcode != BUNDLE) {
    Ops.push_back(readOperation(Opcode, Operands));
    return;
  }
  for (const MCOperand &Member : Operands)
    if (Member.isInst())
      Ops.push_back(readOperation(Member.getInst()->getOpcode(), Member.getInst()->getOperands()));
    else
      Mode = __builtin_bit_cast(decltype(Mode), Member.getImm());
}

MCInst MCBundle::toMCInst(MCContext &Context) const {
  assert(!Ops.empty() && "a bundle has at least one operation");
  if (Ops.size() == 1 && !Mode.IsNamed && !Mode.IsFixed && !Mode.IsFar && !Mode.IsInLoop &&
      !Mode.IsResizable)
    return writeOperation(Ops[0]);
  MCInst Inst;
  Inst.setOpcode(BUNDLE);
  Inst.setLoc(Ops[0].Loc);
  for (const Operation &Member : Ops)
    Inst.addOperand(MCOperand::createInst(&(*Context.createMCInst() = writeOperation(Member))));
  Inst.addOperand(MCOperand::createImm(bit_cast<int64_t>(Mode)));
  return Inst;
}

SmallVector<q7_opcode, Q7_MAX_SLOTS> MCBundle::getOpcodes() const {
  SmallVector<q7_opcode, Q7_MAX_SLOTS> Opcodes;
  for (const Operation &Member : Ops)
    Opcodes.push_back(Member.Op.opcode);
  return Opcodes;
}

bool MCBundle::assignSlots(const q7_rules &Rules) {
  if (hasFormat())
    return true;
  q7_slot_assignment Layout;
  if (q7_assign_slots(&Rules, getOpcodes().data(), Ops.size(), &Layout) != Q7_LEGAL)
    return false;
  Mode.Format = Layout.format;
  if (q7_formats[Layout.format].slot_count == 1 && !Ops.empty())
    return true;
  decltype(Ops) Slots(q7_formats[Layout.format].slot_count);
  for (auto [Member, Position] : zip(Ops, Layout.position))
    Slots[Position] = Member;
  Ops = std::move(Slots);
  return true;
}

bool MCBundle::assignSlots(const q7_rules &Rules, MCContext &Context, SMLoc Loc) {
  if (assignSlots(Rules))
    return true;
  q7_message Message{};
  q7_append_assignment_error(&Message, &Rules, getOpcodes().data(), Ops.size());
  Context.reportError(Loc, Message.text);
  return false;
}

void MCBundle::clearSlots() {
  Mode.Format = Q7_NO_FORMAT_ID;
  erase_if(Ops, [](const Operation &Member) { return Member.Op.opcode == Q7_OP_NOP; });
  if (Ops.empty())
    Ops.emplace_back();
}

q7_bundle MCBundle::toISABundle() const {
  assert(hasFormat() && "slots must be assigned before encoding");
  q7_bundle Bundle;
  Bundle.format = q7_format_id(Mode.Format);
  for (auto [Position, Member] : enumerate(Ops))
    Bundle.ops[Position] = Member.Op;
  return Bundle;
}

const q7_rules &getEncodingRules(const MCSubtargetInfo &STI) {
  return STI.hasFeature(FeatureVendorEncodings) ? q7_vendor_rules : q7_unrestricted_rules;
}

bool mayAddBundles(const MCSubtargetInfo &STI) { return !STI.hasFeature(FeatureNoFlix); }

} // namespace llvm::Q7
