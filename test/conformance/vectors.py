#!/usr/bin/env python3
"""Checks that random programs on GNU vector types print on q7-sim what they print on the host."""
import sys
from pathlib import Path

from campaign import Failure, create_argument_parser, run_command, run_checks

GENERATOR = Path(__file__).resolve().parent / "Inputs/random-vectors.c"
COMMON = ["-w", "-lm"]
NO_EXCESS_PRECISION = "-fexcess-precision=16"


def main() -> bool:
    parser = create_argument_parser(__doc__, levels="02")
    parser.add_argument("--programs", type=int, default=100)
    parser.add_argument("--functions", type=int, default=20, help="in each program; each has its own seed")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    cache: Path = options.cache
    cache.mkdir(parents=True, exist_ok=True)
    run_command("clang-22", GENERATOR, "-o", "generator", cwd=cache)

    def check_case(seed: int, level: str) -> None:
        program = cache / f"{seed}{level}"
        source = program.with_suffix(".c")
        source.write_text(run_command("./generator", seed, options.functions, cwd=cache))
        run_command("clang-22", NO_EXCESS_PRECISION, source, *COMMON, "-o", program, cwd=cache)
        expected = run_command(program, cwd=cache).splitlines()
        run_command("q7-clang", level, source, *COMMON, "-o", program, cwd=cache)
        found = run_command("q7-sim", program, cwd=cache).splitlines()
        if found != expected:
            raise Failure("wrong hash for " + ", ".join(line.split()[0] for line in expected if line not in found))
        source.unlink()
        program.unlink()

    seeds = (options.first_seed + program * options.functions for program in range(options.programs))
    return run_checks(check_case, seeds, options)


if __name__ == "__main__":
    sys.exit(main())
