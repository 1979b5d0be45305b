// The plugin that q7-llc and q7-opt load.

#include "llvm-target/Q7.h"

[[gnu::constructor]] static void registerTarget() { llvm::initializeQ7Target(); }
