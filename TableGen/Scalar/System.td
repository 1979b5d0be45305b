// Special registers, fences, traps and the privileged instructions.

class System<list<Q7Operand> operands, string summary, int defStage = 4, Placements placements =
    Alone>
    : ScalarInstruction<operands, placements, defStage, summary> {
  let hasSideEffects = true;
}

class SpecialRegisterMove<int number> { int SpecialRegister = number; }

multiclass SpecialRegister<int number, list<string> moves = ["RSR", "WSR", "XSR"],
                           list<State> state = [], int writeStage = 4> {
  foreach move = moves in {
    defvar reads = !ne(move, "WSR");
    defvar writes = !ne(move, "RSR");
    def move # "_" # NAME
        : System<[Q7Operand<Int, "t", writes, reads, -1, 5>],
                 !cond(!not(writes) : "t = " # NAME, !not(reads) : NAME # " = t",
                       true : "swaps t and " # NAME), writeStage>,
          SpecialRegisterMove<number> {
      let Reads = !if(reads, state, []);
      let Writes = !if(writes, state, []);
    }
  }
}

defm LBEG : SpecialRegister<0, state = [LOOP_STATE]>;
defm LEND : SpecialRegister<1, state = [LOOP_STATE]>;
defm LCOUNT : SpecialRegister<2, state = [LOOP_STATE]>;
defm SAR : SpecialRegister<3, state = [SAR]>;
defm BR : SpecialRegister<4>;
defm PREFCTL : SpecialRegister<40>;
defm WB : SpecialRegister<72, writeStage = 6>;
defm MMID : SpecialRegister<89, ["WSR"], writeStage = 6>;
defm ATOMCTL : SpecialRegister<99, writeStage = 6>;
defm CPENABLE : SpecialRegister<224, writeStage = 6>;
defm MS : SpecialRegister<229, writeStage = 6>;
defm PS : SpecialRegister<230, writeStage = 6>;
defm CCOUNT : SpecialRegister<234, writeStage = 6>;
defm PRID : SpecialRegister<235, ["RSR"]>;

def RUR_THREADPTR : System<[Out<Int, "r">], "r = THREADPTR">;
def WUR_THREADPTR : System<[In<Int, "t">], "THREADPTR = t">;

def EverySlot : Placements<[ScalarAnywhere.Known, ScalarAnywhere.Guessed,
                            [F4_S2, F3_S4, F11_S4, N0_S1, N0_S2, N1_S1]]>;
def NOP : ScalarInstruction<[], EverySlot, 4, "does nothing"> { let NarrowForm = "NOP_N"; }
def NOP_N : ScalarInstruction<[], Narrow16B, 4, "does nothing">;

def ISYNC : System<[], "fetches again after earlier state writes">;
def RSYNC : System<[], "waits for special-register writes">;
def ESYNC : System<[], "waits for special-register writes and for execution">;
def DSYNC : System<[], "orders memory operations after state writes">;
def EXCW : System<[], "waits for pending exceptions">;
def MEMW : System<[], "memory fence">;
def EXTW : System<[], "memory fence that also drains external writes">;

def SIMCALL : System<[In<Uimm4, "n">], "calls the simulator">;
def SYSCALL : System<[In<Uimm4, "n">], "system-call trap">;
def HALT : System<[In<Uimm4, "n">], "halt exception">;
def HALT_N : System<[], "halt exception", 4, Narrow16B>;
def BREAK : System<[In<Uimm4, "a">, In<Uimm4, "b">], "debug trap">;
def BREAK_N : System<[In<Uimm4, "n">], "debug trap", 4, Narrow16B>;
def ILL : System<[], "illegal-instruction trap">;
def ILL_N : System<[], "illegal-instruction trap", 4, Narrow16B>;

// Only byte samples show these, so operand ranges follow stock Xtensa or the field that is left.
let Basis = INFERRED in {
  def SPILLW : System<[], "writes every caller's window to its spill area">;
  def TOSSW : System<[], "discards every caller's window, so that returns reload them">;
}
def HandlerSlot : Imm<80, 320, 16> { let Bias = 320; let Negated = true; }
let Basis = UNKNOWN in {
  defvar BelowStack = Imm<-64, -4, 4>;
  def L32E : System<[Out<Int, "t">, In<Address, "s">, In<BelowStack, "off">],
      "exception-handler load", 5>;
  def S32E : System<[In<Int, "t">, In<Address, "s">, In<BelowStack, "off">],
      "exception-handler store">;
  def S32STK
      : System<[In<Int, "t">, In<Address, "s">, In<HandlerSlot, "off">],
          "exception-handler stack store">;
  let Basis = USAGE in def RER : System<[Out<Int, "t">, In<Int, "s">], "reads an external register", 6>;
  let Basis = USAGE in def WER : System<[In<Int, "t">, In<Int, "s">], "writes an external register">;
  def ROTW : System<[In<Imm<-8, 7>, "n">], "rotates the window">;
  def SETW : System<[In<Uimm4, "n">], "sets the window state">;
  def FSYNC : System<[In<Uimm4, "n">], "synchronizes the front end">;
  def BREAK1 : System<[In<Uimm4, "n">], "one-byte debug trap">;
  def EXIT : System<[], "leaves an exception handler">;
  def IHI : System<[In<Address, "s">, In<Imm<0, 1020, 4>, "off">],
      "invalidates an instruction-cache line">;
  def IPF : System<[In<Address, "s">, In<Imm<0, 1020, 4>, "off">],
      "prefetches an instruction-cache line">;
  foreach word = 0...2 in {
    def RBTB#word : System<[Out<Int, "t">, In<Int, "s">], "reads the branch target buffer", 6>;
    def WBTB#word : System<[In<Int, "t">, In<Int, "s">], "writes the branch target buffer">;
  }
}
