// The one-bit BR registers.

class FlagLogic<string value>
    : ScalarInstruction<[Out<Flag, "br">, In<Flag, "bs">, In<Flag, "bt">], Alone, 4, "br = " #
        value>;
def ANDB : FlagLogic<"bs & bt">;
def ANDBC : FlagLogic<"bs & ~bt">;
def ORB : FlagLogic<"bs | bt">;
def ORBC : FlagLogic<"bs | ~bt">;
def XORB : FlagLogic<"bs ^ bt">;

foreach count = [4, 8] in
  foreach fold = ["any", "all"] in
    def !toupper(fold) # count
        : ScalarInstruction<[Out<Flag, "bt">, In<Flag, "bs">], Alone, 4,
                            "bt = " # fold # " of the " # count # " flags from bs">;

defvar FlagMove = [InOut<Int, "r">, In<Int, "s">, In<Flag, "bt">];
def MOVF : ScalarInstruction<FlagMove, Alone, 4, "if (!bt) r = s">;
def MOVT : ScalarInstruction<FlagMove, Alone, 4, "if (bt) r = s">;
