"""Links the arguments with q7-ld and with GNU ld, and compares what the two programs load."""
import subprocess
import sys


def run_tool(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def describe_program(linker, output):
    """Returns the linker's output, each section's size, addresses and bytes, and the global symbols."""
    facts = set(run_tool(*linker, *sys.argv[1:], "-o", output))
    lines = run_tool("xtensa-lx106-elf-objdump", "-h", output)
    for header, flags in zip(lines, lines[1:]):
        if "ALLOC" in flags and int(header.split()[2], 16):
            name, size, address, load_address = header.split()[1:5]
            facts.add(f"{name}: {size} bytes at {address}")
            if "CONTENTS" in flags:
                contents = run_tool("xtensa-lx106-elf-objdump", "-s", "-j", name, output)[4:]
                facts.add(f"{name}: loaded at {load_address}: {contents}")
    for line in run_tool("xtensa-lx106-elf-nm", "-g", "--defined-only", output):
        facts.add(" ".join(line.split()[::2]))
    facts.update(line for line in run_tool("xtensa-lx106-elf-objdump", "-f", output) if "start address" in line)
    return facts


expected = describe_program(["xtensa-lx106-elf-ld", "--no-relax"], "gnu.elf")
actual = describe_program(["q7-ld"], "q7.elf")
for fact in sorted(expected ^ actual):
    print("GNU ld:" if fact in expected else "q7-ld: ", fact)
sys.exit(expected != actual)
