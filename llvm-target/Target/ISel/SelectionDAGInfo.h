// memcpy, memmove and memset of a known size, when that is too much for a few scalar stores.

#ifndef Q7_LLVM_TARGET_TARGET_ISEL_SELECTIONDAGINFO_H
#define Q7_LLVM_TARGET_TARGET_ISEL_SELECTIONDAGINFO_H

#include "llvm/CodeGen/SelectionDAGTargetInfo.h"

namespace llvm {

class Q7SelectionDAGInfo : public SelectionDAGTargetInfo {
public:
  SDValue EmitTargetCodeForMemcpy(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue To,
                                  SDValue From, SDValue Size, Align Alignment, bool IsVolatile,
                                  bool AlwaysInline, MachinePointerInfo ToInfo,
                                  MachinePointerInfo FromInfo) const override;
  SDValue EmitTargetCodeForMemmove(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue To,
                                   SDValue From, SDValue Size, Align Alignment, bool IsVolatile,
                                   MachinePointerInfo ToInfo,
                                   MachinePointerInfo FromInfo) const override;
  SDValue EmitTargetCodeForMemset(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain, SDValue To,
                                  SDValue Byte, SDValue Size, Align Alignment, bool IsVolatile,
                                  bool AlwaysInline, MachinePointerInfo ToInfo) const override;
};

} // namespace llvm

#endif
