#!/usr/bin/env python3
"""Times q7-as, q7-objdump and q7-ld beside LLVM's tools for Hexagon, another VLIW DSP.

Each tool gets as many full bundles or packets, with random operations and operands. A figure is the least CPU time
(user and system) of several runs, and the peak memory. The other benchmark scripts import their helpers from here.
"""
import argparse
import csv
import os
import random
import resource
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LLVM = Path("/usr/lib/llvm-22/bin")
HEXAGON_AS = [str(LLVM / "llvm-mc"), "-triple=hexagon", "-mcpu=hexagonv68", "-mattr=+hvxv68,+hvx-length128b",
              "-filetype=obj"]
OBJECTS = 200
TIMEOUT_SECONDS = 600


def run_command(*command: object) -> str:
    words = ["timeout", str(TIMEOUT_SECONDS), *map(str, command)]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def describe_failure(error: subprocess.CalledProcessError) -> str:
    return f"{error.stderr}exit {error.returncode}: {' '.join(error.cmd[2:])}"


def get_child_cpu_seconds() -> float:
    """CPU time, which other load on the machine disturbs less than the clock."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def read_table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def generate_hexagon_packet(rng: random.Random) -> str:
    """Four operations, as most of our bundles have."""
    a, b, c, d, e, f = rng.sample(range(28), 6)
    load = rng.choice([f"v{a} = vmem(r{b}+#{c % 8})", f"r{a} = memw(r{b}+#{4 * c})"])
    multiply = rng.choice([f"v{b}.w = vdmpy(v{c}.h, r{d}.b)", f"r{b} = mpyi(r{c}, r{d})"])
    vector = f"v{c}.h = {rng.choice(['vadd', 'vsub', 'vmax', 'vmin'])}(v{e}.h, v{f}.h)"
    scalar = rng.choice([f"r{d} = add(r{e}, #{f})", f"r{d} = xor(r{e}, r{f})"])
    return f"{{ {load}; {multiply}; {vector}; {scalar} }}\n"


def generate_q7_bundles(build: Path, directory: Path, count: int) -> str:
    generator = directory / "generate"
    if not generator.exists():
        subprocess.run([LLVM / "clang", "-O1", f"-I{ROOT}", f"-I{build / 'generated'}", "-o", generator,
                        ROOT / "test/llvm-target/MC/Inputs/generate.c", build / "lib/libq7isa.a"], check=True)
    return subprocess.run([generator, "bundles", str(count)], check=True, capture_output=True, text=True).stdout


def measure_command(command: list[str], runs: int) -> tuple[float, float]:
    """Seconds and MiB."""
    results = []
    for _ in range(runs):
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{command[0]} failed")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(results)


def compare_commands(job: str, ours: list[str], peer: list[str], runs: int) -> None:
    (our_time, our_memory), (peer_time, peer_memory) = measure_command(ours, runs), measure_command(peer, runs)
    print(f"| {job} | {our_time:.3f} s, {our_memory:.0f} MiB | {peer_time:.3f} s, {peer_memory:.0f} MiB "
          f"| {our_time / peer_time:.2f} |", flush=True)


def make_objects(assembler: list[str], call: str, directory: Path) -> list[str]:
    """Files of 100 functions, each in its own section, which calls into the next file."""
    directory.mkdir()
    for file in range(OBJECTS):
        source = ".globl _start\n_start:\n" * (file == 0) + "".join(
            f'.section .text.f{file}_{n},"ax"\n.globl f{file}_{n}\n.p2align 2\nf{file}_{n}:\n'
            + "".join(f"{call} f{(file + 1) % OBJECTS}_{(n + step) % 100}\n" for step in range(4)) for n in range(100))
        subprocess.run([*assembler, "-o", directory / f"{file}.o"], input=source, text=True, check=True)
    return [str(directory / f"{file}.o") for file in range(OBJECTS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_args()
    q7_as, q7_objdump, q7_ld = (str(options.build / "bin" / name) for name in ("q7-as", "q7-objdump", "q7-ld"))

    print("| Job | Ours | LLVM for Hexagon | Time ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        ours, peer = f"{name}/q7", f"{name}/hexagon"
        for count in (10, 100_000):
            rng = random.Random(1)
            Path(ours + ".s").write_text(generate_q7_bundles(options.build, directory, count))
            Path(peer + ".s").write_text("".join(generate_hexagon_packet(rng) for _ in range(count)))
            compare_commands(f"assemble {count:,} bundles", [q7_as, ours + ".s", "-o", ours],
                             [*HEXAGON_AS, peer + ".s", "-o", peer], options.runs)
            compare_commands(f"disassemble {count:,} bundles", [q7_objdump, "-d", ours],
                             [str(LLVM / "llvm-objdump"), "-d", peer], options.runs)
        compare_commands(f"link {100 * OBJECTS:,} functions in {OBJECTS} objects",
                         [q7_ld, "-o", ours, *make_objects([q7_as], "call8", directory / "ours")],
                         [str(LLVM / "ld.lld"), "-o", peer,
                          *make_objects(HEXAGON_AS, "call", directory / "peer")], options.runs)


if __name__ == "__main__":
    main()
