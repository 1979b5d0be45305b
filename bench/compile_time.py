#!/usr/bin/env python3
"""Compile time of q7-clang beside clang's Hexagon target, on one block of growing size, and on one function with a
growing number of loops.

  compile_time.py BUILD/bin

A figure is the least CPU time, user and system, of several runs.
"""
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import get_child_cpu_seconds

HERE = Path(__file__).resolve().parent
HEXAGON = ["clang-22", "--target=hexagon", "-mv66", "-mhvx", "-mhvx-length=128b", "-fvectorize",
           "-mllvm", "-hexagon-autohvx", "-ffreestanding"]


def measure_cpu_seconds(compiler: list[str], source: Path, runs: int) -> float:
    times = []
    for _ in range(runs):
        start = get_child_cpu_seconds()
        subprocess.run([*compiler, "-O2", f"-I{HERE}", "-c", source, "-o", "/dev/null"], check=True, timeout=600)
        times.append(get_child_cpu_seconds() - start)
    return min(times)


def generate_basic_block(operations: int) -> str:
    rng = random.Random(operations)
    names = [f"v{i}" for i in range(12)]
    lines = [f"unsigned {name} = p[{i}];" for i, name in enumerate(names)]
    for i in range(operations // 2):
        a, b, c = rng.sample(names, 3)
        lines.append(f"q[{i // 8}] = {a} + p[{i % 200}];" if i % 8 == 0 else
                     f"{a} = ({a} {rng.choice('+-*')} {b}) ^ {c};")
    return "void block(unsigned *restrict q, const unsigned *p) {\n" + "\n".join(lines) + "\n}\n"


def generate_loop_sequence(loop_count: int) -> str:
    """One function whose loops are all vectorized, behind overlap checks."""
    operations = ("(a[i] + b[i] + {}) >> 1", "a[i] * {} - b[i]", "a[i] > b[i] ? a[i] - {} : b[i]")
    loops = (f"{{ short *out = rows[{index}], *a = rows[{index + 1}], *b = rows[{index + 2}];\n"
             f"  for (int i = 0, count = counts[{index}]; i < count; i++) "
             f"out[i] = {operations[index % len(operations)].format(index + 3)}; }}\n" for index in range(loop_count))
    return "void run_loops(short **rows, const int *counts) {\n" + "".join(loops) + "}\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compilers = [[str(Path(sys.argv[1]) / "q7-clang")], HEXAGON]
    print(f"{'ms':24}{'q7-clang':>10}{'hexagon':>10}")
    for directory in ("loops", "scalar"):
        totals = [sum(measure_cpu_seconds(compiler, source, 3) for source in (HERE / directory).glob("*.c"))
                  for compiler in compilers]
        print(f"{directory:24}{1000 * totals[0]:10.0f}{1000 * totals[1]:10.0f}")
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "generated.c"
        for operations in (2500, 5000, 10000, 20000):
            source.write_text(generate_basic_block(operations))
            print(f"{f'block of {operations}':24}{1000 * measure_cpu_seconds(compilers[0], source, 1):10.0f}")
        for loop_count in (10, 100):
            source.write_text(generate_loop_sequence(loop_count))
            print(f"{f'{loop_count} loops':24}{1000 * measure_cpu_seconds(compilers[0], source, 3):10.0f}")


if __name__ == "__main__":
    main()
