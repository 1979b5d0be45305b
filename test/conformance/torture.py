#!/usr/bin/env python3
"""Runs GCC's execution torture tests, from Debian's gcc-12-source, with the Q7 tools on PATH.

Inputs/torture.tsv has the tests that need a flag and those that are left out.
"""
import csv
import sys
from pathlib import Path

from campaign import INPUTS, create_argument_parser, run_command, run_checks

ARCHIVE = "/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz"
OLD_C = ["-std=gnu89", "-w", "-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-mismatch"]


def main() -> bool:
    parser = create_argument_parser(__doc__, levels="02s")
    parser.add_argument("tests", nargs="*", help="by default, all")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth test")
    options = parser.parse_intermixed_args()
    cache: Path = options.cache
    if not (cache / "execute").exists():
        cache.mkdir(parents=True, exist_ok=True)
        run_command("tar", "xf", ARCHIVE, "--strip-components=4", "--wildcards", "*/gcc.c-torture/execute/*", cwd=cache)
    with open(INPUTS / "torture.tsv") as table:
        special = {row["test"]: row for row in csv.DictReader(table, delimiter="\t")}

    def check_case(test: str, level: str) -> None:
        flags, program = special.get(test, {}).get("flags", "").split(), cache / f"{test}{level}"
        run_command("q7-clang", level, *OLD_C, *flags, f"execute/{test}.c", "-o", program,
                    cwd=cache)
        run_command("q7-sim", program, cwd=cache, timeout=30)
        run_command("q7-sim", "--check", program, cwd=cache, timeout=150)
        program.unlink()

    names = sorted(path.stem for path in cache.glob("execute/*.c"))
    usable = [name for name in names if not special.get(name, {}).get("left_out_because")]
    return run_checks(check_case, options.tests or usable[::options.every], options)


if __name__ == "__main__":
    sys.exit(main())
