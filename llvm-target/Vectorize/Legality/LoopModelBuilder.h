// The entry point of legality analysis.

#ifndef Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOOPMODELBUILDER_H
#define Q7_LLVM_TARGET_VECTORIZE_LEGALITY_LOOPMODELBUILDER_H

#include "llvm-target/Vectorize/Model/LoopModel.h"
#include "llvm/Analysis/LoopAnalysisManager.h"

namespace llvm::Q7::vectorize {

/// Whether L may be modeled with LoopModel::IsBlock.
bool isBlockLoop(const Loop &L, ScalarEvolution &SE);

/// Fills in Model for Model.Source. Returns false after reporting a failure.
bool buildLoopModel(LoopModel &Model, LoopStandardAnalysisResults &Analyses);

} // namespace llvm::Q7::vectorize

#endif
