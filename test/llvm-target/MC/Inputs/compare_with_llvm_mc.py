"""Assembles the lines that llvm-mc accepts with both assemblers, and compares the bytes of each."""
import re
import subprocess
import sys

FEATURES = ("+density,+windowed,+bool,+loop,+sext,+nsa,+clamps,+minmax,+mul16,+mul32,+mul32high,+div32,+threadptr,"
            "+extendedl32r,+debug,+exception,+coprocessor,+prid,+timers1,+miscsr,+s32c1i,+regprotect,+fp")
LLVM_MC = ["llvm-mc", "-triple=xtensa", "-mattr=" + FEATURES, "-filetype=obj"]
STRIDE = 4

source = sys.argv[1]


def assemble_lines(command, lines):
    """Gives each line a word-aligned address, so that a difference cannot shift the rest."""
    with open(source + ".lines.s", "w") as file:
        file.writelines(f".org {STRIDE * index}; {line}\n" for index, line in enumerate(lines))
    return subprocess.run(command + [source + ".lines.s", "-o", source + ".o"], capture_output=True, text=True)


def encode_lines(command, lines):
    assemble_lines(command, lines).check_returncode()
    subprocess.run(["llvm-objcopy", "-O", "binary", "-j", ".text", source + ".o", source + ".bin"], check=True)
    with open(source + ".bin", "rb") as file:
        code = file.read()
    return [code[STRIDE * index:STRIDE * (index + 1)] for index in range(len(lines))]


def make_near_target(match):
    return f".+{4 + int(match[1]) % 15 * 4}"


with open(source) as file:
    lines = [re.sub(r"\.Lorigin([-+]\d+)", make_near_target, line.strip()) for line in file][1:]
lines = [line.replace(".+", ".-") if line.startswith("l32r") else line for line in lines]
refused = {int(number) for number in re.findall(r":(\d+):\d+: error", assemble_lines(LLVM_MC, lines).stderr)}
lines = [line for number, line in enumerate(lines, 1) if number not in refused]

different = set()
for line, theirs, ours in zip(lines, encode_lines(LLVM_MC, lines), encode_lines(["q7-as"], lines)):
    if theirs != ours:
        different.add(line.split()[0])
        print(f"{line}: llvm-mc {theirs.hex()}, q7-as {ours.hex()}", file=sys.stderr)
print(len({line.split()[0] for line in lines} - different), "mnemonics agree,", len(different), "differ")
