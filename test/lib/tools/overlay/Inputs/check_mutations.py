"""Builds benchmarks for seeded mutations of the core, with our tools and with GNU binutils.

Each mutation is exported as an overlay, which is then imported, and probed through GNU as. Every
program must print the host's hash. Works in the current directory, which has list_guesses.
"""
import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

from core_text import list_placements, mutate_core

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[4]
sys.path.append(str(ROOT / "bench"))
from compare import COMMON, HARNESS, Q7_FLAGS, compute_expected_hash, describe_failure, run_command  # noqa: E402

LIBC = ROOT / "runtime-sim/libc"
RUNTIME_SOURCES = [LIBC / "system/crt0.S", LIBC / "system/simcall.S", LIBC / "string/memset.c", HERE / "runtime.c"]
RUNTIME_OBJECTS = [f"{source.stem}.o" for source in RUNTIME_SOURCES]
COMPILE = ["q7-clang", "-O2", *Q7_FLAGS, *COMMON]
GNU_LINK_FLAGS = ["--no-relax", "-Ttext=0x200000"]


def build_runtime(flags):
    run_command(*COMPILE, *flags, f"-I{ROOT}", "-ffreestanding", "-c", *RUNTIME_SOURCES)
    for repeat in (1, 2):
        run_command(*COMPILE, *flags, f"-DREPEAT={repeat}", "-c", HARNESS, "-o", f"harness{repeat}.o")


def run_program(linker, core_flags, kernel_object, expected_hash, repeat=1):
    """Links ./program, and returns its cycles."""
    run_command(*linker, "--defsym", "__q7_assume_local_memory=1", *RUNTIME_OBJECTS, f"harness{repeat}.o",
                kernel_object, "-o", "program")
    actual_hash = int(run_command("q7-sim", *core_flags, "--stats=stats.json", "program"), 16)
    assert actual_hash == expected_hash, f"{kernel_object} from {linker[0]} gives the hash {actual_hash}"
    return json.loads(Path("stats.json").read_text())["cycles"]


def measure_cycles(kernel, core_flags, expected_hash):
    """Leaves kernel.s, and the program that calls the kernel once."""
    run_command(*COMPILE, *core_flags, "-S", kernel, "-o", "kernel.s")
    run_command("q7-as", *core_flags, "kernel.s", "-o", "kernel.o")
    twice, once = (run_program(["q7-ld", *core_flags], core_flags, "kernel.o", expected_hash, repeat)
                   for repeat in (2, 1))
    return twice - once


def compare_bytes(binutils, core_flags):
    """GNU as and ld rebuild ./program from its disassembly, since the assemblers pad and align differently."""
    listing = run_command("q7-objdump", *core_flags, "-d", "--show-formats", "program")
    rows = [(int(address, 16), bytes.fromhex(data), text) for address, data, text in
            re.findall(r"^ *(\w+):\t([0-9a-f ]+)\t(?!\.)(.*)", listing, re.M)]
    start = end = rows[0][0] & ~0xFFF
    source = [".begin no-transform", ".globl _start", "_start:"]
    for address, data, text in rows:
        source += [f".space {address - end}"] * (address > end)
        source.append(re.sub(r"0x(\w+) <.*?>", lambda target: f"_start + {int(target[1], 16) - start}", text))
        end = address + len(data)
    Path("listing.s").write_text("\n".join([*source, ".end no-transform\n"]))
    run_command(binutils + "as", "listing.s", "-o", "listing.o")
    run_command(binutils + "ld", "--no-relax", f"-Ttext={start:#x}", "listing.o", "-o", "listing")
    run_command("llvm-objcopy", "-O", "binary", "-j", ".text", "listing", "listing.bin")
    image = Path("listing.bin").read_bytes()
    for address, data, text in rows:
        assert image[address - start:][:len(data)] == data, f"GNU as encodes '{text}' at {address:#x} differently"
    return len(rows)


def install_mutation(write_core, seed):
    """Writes imported.q7core, and points GNU binutils at the mutation's overlay."""
    tables, layouts = run_command(write_core), (ROOT / "TableGen/Encoding/Layouts.td").read_text()
    mutated = mutate_core(tables, run_command("./list_guesses"), layouts, seed)
    Path("mutated.q7core").write_text(mutated)
    run_command("q7-export-overlay", "--core=mutated.q7core", "-o", "xtensa-modules.c")
    run_command("q7-import-core", "xtensa-modules.c", "-o", "imported.q7core")
    assert run_command(write_core, "imported.q7core") == mutated, "the import differs from the mutation"
    os.environ["XTENSA_GNU_CONFIG"] = os.path.abspath(f"overlay{seed}.so")
    run_command("clang-22", "-shared", "-fPIC", "xtensa-modules.c", "-o", os.environ["XTENSA_GNU_CONFIG"])
    return len(list_placements(tables) - list_placements(mutated))


def check_mutation(options, seed, hashes, default_cycles):
    core_flags, gnu_linker = ["--core=imported.q7core"], [options.binutils + "ld", *GNU_LINK_FLAGS]
    build_runtime(core_flags)
    ratios, bundle_count = {}, 0
    for kernel, expected_hash in hashes.items():
        print(f"seed {seed}: {kernel}", file=sys.stderr)
        ratios[kernel] = measure_cycles(kernel, core_flags, expected_hash) / default_cycles[kernel]
        bundle_count += compare_bytes(options.binutils, core_flags)
        run_command(options.binutils + "as", "kernel.s", "-o", "gnu.o")
        run_program(gnu_linker, core_flags, "gnu.o", expected_hash)

    probing_flags = ["-Werror", "-fno-integrated-as", f"-B{options.binutils}"]
    build_runtime(probing_flags)
    for kernel in list(hashes)[seed % options.probing_step::options.probing_step]:
        print(f"seed {seed}, by probing: {kernel}", file=sys.stderr)
        run_command(*COMPILE, *probing_flags, "-c", kernel, "-o", "probed.o")
        run_program(["q7-ld", *core_flags], core_flags, "probed.o", hashes[kernel])
    probed = max(Path("cache").rglob("*.q7core"), key=os.path.getmtime)
    assert list_placements(probed.read_text()) == list_placements(Path("mutated.q7core").read_text())

    worst = max(ratios, key=ratios.get)
    return (f"{bundle_count} instructions and bundles have GNU's bytes; cycles change by "
            f"{geometric_mean(ratios.values()) - 1:+.1%} in the mean, {ratios[worst] - 1:+.1%} in {worst.stem}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("write_core", help="the program that prints the tables of a core")
    parser.add_argument("binutils", help="the prefix of GNU as and ld")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
    parser.add_argument("--kernels", default="*/*.c", help="a pattern within bench/")
    parser.add_argument("--probing-step", type=int, default=1, help="build every Nth kernel through probing")
    options = parser.parse_args()
    os.environ["XDG_CACHE_HOME"] = os.path.abspath("cache")
    hashes = {kernel: int(compute_expected_hash(kernel, Path.cwd()).rstrip("u"))
              for kernel in sorted((ROOT / "bench").glob(options.kernels))}
    build_runtime([])
    default_cycles = {kernel: measure_cycles(kernel, [], expected_hash) for kernel, expected_hash in hashes.items()}
    for seed in options.seeds:
        removed_count = install_mutation(options.write_core, seed)
        print(f"seed {seed}: {removed_count} placements removed; {len(hashes)} benchmarks run right;",
              check_mutation(options, seed, hashes, default_cycles), flush=True)


try:
    main()
except subprocess.CalledProcessError as error:
    sys.exit(describe_failure(error))
