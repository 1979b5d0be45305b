// The 14 instruction formats and their 46 slots. Their bit layouts are in Encoding/.

// Where several formats fit a bundle, the lowest Rank wins: shortest, then fewest slots.
class Format<int rank, int bytes> {
  int Rank = rank;
  int Bytes = bytes;
}

// The unit is the vendor's hint; only placements decide what a slot takes.
class Slot<Format format, int position, string unit> {
  Format Parent = format;
  int Position = position;
  string Unit = unit;
}

multiclass Bundle<int rank, int bytes, list<string> units> {
  def "" : Format<rank, bytes>;
  foreach n = !range(units) in
    def _S#n : Slot<!cast<Format>(NAME), n, units[n]>;
}

def X16A : Format<0, 2>;
def X16B : Format<1, 2>;
def X24 : Format<2, 3>;
def INST16A : Slot<X16A, 0, "whole">;
def INST16B : Slot<X16B, 0, "whole">;
def INST : Slot<X24, 0, "whole">;

defm N2 : Bundle<3, 8, ["ldst", "ld"]>;
defm N1 : Bundle<4, 8, ["ldst", "none", "mul"]>;
defm N0 : Bundle<5, 8, ["ldst", "none", "none", "alu"]>;
defm F0 : Bundle<6, 16, ["ldst", "ld", "mul", "alu"]>;
defm F1 : Bundle<7, 16, ["ldstalu", "ld", "mul", "alu"]>;
defm F2 : Bundle<8, 16, ["ldst", "ld", "mul", "alu"]>;
defm F4 : Bundle<9, 16, ["ld", "ld", "mul", "alu"]>;
defm F6 : Bundle<10, 16, ["ldst", "ld", "mul", "alu"]>;
defm F7 : Bundle<11, 16, ["ldst", "ld", "mul", "alu"]>;
defm F11 : Bundle<12, 16, ["ld", "alu", "mul", "alu", "alu"]>;
defm F3 : Bundle<13, 16, ["ldst", "ld", "mul", "alu", "alu"]>;

defvar WideFormats = [F0, F1, F2, F3, F4, F6, F7, F11];

// The slot at one position of each format.
class At<int position, list<Format> formats> {
  list<Slot> Slots = !foreach(format, formats, !cast<Slot>(!cast<string>(format)#"_S"#position));
}

// Where an instruction may go. Guessed slots are used like the others, but no source lists them.
class Placements<list<list<Slot>> known, list<list<Slot>> guessed = []> {
  list<Slot> Known = !listflatten(known);
  list<Slot> Guessed = !listflatten(guessed);
}

def Alone : Placements<[[INST]]>;
