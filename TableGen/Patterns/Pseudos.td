// Instructions that only the compiler knows. Each declares all the state that its expansion reads
// or writes, which llvm-target/CodeGen/State/StateVerifier.cpp checks.

def CallFrameSizes : SDTypeProfile<0, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
def callseq_start : SDNode<"ISD::CALLSEQ_START", CallFrameSizes, [SDNPHasChain, SDNPOutGlue]>;
def callseq_end
    : SDNode<"ISD::CALLSEQ_END", CallFrameSizes, [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;

let Defs = [A1], Uses = [A1], hasSideEffects = true in {
  def CALL_FRAME_SETUP : Q7Pseudo<(outs), (ins i32imm:$size, i32imm:$unused),
                                  [(callseq_start timm:$size, timm:$unused)]>;
  def CALL_FRAME_DESTROY : Q7Pseudo<(outs), (ins i32imm:$size, i32imm:$unused),
                                    [(callseq_end timm:$size, timm:$unused)]>;
}

// A number or an address that takes two instructions. In one piece, it can be rematerialized.
let isReMaterializable = true in
  def LOAD_CONSTANT : Q7Pseudo<(outs AR:$t), (ins i32imm:$value)>;

// A shift with the instruction that sets SAR for it. In one piece, it only clobbers SAR, so shifts
// can be reordered until registers are allocated. A shift of one register names it twice.
let Defs = [SAR] in
  def SHIFT
      : Q7Pseudo<(outs AR:$r), (ins AR:$s, AR:$t, unknown:$amount, i32imm:$setter, i32imm:$shift)>;

// Accumulators, pr, gvr and BR have no loads or stores: these go through scratch registers.
let mayStore = true in
  def SPILL : Q7Pseudo<(outs), (ins unknown:$value, i32imm:$slot)>;
let mayLoad = true in
  def RELOAD : Q7Pseudo<(outs unknown:$value), (ins i32imm:$slot)>;

// A software-pipelined loop whose registers are already chosen; they are its implicit operands.
let Defs = [LOOP_STATE], hasSideEffects = true, mayLoad = true, mayStore = true, isNotDuplicable =
    true in
  def KERNEL : Q7Pseudo<(outs), (ins AR:$trips, i32imm:$index)>;

// The back edge of a zero-overhead loop.
let Uses = [LOOP_STATE], isBranch = true, isTerminator = true, isMeta = true, hasSideEffects =
    true in
  def LOOP_END : Q7Pseudo<(outs), (ins Reach15:$header)>;

// movsp to a1. As a copy, it could be merged into an instruction that leaves the spill area behind.
let Defs = [A1], hasSideEffects = true in
  def MOVE_STACK : Q7Pseudo<(outs), (ins AR:$to)>;
