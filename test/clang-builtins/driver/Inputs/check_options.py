"""Checks each row of a table of options: OPTIONS, a tab, a kind, and for most kinds a tab and a pattern.

usage: check_options.py TABLE SOURCE

error, warning  Building SOURCE prints this diagnostic, and fails or succeeds.
satisfied       The options ask for what always holds: no diagnostic, and the same program.
Any other kind is a key of OBSERVERS. The pattern occurs in that text only with the options, or after a
leading ! only without them. There is no diagnostic, and the program runs.
"""
import functools
import re
import subprocess
import sys
from pathlib import Path

table, source = sys.argv[1:]


def run_command(*command):
    return subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)


def run_compiler(options, *arguments):
    return run_command("q7-clang", "-O1", *options, *arguments)


def build_program(options):
    Path("program").unlink(missing_ok=True)
    is_for_linker = options and all(option.startswith("-Wl,") for option in options)
    return run_compiler(options, "default.o" if is_for_linker else source, "-o", "program")


def read_program(options):
    build_program(options)
    return run_command("llvm-readelf", "-hSs", "program").stdout


def read_object(options):
    run_compiler(options, "-c", source, "-o", "object.o")
    return run_command("llvm-readelf", "-S", "object.o").stdout


OBSERVERS = {
    "object": read_object,
    "assembly": lambda options: run_compiler(options, "-S", source, "-o", "-").stdout,
    "ir": lambda options: run_compiler(options, "-S", "-emit-llvm", source, "-o", "-").stdout,
    "macros": lambda options: run_compiler(options, "-E", "-dM", source).stdout,
    "elf": read_program,
    "output": lambda options: build_program(options).stdout,
    "files": lambda options: " ".join(map(str, Path().iterdir())) if options else "",
}


@functools.cache
def observe_default(kind):
    return OBSERVERS[kind]([])


def find_problem(options, kind, pattern=""):
    build = build_program(options)
    if build.returncode != (kind == "error") or Path("program").exists() == (kind == "error"):
        return f"status {build.returncode}: {build.stdout}"
    if kind in ("error", "warning"):
        return None if re.search(pattern, build.stdout) else f"no diagnostic '{pattern}': {build.stdout}"
    if kind != "output" and build.stdout:
        return f"unexpected output: {build.stdout}"
    if kind == "satisfied":
        return None if Path("program").read_bytes() == default_program else "the program differs"
    if (run := run_command("q7-sim", "program")).returncode:
        return f"the program's status is {run.returncode}: {run.stdout}"
    texts = [observe_default(kind), OBSERVERS[kind](options)]
    matches = [bool(re.search(pattern.removeprefix("!"), text, re.M)) for text in texts]
    expected = [pattern.startswith("!"), not pattern.startswith("!")]
    return None if matches == expected else f"'{pattern}' matches without and with the options: {matches}"


run_compiler([], "-c", source, "-o", "default.o").check_returncode()
build_program([]).check_returncode()
default_program = Path("program").read_bytes()
rows = [line.split("\t") for line in Path(table).read_text().splitlines() if line and not line.startswith("#")]
problems = [f"{options}: {problem}" for options, *rest in rows if (problem := find_problem(options.split(), *rest))]
if problems:
    sys.exit("\n".join(problems))
print(len(rows), "options checked")
