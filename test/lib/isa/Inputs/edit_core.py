"""Filters the instruction-set block on standard input, as write-core prints it."""
import argparse
import random
import re
import sys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, help="reverse the bits of each bundle slot, and drop placements")
parser.add_argument("--percent", type=int, default=10, help="the share of bundle placements that --seed drops")
parser.add_argument("--remove", default="", help="a regular expression for the 'MNEMONIC SLOT' to drop")
parser.add_argument("--slots-only", action="store_true")
options = parser.parse_args()
generator = random.Random(options.seed)
SLOTS_ONLY_WORD_COUNTS = {"format": 3, "slot": 2, "opcode": 2, "in": 2}


def reverse_bit_list(text):
    runs = [[int(bit) for bit in run.split("-")] for run in text.split(",")]
    return ",".join(str(bit) for run in reversed(runs) for bit in range(run[-1], run[0] - 1, -1))


placement_count = 0
for words in map(str.split, sys.stdin):
    if words[0] == "opcode":
        mnemonic, has_placement = words[1], False
    elif words[0] == "slot" and options.seed is not None and not words[1].startswith("X"):
        words[2] = reverse_bit_list(words[2])
    elif words[0] == "in":
        may_drop = options.seed is not None and has_placement and mnemonic != "nop"
        if re.fullmatch(options.remove, f"{mnemonic} {words[1]}") or (
                may_drop and generator.randrange(100) < options.percent):
            continue
        has_placement = True
        placement_count += 1
    elif words[0] == "end":
        words[1] = str(placement_count)
    if options.slots_only:
        words = ["isa", "slots"] if words[0] == "isa" else words[:SLOTS_ONLY_WORD_COUNTS.get(words[0])]
    print(*words)
