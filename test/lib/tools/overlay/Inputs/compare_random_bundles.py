"""Assembles random bundles with GNU as and with q7-as, and compares their bytes.

usage: compare_random_bundles.py GNU_AS CORE_FILE COUNT
"""
import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from core_text import split_core

CONFLICT_MESSAGES = "write the same|multiple (writes|branches)|volatile port|sum to"
gnu_as, core_file, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
rng = random.Random(1)
header, opcodes = split_core(Path(core_file).read_text())
register_files = {words[1]: (words[2], int(words[3])) for words in header if words[0] == "regfile"}


def choose_value(value_map):
    if value_map.startswith("="):
        return int(rng.choice(value_map[1:].split(",")))
    minimum, maximum, step, _ = map(int, value_map.split(","))
    return rng.randrange(minimum, maximum + 1, abs(step))


def generate_operand(description):
    kind, *rest = description.split(":")
    if kind == "imm":
        return str(choose_value(rest[0]))
    if kind == "pc":
        return f". + {4 + choose_value(rest[0])}"
    prefix, register_count = register_files[rest[0]]
    return f"{prefix}{choose_value(rest[1]) if rest[1:] else rng.randrange(register_count)}"


def generate_bundles(bundle_count):
    by_slot, formats = defaultdict(list), {}
    for opcode, placements in opcodes:
        needs_linker = any(operand.startswith(("call:", "literal:")) for operand in opcode)
        for placement in [] if needs_linker else placements:
            by_slot[placement[1]].append(opcode)
    for words in header:
        if words[0] == "format":
            slots = formats[words[1]] = []
        elif words[0] == "slot":
            slots.append(by_slot[words[1]])
    mnemonics = {opcode[1] for opcode, _ in opcodes}
    bundled = [(name, slots) for name, slots in formats.items() if len(slots) > 1]
    for name, slots in rng.choices(bundled, k=bundle_count):
        operations = [f"{opcode[1]} {', '.join(map(generate_operand, opcode[2:]))}"
                      for opcode in map(rng.choice, slots)]
        # GNU as takes a format that is named like an opcode for that opcode.
        yield "{ " + "; ".join([name] * (name.lower() not in mnemonics) + operations) + " }"


def write_source(bundles):
    Path("bundles.s").write_text("\n".join([".begin no-transform", *bundles, ".end no-transform\n"]))


def remove_conflicts(bundles):
    """Random operations may write the same register, state or port, or both branch; extui has a joint limit."""
    write_source(bundles)
    messages = subprocess.run([gnu_as, "bundles.s", "-o", "gnu.o"], capture_output=True, text=True).stderr
    errors = {}
    for line, text in re.findall(r"bundles.s:(\d+): Error: (.*)", messages):
        errors.setdefault(int(line) - 2, text)
    for index, text in errors.items():
        assert re.search(CONFLICT_MESSAGES, text), f"{bundles[index]}: {text}"
    return [bundle for index, bundle in enumerate(bundles) if index not in errors]


def assemble_text(*assembler):
    subprocess.run([*assembler, "bundles.s", "-o", "bundles.o"], check=True)
    subprocess.run(["llvm-objcopy", "-O", "binary", "-j", ".text", "bundles.o", "bundles.bin"], check=True)
    return Path("bundles.bin").read_bytes()


accepted = []
while len(accepted) < count:
    accepted += remove_conflicts(list(generate_bundles(count // 4)))
write_source(accepted[:count])
expected, actual = assemble_text(gnu_as), assemble_text("q7-as", f"--core={core_file}")
for offset, (expected_byte, actual_byte) in enumerate(zip(expected, actual, strict=True)):
    assert expected_byte == actual_byte, f"byte {offset:#x} is {actual_byte:#x}; GNU as writes {expected_byte:#x}"
print(f"{count} bundles have the same {len(actual)} bytes")
