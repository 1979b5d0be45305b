// How placements become bits. A placement without a vendor selector here has a provisional encoding
// in
// provisional-encodings.tsv. docs/encoding.md says how both were found.

// A format applies when its first four bytes, read little-endian, have Pattern under Mask.
class FormatBits<Format format, int mask, int pattern> {
  Format Of = format;
  int Mask = mask;
  int Pattern = pattern;
}

// Bits lists the bundle bits of the slot, from slot bit 0 up. The vendor's opcodes, of which the
// slot has Census, use only the lowest UsedBits.
class SlotBits<Slot slot, int usedBits, int census, string bundleBits> {
  Slot Of = slot;
  int UsedBits = usedBits;
  int Census = census;
  string Bits = bundleBits;

  // Provisional encodings set a bit above UsedBits if the slot has one, and end in this tag.
  int ProvisionalTag = 0;
  int ProvisionalTagBits = 0;
}

// Where a selector was found.
class SelectorSource;
def PUBLISHED : SelectorSource; // a table of the vendor's encoder
def SAMPLED : SelectorSource;   // output of the vendor's assembler or compiler
def CONFIRMED : SelectorSource; // both
def DECODED : SelectorSource;   // the vendor's disassembly of bytes that were not code

// The slot's word with every operand zero. Windows has the slot bits of each operand in assembly
// order, most significant first; a ? marks one that is assumed.
class Selector<Q7Instruction instruction, int word, SelectorSource source, string match> {
  Q7Instruction Of = instruction;
  int Word = word;
  SelectorSource Source = source;
  string Match = match;
  Slot TargetSlot;
  list<string> Windows = [];
}

// Every bit is the vendor's.
class Exact<Q7Instruction of, int word, SelectorSource source>
    : Selector<of, word, source, "EXACT">;
// The opcode is right, but the position of some operand is assumed.
class Partial<Q7Instruction of, int word, SelectorSource source>
    : Selector<of, word, source, "PARTIAL">;
// It rests on slot bits whose place in the bundle is a guess.
class Guessed<Q7Instruction of, int word, SelectorSource source>
    : Selector<of, word, source, "GUESSED">;

include "Encoding/Layouts.td"
include "Encoding/Vendor/Core.td"
include "Encoding/Vendor/Narrow.td"
include "Encoding/Vendor/F0.td"
include "Encoding/Vendor/F0Alu.td"
include "Encoding/Vendor/Wide.td"
