#!/usr/bin/env python3
"""Runs bench/scalar on q7-sim as compiled by GCC for a plain Xtensa core (lx106) and by q7-clang.

Both must give the host's hash. Prints the cycles of one call of run() on the timing model, and the
bytes of code and literals at -Os. Fails if ours take more bytes in all.
"""
import json
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from campaign import ROOT, get_gcc_command, run_command

BENCH = ROOT / "bench"
COMMON = ["-funsigned-char", f"-I{BENCH}"]


def measure_cycles(compiler: list[object], kernel: Path, scratch: Path) -> int:
    run_command("cc", *COMMON, BENCH / "harness.c", kernel, "-o", "host", cwd=scratch)
    expect, counts = run_command("./host", cwd=scratch).strip(), []
    for repeat in (1, 2):
        run_command(*compiler, *COMMON, f"-DEXPECT={expect}", f"-DREPEAT={repeat}",
                    BENCH / "harness.c", kernel, "-lgcc",
                    "-o", "program", cwd=scratch)
        counts.append(json.loads(run_command("q7-sim", "--stats=-", "program", cwd=scratch))["cycles"])
    return int(counts[1] - counts[0])


def measure_size(compiler: str, kernel: Path, scratch: Path) -> int:
    run_command(compiler, "-Os", "-ffreestanding", *COMMON, "-c", kernel, "-o", "object.o", cwd=scratch)
    rows = (line.split() for line in run_command("llvm-size-22", "-A", "object.o", cwd=scratch).splitlines())
    return sum(int(row[1]) for row in rows if row and row[0].startswith((".text", ".literal", ".rodata")))


def main() -> bool:
    rows = {}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for kernel in sorted(BENCH.glob("scalar/*.c")):
            rows[kernel.stem] = (measure_cycles([*get_gcc_command(), "-O3"], kernel, scratch),
                                 measure_cycles(["q7-clang", "-O2"], kernel, scratch),
                                 measure_size("xtensa-lx106-elf-gcc", kernel, scratch),
                                 measure_size("q7-clang", kernel, scratch))
    print(f"{'':16}{'GCC cycles':>12}{'our cycles':>12}{'GCC bytes':>12}{'our bytes':>12}")
    for stem, row in rows.items():
        print(f"{stem:16}" + "".join(f"{figure:12}" for figure in row))
    theirs, ours = (sum(row[column] for row in rows.values()) for column in (2, 3))
    speed = geometric_mean(row[0] / row[1] for row in rows.values())
    print(f"{speed:.2f} times as fast; {ours} bytes against {theirs}")
    return ours > theirs


if __name__ == "__main__":
    sys.exit(main())
