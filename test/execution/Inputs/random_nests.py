#!/usr/bin/env python3
"""Checks seeded loop nests: results must match the host's at -O2, -O3 and -Os, and vectorization may
not slow a function, summed over its inputs, by more than a factor of 1.5 in model cycles.

Lists each failure by seed and continues. To reproduce one, pass its seed and a count of 1: the source
and the executables of a failing batch stay in OUTPUT_DIRECTORY/FIRST_SEED.
"""
import argparse
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from commands import run_command
from nest_generator import generate_source

HERE = Path(__file__).resolve().parent

BATCH_SIZE = 100
MAX_SLOWDOWN = 1.5
# To save compile time, -O3 is compared with -O2 -fno-vectorize, and only above this ratio with -O3 -fno-vectorize.
RECHECK_SLOWDOWN = 1.05
MAX_CYCLES_PER_FUNCTION = 20_000_000
COMMON_FLAGS = ["-w", f"-I{HERE}", f"-I{HERE.parents[2]}"]
HOST_FLAGS = ["--host", "-O0"]


def build_drivers(directory):
    for name, flags in (("host.o", ["--host", "-O1"]), ("target.o", ["-O2", "-fno-vectorize"])):
        run_command("q7-clang", *flags, *COMMON_FLAGS, "-c", HERE / "run-nests.c", "-o", directory / name)


def run_functions(directory, seeds, flags, failures):
    """Returns {seed: (hash, cycles)}. Bisects a batch that fails to compile or run, and appends to `failures`."""
    is_host = flags == HOST_FLAGS
    source = directory / f"nests-{seeds[0]}-{seeds[-1]}-{len(seeds)}.c"
    executable = directory / (source.stem + "".join(flags[:2]))
    source.write_text(generate_source(seeds))
    simulator = [] if is_host else ["q7-sim", f"--max-cycles={MAX_CYCLES_PER_FUNCTION * len(seeds)}"]
    try:
        run_command("q7-clang", *flags, *COMMON_FLAGS, source, directory.parent / ("host.o" if is_host else "target.o"),
                    "-o", executable)
        rows = [map(int, line.split()) for line in run_command(*simulator, executable).stdout.splitlines()]
        results = {seed: (result_hash, sum(cycles)) for seed, *cycles, result_hash in rows}
        if list(results) != list(seeds):
            sys.exit(f"{executable} printed results for seeds {list(results)}")
        return results
    except (SystemExit, subprocess.TimeoutExpired, ValueError) as error:
        middle, failure_count = len(seeds) // 2, len(failures)
        results = {}
        for half in (seeds[:middle], seeds[middle:]) if middle else ():
            results |= run_functions(directory, half, flags, failures)
        if len(failures) == failure_count:
            failures.append((seeds[0], f"{' '.join(flags)}: failed in a batch of {len(seeds)}: {error}"))
        return results


def check_batch(output_directory, extra_flags, seeds):
    """Returns the failures as (seed, message), and the ratio of cycles to -fno-vectorize for each comparison."""
    directory, failures, ratios = output_directory / str(seeds[0]), [], []
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    expected = run_functions(directory, seeds, HOST_FLAGS, failures)

    def measure_cycles(selected_seeds, *flags):
        results = run_functions(directory, selected_seeds, [*flags, *extra_flags], failures) if selected_seeds else {}
        failures.extend((seed, f"{' '.join(flags)}: wrong result") for seed in results.keys() & expected.keys()
                        if results[seed][0] != expected[seed][0])
        return {seed: cycles for seed, (_, cycles) in results.items()}

    measure_cycles(seeds, "-Os")  # does not vectorize
    scalar_cycles = measure_cycles(seeds, "-O2", "-fno-vectorize")
    for level in ("-O2", "-O3"):
        cycles = measure_cycles(seeds, level)
        if level == "-O3":
            suspects = [seed for seed in cycles if cycles[seed] > RECHECK_SLOWDOWN * scalar_cycles.get(seed, 0)]
            scalar_cycles |= measure_cycles(suspects, level, "-fno-vectorize")
        for seed in cycles.keys() & scalar_cycles.keys():
            ratios.append(cycles[seed] / scalar_cycles[seed])
            if ratios[-1] > MAX_SLOWDOWN:
                failures.append((seed, f"{level}: {ratios[-1]:.2f}x slower: {cycles[seed]} cycles, "
                                       f"{scalar_cycles[seed]} with -fno-vectorize"))
    if not failures:
        shutil.rmtree(directory)
    return sorted(failures), ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cflag", action="append", default=[], help="for every target compile, as in --cflag=-g")
    arguments = parser.parse_args()
    if arguments.first_seed < 0 or arguments.count < 1 or arguments.jobs < 1:
        parser.error("first_seed must be at least 0, and count and --jobs at least 1")
    arguments.output_directory.mkdir(parents=True, exist_ok=True)
    build_drivers(arguments.output_directory)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.count)
    batches = [seeds[start:start + BATCH_SIZE] for start in range(0, len(seeds), BATCH_SIZE)]
    failed_seeds, all_ratios = set(), []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for failures, ratios in pool.map(partial(check_batch, arguments.output_directory, arguments.cflag), batches):
            for seed, message in failures:
                print(f"seed {seed}: {message}", flush=True)
                failed_seeds.add(seed)
            all_ratios += ratios
    print(f"{len(seeds)} functions, {len(failed_seeds)} failed")
    print(f"{sum(ratio < 1 / MAX_SLOWDOWN for ratio in all_ratios)} of {len(all_ratios)} builds are over "
          f"{MAX_SLOWDOWN}x faster than with -fno-vectorize; the worst takes {max(all_ratios, default=0):.2f}x as long")
    return bool(failed_seeds)


if __name__ == "__main__":
    sys.exit(main())
