"""What the conformance runners share: running a step under a time limit, and counting results."""
import argparse
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

Case = TypeVar("Case")
INPUTS = Path(__file__).resolve().parent / "Inputs"
ROOT = INPUTS.parents[2]


class Failure(Exception):
    pass


def create_argument_parser(description: str | None, levels: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cache", type=lambda name: Path(name).resolve(), help="keeps the programs between runs")
    parser.add_argument("--levels", default=levels, help="optimization levels (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=1)
    return parser


def get_gcc_command() -> list[object]:
    """The start of a command that builds a program for q7-sim with GCC, on newlib's headers."""
    headers = Path(shutil.which("q7-clang") or "").parent / "../lib/q7/sysroot/include"
    return ["xtensa-lx106-elf-gcc", "-ffreestanding", "-nostdlib", f"-I{ROOT}", "-idirafter", headers.resolve(),
            "-ffunction-sections", "-Wl,--gc-sections,--no-relax,-z,noexecstack",
            "-T", ROOT / "bench/peer_xtensa.ld", INPUTS / "gcc_runtime.c"]


def run_command(*command: object, cwd: Path, timeout: float = 120) -> str:
    """The command's output. An operand outside its established range on q7-sim is a failure too."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=cwd, input="", capture_output=True, errors="replace", timeout=timeout)
    except subprocess.TimeoutExpired:
        raise Failure(f"{words[0]} timed out after {timeout} s")
    if done.returncode:
        raise Failure(f"{words[0]} exited {done.returncode}: {done.stderr.strip().partition(chr(10))[0][:200]}")
    if words[0] == "q7-sim" and (warning := re.search(".*not established.*", done.stderr)):
        raise Failure(warning[0])
    return done.stdout


def run_checks(check_case: Callable[[Case, str], None], cases: Iterable[Case], options: argparse.Namespace) -> bool:
    """Checks each case at each level. Returns whether any failed, or none ran."""
    def has_failed(job: tuple[Case, str]) -> bool:
        try:
            check_case(*job)
            return False
        except Failure as failure:
            print(*job, failure, flush=True)
            return True

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(has_failed, [(case, f"-O{level}") for case in cases for level in options.levels]))
    print(f"{results.count(False)} passed, {results.count(True)} failed")
    return any(results) or not results
