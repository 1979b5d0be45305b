#!/usr/bin/env python3
"""Checks that random programs from Csmith print on q7-sim the checksum that they print on the host.

With --gcc they are compiled by GCC for a plain Xtensa core, which tests the simulator alone.
"""
import re
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from campaign import INPUTS, Failure, create_argument_parser, get_gcc_command, run_command, run_checks

COMMON = ["-w", "-I/usr/include/csmith", "-include", INPUTS / "csmith_prelude.h"]
# Many small programs find more in a given time than a few large ones.
SHAPE = ["--max-funcs", "4", "--max-block-depth", "4", "--max-array-len-per-dim", "5", "--no-argc", "--concise"]
HOST_SECONDS = 0.1


def may_misalign(program: str) -> bool:
    """Csmith makes pointers to members of packed structs. Using one is undefined, and traps on the Q7."""
    return "#pragma pack(1)" in program and bool(re.search(r"&[glp]_\d+(\[\d+\])*\.f", program))


def find_usable_seeds(cache: Path, first: int) -> Iterator[int]:
    """Those whose program is valid and ends soon on the host. Leaves SEED.c, and its output in SEED.expected."""
    for seed in count(first):
        expected = cache / f"{seed}.expected"
        if not expected.exists():
            run_command("csmith", "--seed", seed, *SHAPE, "-o", f"{seed}.c", cwd=cache)
            run_command("cc", "-m32", "-funsigned-char", *COMMON, f"{seed}.c", "-o", f"{seed}.host", cwd=cache)
            try:
                expected.write_text(run_command(f"./{seed}.host", cwd=cache, timeout=HOST_SECONDS))
            except Failure:
                expected.touch()
            (cache / f"{seed}.host").unlink()
        if expected.stat().st_size and not may_misalign((cache / f"{seed}.c").read_text()):
            yield seed


def main() -> bool:
    parser = create_argument_parser(__doc__, levels="02")
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--gcc", action="store_true")
    options = parser.parse_args()
    cache: Path = options.cache
    cache.mkdir(parents=True, exist_ok=True)
    compiler = get_gcc_command() if options.gcc else ["q7-clang"]

    def check_case(seed: int, level: str) -> None:
        program = cache / f"{seed}{level}"
        run_command(*compiler, level, *COMMON, f"{seed}.c", "-lgcc", "-o", program, cwd=cache)
        if run_command("q7-sim", program, cwd=cache, timeout=60) != (cache / f"{seed}.expected").read_text():
            raise Failure("wrong checksum")
        program.unlink()

    return run_checks(check_case, islice(find_usable_seeds(cache, options.first_seed), options.programs), options)


if __name__ == "__main__":
    sys.exit(main())
