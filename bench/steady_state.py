#!/usr/bin/env python3
"""Cycles per iteration of each intrinsics kernel's hottest loop, from the simulator's trace.

  steady_state.py BUILD/bin

The figure is the most frequent cycle count of a kernel iteration, divided by its unroll factor.
"""
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mode

from compare import COMMON, HARNESS, HERE, Q7_FLAGS, compute_expected_hash
from tools import read_table, run_command


def measure_cycles_per_iteration(tools: Path, kernel: Path, scratch: Path) -> float:
    run_command(tools / "q7-clang", "-O2", *Q7_FLAGS, *COMMON,
                f"-DEXPECT={compute_expected_hash(kernel, scratch)}", HARNESS, kernel,
                "-o", scratch / "elf")
    symbols = re.findall(r"(\w+) a \$q7\.loop\.(\d+)", run_command("llvm-nm-22", "--special-syms", scratch / "elf"))
    start, size = re.findall(rf"(\w+) (\w+) T {kernel.stem}$",
                             run_command("llvm-nm-22", "-S", scratch / "elf"), re.M)[0]
    iterations = {address: int(count) for address, count in symbols
                  if 0 <= int(address, 16) - int(start, 16) < int(size, 16)}
    visits = defaultdict(list)
    for cycle, address in re.findall(r"^ *(\d+) +(\w+)",
                                     run_command(tools / "q7-sim", "--trace=-", scratch / "elf"), re.M):
        if address in iterations:
            visits[address].append(int(cycle))
    head, cycles = max(visits.items(), key=lambda entry: len(entry[1]))
    return mode(after - before for before, after in zip(cycles, cycles[1:])) / iterations[head]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows, at_bound = read_table(HERE / "intrinsics" / "bounds.tsv"), 0
    print(f"{'kernel':20}{'measured':>10}{'bound':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            measured = measure_cycles_per_iteration(Path(sys.argv[1]), HERE / "intrinsics" / f"{row['kernel']}.c",
                                                    Path(scratch))
            bound = float(row["bound_per_iteration"])
            at_bound += measured < bound + 0.001
            print(f"{row['kernel']:20}{measured:10.2f}{bound:8.2f}")
    print(f"{at_bound} of {len(rows)} at the bound")


if __name__ == "__main__":
    main()
