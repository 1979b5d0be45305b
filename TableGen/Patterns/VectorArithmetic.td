// Integer operations whose instructions say more or less than the IR does.

foreach v = [Int16s, Int32s] in {
  def : Pat<(and v.Type:$a, v.Type:$b), (IVP_AND2NX8 $a, $b)>;
  def : Pat<(or v.Type:$a, v.Type:$b), (IVP_OR2NX8 $a, $b)>;
  def : Pat<(xor v.Type:$a, v.Type:$b), (IVP_XOR2NX8 $a, $b)>;
  def : Pat<(vnot v.Type:$a), (IVP_NOT2NX8 $a)>;

  // The amounts at which these differ from the IR's shifts are poison there.
  def : Pat<(shl v.Type:$a, v.Type:$n), (Named<"IVP_SLL" # v.Shape>.Record $a, $n)>;
  def : Pat<(srl v.Type:$a, v.Type:$n), (Named<"IVP_SRL" # v.Shape>.Record $a, $n)>;
  def : Pat<(sra v.Type:$a, v.Type:$n), (Named<"IVP_SRA" # v.Shape>.Record $a, $n)>;
}

// Products go through an accumulator.
def : Pat<(mul v64i8:$a, v64i8:$b), (IVP_PACKL2NX24 (IVP_MUL2NX8 $a, $b))>;
def : Pat<(mulhs v64i8:$a, v64i8:$b), (IVP_PACKVRNR2NX24 (IVP_MUL2NX8 $a, $b), (MOVI 8))>;
def : Pat<(mulhu v64i8:$a, v64i8:$b), (IVP_PACKVRNR2NX24 (IVP_MULUU2NX8 $a, $b), (MOVI 8))>;
def : Pat<(mulhs v32i16:$a, v32i16:$b), (IVP_PACKMNX48 (IVP_MULNX16 $a, $b))>;
def : Pat<(mulhu v32i16:$a, v32i16:$b), (IVP_PACKMNX48 (IVP_MULUUNX16 $a, $b))>;
def : Pat<(mul v16i32:$a, v16i32:$b), (IVP_PACKLN_2X96 (IVP_MULN_2X32 $a, $b))>;
def : Pat<(mulhs v16i32:$a, v16i32:$b), (IVP_PACKHN_2X64W (IVP_MULN_2X32 $a, $b))>;
def : Pat<(mulhu v16i32:$a, v16i32:$b),
          (IVP_PACKHN_2X64W (IVP_MULUUAHN_2X16X32_1 (IVP_MULUUN_2X16X32_0 $a, $b), $a, $b))>;
