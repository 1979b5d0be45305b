"""Splits the text of a core file, and mutates it."""
import random
import re
from collections import defaultdict


def split_core(text):
    """Returns the lines before the first opcode, and a (line, placement lines) pair for each opcode, as words."""
    header, opcodes = [], []
    for words in map(str.split, text.splitlines()):
        if words[0] == "opcode":
            opcodes.append((words, []))
        elif words[0] == "in":
            opcodes[-1][1].append(words)
        elif not opcodes:
            header.append(words)
    return header, opcodes


def list_placements(text):
    return {(opcode[1], placement[1]) for opcode, placements in split_core(text)[1] for placement in placements}


def parse_bits(text):
    runs = [list(map(int, run.split("-"))) for run in text.split(",") if run != "-"]
    return [bit for run in runs for bit in range(run[0], run[-1] + 1)]


def format_bits(bits):
    runs = []
    for bit in bits:
        if runs and runs[-1][1] == bit - 1:
            runs[-1][1] = bit
        else:
            runs.append([bit, bit])
    return ",".join(f"{first}-{last}" if last > first else str(first) for first, last in runs) or "-"


def cut_slots(opcodes, guessed, published_counts, rng):
    """Removes the guessed placements that exceed a slot's published count, except for an opcode's last one."""
    by_slot = defaultdict(list)
    for opcode, placements in opcodes:
        for placement in placements:
            by_slot[placement[1]].append((opcode[1], placement, placements))
    for slot, members in by_slot.items():
        candidates = [(placement, placements) for mnemonic, placement, placements in members
                      if (mnemonic, slot) in guessed and len(placements) > 1]
        rng.shuffle(candidates)
        for placement, placements in candidates[:max(0, len(members) - published_counts[slot])]:
            placements.remove(placement)


def permute_bits(header, opcodes, rng):
    """Redistributes each bundle's bits among its slots, and permutes the bits of each slot's word."""
    formats = []
    for words in header:
        if words[0] == "format":
            formats.append([])
        elif words[0] == "slot":
            formats[-1].append(words)
    permutations = {}
    for slots in (slots for slots in formats if len(slots) > 1):
        unused = [bit for slot in slots for bit in parse_bits(slot[2])]
        rng.shuffle(unused)
        for slot in slots:
            width = len(parse_bits(slot[2]))
            slot[2] = format_bits([unused.pop() for _ in range(width)])
            permutations[slot[1]] = rng.sample(range(width), width)
    for placement in (placement for _, placements in opcodes for placement in placements):
        if permutation := permutations.get(placement[1]):
            word = int(placement[2], 0)
            placement[2] = hex(sum((word >> old & 1) << new for old, new in enumerate(permutation)))
            placement[3:] = [format_bits([permutation[bit] for bit in parse_bits(field)]) for field in placement[3:]]


def mutate_core(text, guesses, layouts, seed):
    """Takes the outputs of write-core and list_guesses, and the text of Layouts.td for its published counts."""
    rng = random.Random(seed)
    header, opcodes = split_core(text)
    unbundled = {"INST": "X24_S0", "INST16A": "X16A_S0", "INST16B": "X16B_S0"}
    published_counts = {unbundled.get(slot, slot): int(count)
                        for slot, count in re.findall(r"SlotBits<(\w+), \d+, (\d+)", layouts)}
    cut_slots(opcodes, set(re.findall(r"(\S+) (\S+)", guesses)), published_counts, rng)
    permute_bits(header, opcodes, rng)
    lines = header + [words for opcode, placements in opcodes for words in [opcode, *placements]]
    lines.append(["end", str(sum(len(placements) for _, placements in opcodes))])
    return "".join(" ".join(words) + "\n" for words in lines)
