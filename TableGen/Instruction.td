// The record that describes an instruction.

// Where the semantics come from.
class Evidence;
def OBSERVED : Evidence; // an executed value or a disassembled body of the vendor's model
def USAGE : Evidence;    // production code
def INFERRED : Evidence; // a sibling instruction, or prose
def UNKNOWN : Evidence;  // not established: never selected, and the simulator stops at it

// How a memory instruction finds its bytes. The pointer is its Address operand, and the
// offset or step, if it has one, is the operand after that.
class Addressing;
def NO_ADDRESS : Addressing;
def OFFSET : Addressing;      // pointer + immediate
def INDEX : Addressing;       // pointer + register
def POST_OFFSET : Addressing; // pointer, which then steps by the immediate
def POST_INDEX : Addressing;  // pointer, which then steps by the register
def POST_SIZE : Addressing;   // pointer, which then steps by AccessBytes
def POST_COUNT : Addressing;  // as many bytes as the register says, clamped to 0..AccessBytes
def POINTER : Addressing;     // pointer alone
def SCATTERED : Addressing;   // anywhere: a lane at a time, or after a step

// The record's name is the mnemonic in upper case, with _ for a dot. Operands are in assembly
// order. LLVM sees the written ones, then the read ones; one that is both is a tied pair.
class Q7Instruction<list<Q7Operand> operands, Placements placements, int defStage,
                    Evidence evidence = OBSERVED> : Instruction {
  string Mnemonic = !tolower(NAME);
  list<Q7Operand> Operands = operands;
  Placements Slots = placements;
  Evidence Basis = evidence;
  string Summary = ""; // what it computes, for the reference

  // For operands whose kinds have no stage of their own. Vector files are read in stage 10.
  int ScalarUseStage = 4;
  int DefStage = defStage;

  list<State> Reads = [];
  list<State> Writes = [];

  Addressing Mode = NO_ADDRESS;
  int AccessBytes = 0;
  bit IsAligning = false; // goes through an alignment register, a 64-byte line at a time
  int MemoryUnits = !if(!or(mayLoad, mayStore), 1, 0);

  // Names of the records that do the same job another way.
  string WideForm = "";      // longer reach, in a bundle
  string NarrowForm = "";    // 16 bits
  string EarlyForm = "";     // stage 1
  string InverseForm = "";   // branches on the opposite condition
  string IndexForm = "";     // these three: on a memory instruction with Mode = OFFSET
  string PostOffsetForm = "";
  string PostIndexForm = "";

  defvar written = !filter(operand, operands, operand.IsWritten);
  defvar read = !filter(operand, operands, operand.IsRead);
  let Namespace = "Q7";
  let OutOperandList = !dag(outs, !foreach(operand, written, operand.ForLLVM),
                            !foreach(operand, written, operand.Name));
  let InOperandList = !dag(ins, !foreach(operand, read, operand.ForLLVM),
                           !foreach(operand, read, operand.Name # !if(operand.IsWritten, "_old",
                           "")));
  let Constraints = !interleave(!foreach(operand, !filter(operand, written, operand.IsRead),
                                         "$" # operand.Name # " = $" # operand.Name # "_old"), ",");
  let Uses = Reads;
  let Defs = Writes;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

// Known to the compiler alone, and replaced before bundling.
class Q7Pseudo<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Q7";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasSideEffects = false;
}
