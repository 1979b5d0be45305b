// The slot sets that vector instructions share. A slot counts as known only if a source lists it
// for every instruction that uses the set.

// The slots of another set, of which only these are known.
class InferredSlots<Placements all, list<Slot> known = []>
    : Placements<[known], [!listremove(all.Known # all.Guessed, known)]>;

defvar AluSlots = At<3, WideFormats # [N0]>.Slots;
defvar SecondAluSlots = At<4, [F3, F11]>.Slots;
defvar AluInMulSlots = At<2, [F1, F2, F7]>.Slots;
defvar AluInStoreSlots = At<0, [F0, F3, F6, F7]>.Slots;
defvar WideLoadSlots = At<1, [F0, F1, F2, F3, F4, F6, F7]>.Slots;
defvar WideMulSlots = At<2, [F0, F1, F2, F3, F6, F7, F11]>.Slots;
defvar WideStoreSlots = At<0, [F0, F1, F2, F3, F6, F7]>.Slots;

def AluUnit : Placements<[AluSlots]>;
def WideAluUnit : Placements<[At<3, WideFormats>.Slots]>;
def AluOrMul : Placements<[AluSlots, AluInMulSlots]>;
def AluAddUnits : Placements<[AluSlots, AluInMulSlots, SecondAluSlots, [F1_S0]]>;
def AluNegateUnits : Placements<[AluAddUnits.Known, AluInStoreSlots]>;
def AluMergeUnits : Placements<[AluSlots, AluInMulSlots, [F1_S0]]>;
def AluOneSourceUnits : Placements<[AluMergeUnits.Known], [AluInStoreSlots]>;
def AluOrStore : Placements<[AluSlots, WideStoreSlots]>;

def LoadUnit : Placements<[WideLoadSlots, [N2_S1]]>;
def LoadUnitOrF11 : Placements<[LoadUnit.Known, [F11_S1]]>;
def LoadUnitF0Known : InferredSlots<LoadUnit, [F0_S1]>;
def LoadUnitF0AndF1 : Placements<[[F0_S1]], [[F1_S1]]>;

def MulUnit : Placements<[WideMulSlots, [N1_S2]]>;

def StoreUnit : Placements<[WideStoreSlots, At<0, [N0, N1, N2]>.Slots]>;
def StoreUnitF0Known : InferredSlots<StoreUnit, [F0_S0]>;
def ElementStoreUnit : Placements<[WideStoreSlots, [N0_S0, N2_S0]]>;
def ScatterUnit : Placements<[[F1_S0, N2_S0]]>;

def FloatUnit : Placements<[At<3, [F0, F1, F2, F3, F7, N0]>.Slots]>;
