// The eight register files, and the state that instructions use without naming it.

class Q7Register<string name, int number> : Register<name> {
  let Namespace = "Q7";
  let HWEncoding = number;
}

class Q7File<string prefix, int count, int width> {
  string Prefix = prefix;
  int Count = count;
  int Bits = width;
}

def FILE_AR : Q7File<"a", 16, 32>;
def FILE_BR : Q7File<"b", 16, 1>;
def FILE_VEC : Q7File<"v", 32, 512>;
def FILE_VBOOL : Q7File<"vb", 16, 64>;
def FILE_VALIGN : Q7File<"u", 4, 512>;
def FILE_WVEC : Q7File<"wv", 4, 1536>;
def FILE_PR : Q7File<"pr", 16, 64>;
def FILE_GVR : Q7File<"gr", 8, 512>;

foreach file = [FILE_AR, FILE_BR, FILE_VEC, FILE_VBOOL, FILE_VALIGN, FILE_WVEC, FILE_PR,
    FILE_GVR] in
  foreach n = !range(file.Count) in
    def !toupper(file.Prefix)#n : Q7Register<file.Prefix#n, n>,
                                  DwarfRegNum<[!if(!eq(file, FILE_AR), n, -1)]>;

// Values of the special files travel through LLVM as vectors of bfloat, which C cannot produce on
// this target. Their shapes mean nothing; they only tell the files apart.
defvar AccumulatorCarrier = v128bf16;
defvar GatherCarrier = v64bf16;
defvar AlignCarrier = v32bf16;
defvar FactorCarrier = v4bf16;

class Q7RegisterClass<list<ValueType> types, int spillBits, dag members>
    : RegisterClass<"Q7", types, !if(!gt(spillBits, 512), 512, spillBits), members> {
  let Size = spillBits;
}

// Registers that a call clobbers come first. a0 comes last: using it means saving the return
// address.
def AR : Q7RegisterClass<[i32], 32, (add (sequence "A%u", 8, 15), (sequence "A%u", 7, 0))>;
def BR : Q7RegisterClass<[i32], 32, (sequence "B%u", 0, 15)>;
def VEC : Q7RegisterClass<[v64i8, v32i16, v16i32, v32f16, v16f32], 512, (sequence "V%u", 0, 31)>;
// The same registers when only lane 0 matters, so that a float spills as four bytes.
def LANE0 : Q7RegisterClass<[f32, f16], 32, (add VEC)>;
def VBOOL : Q7RegisterClass<[v64i1, v32i1, v16i1, v1i1], 64, (sequence "VB%u", 0, 15)>;
def VALIGN : Q7RegisterClass<[AlignCarrier], 512, (sequence "U%u", 0, 3)>;
def WVEC : Q7RegisterClass<[AccumulatorCarrier], 1536, (sequence "WV%u", 0, 3)>;
def PR : Q7RegisterClass<[FactorCarrier], 64, (sequence "PR%u", 0, 15)>;
def GVR : Q7RegisterClass<[GatherCarrier], 512, (sequence "GR%u", 0, 7)>;

// The sticky floating-point flags are not a State: any number of operations in a bundle may set
// them.
class State<int useStage> : Q7Register<!tolower(NAME), 0> { int UseStage = useStage; }

def SAR : State<4>;
def LOOP_STATE : State<3>; // LBEG, LEND and LCOUNT
foreach n = 0...7 in
  def FS#n : State<10>;

// FCR and FSR, for LLVM's passes alone. llvm-target/CodeGen/State/ImplicitState.cpp adds the
// operands.
def FP_ENVIRONMENT : Q7Register<"fp_environment", 0>;

def STATES : Q7RegisterClass<[untyped], 64,
                             (add SAR, LOOP_STATE, (sequence "FS%u", 0, 7), FP_ENVIRONMENT)> {
  let isAllocatable = false;
}

// A call keeps the caller's half of the window. The callee only has to keep its return address.
def CALL_PRESERVED : CalleeSavedRegs<(sequence "A%u", 0, 7)>;
def RETURN_ADDRESS : CalleeSavedRegs<(add A0)>;
