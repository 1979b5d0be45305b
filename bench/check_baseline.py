#!/usr/bin/env python3
"""Compares the cycles and code size of every benchmark with baseline.tsv, and fails if one has grown.

Each benchmark is built and counted as by compare.py, so it must also give the host compiler's hash.
Its size is that of the code and constants in its object file.
"""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import HERE, measure_q7_counts
from tools import describe_failure, read_table, run_command

METRICS = ("cycles", "bytes")
Figures = dict[str, dict[str, int]]  # by benchmark, then by metric


def measure_benchmarks(directory: Path, tools: Path) -> Figures:
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        for kernel in sorted(directory.glob("*/*.c")):
            cycles, _ = measure_q7_counts(tools, kernel, Path(scratch))
            text_size = run_command("llvm-size-22", Path(scratch, "kernel.o")).splitlines()[1].split()[0]
            figures[f"{kernel.parent.name}/{kernel.stem}"] = {"cycles": cycles, "bytes": int(text_size)}
    return figures


def read_baseline(path: Path) -> Figures:
    return {row["benchmark"]: {metric: int(row[metric]) for metric in METRICS} for row in read_table(path)}


def write_baseline(path: Path, figures: Figures) -> None:
    rows = [["benchmark", *METRICS], *([name, *map(str, values.values())] for name, values in figures.items())]
    path.write_text("".join("\t".join(row) + "\n" for row in rows))


def report_differences(baseline: Figures, measured: Figures) -> int:
    """Prints each difference, and returns the number of those that are failures."""
    failure_count = 0
    for name in sorted(baseline.keys() | measured.keys()):
        if name not in baseline or name not in measured:
            print(f"error: {name} has no {'baseline' if name in measured else 'source file'}")
            failure_count += 1
            continue
        for metric in METRICS:
            expected, actual = baseline[name][metric], measured[name][metric]
            if actual != expected:
                print(f"{'regression' if actual > expected else 'improvement'}: {name}: "
                      f"{actual} {metric}; the baseline is {expected}")
            failure_count += actual > expected
    return failure_count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, default=HERE.parent / "build/bin", help="default: build/bin")
    parser.add_argument("--directory", type=Path, default=HERE, help="has baseline.tsv and */*.c (default: bench)")
    parser.add_argument("--update", action="store_true", help="rewrite baseline.tsv")
    options = parser.parse_args()
    baseline_path = options.directory / "baseline.tsv"
    try:
        measured = measure_benchmarks(options.directory, options.bin)
    except subprocess.CalledProcessError as error:
        sys.exit(describe_failure(error))
    if options.update:
        write_baseline(baseline_path, measured)
    elif report_differences(read_baseline(baseline_path), measured):
        sys.exit("to accept these figures, run bench/check_baseline.py --update")
    print(f"{len(measured)} benchmarks are within the baseline")


if __name__ == "__main__":
    main()
