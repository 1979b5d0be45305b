// The Vision Q7 (ncore2gp): the one statement of the machine that every tool is generated from.

include "llvm/Target/Target.td"

include "Registers.td"
include "Formats.td"
include "Operands.td"
include "Instruction.td"

include "Scalar/Scalar.td"
include "Vector/Vector.td"
include "Intrinsics/Types.td"
include "Intrinsics/Aliases.td"
include "Encoding/Encoding.td"
include "Patterns/Patterns.td"

defm : RemapAllTargetPseudoPointerOperands<AR>;

def FeatureNoFlix
    : SubtargetFeature<"no-flix", "AvoidsFlix", "true",
        "Use 16- and 24-bit instructions wherever they exist">;
def FeatureVendorEncodings
    : SubtargetFeature<"vendor-encodings", "UsesVendorEncodings", "true",
        "Use only placements whose bytes are known">;
def FeatureLongCalls
    : SubtargetFeature<"longcalls", "UsesLongCalls", "true", "Call through a register">;
def FeatureNoBundles
    : SubtargetFeature<"no-bundles", "AvoidsBundles", "true", "Issue one operation at a time">;
def FeatureNoPipeline
    : SubtargetFeature<"no-pipeline", "AvoidsPipelining", "true", "Do not software-pipeline loops">;
def FeatureNoSerializeVolatile
    : SubtargetFeature<"no-serialize-volatile", "OmitsVolatileFences", "true",
        "Omit memw before volatile accesses">;

def Q7InstrInfo : InstrInfo;
def : ProcessorModel<"ncore2gp", NoSchedModel, []>;
def Q7 : Target {
  let InstructionSet = Q7InstrInfo;
  let AllowRegisterRenaming = true;
}
