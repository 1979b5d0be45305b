// Selection of IR that no single instruction matches.

include "Patterns/Pseudos.td"
include "Patterns/Scalar.td"
include "Patterns/ScalarConditions.td"
include "Patterns/VectorLanes.td"
include "Patterns/VectorMemory.td"
include "Patterns/VectorMasks.td"
include "Patterns/VectorArithmetic.td"
include "Patterns/Float.td"
