#!/usr/bin/env python3
"""Times q7-sim's start-up, memory and options, and q7-bundles on a large program.

compare.py --speed sets the simulator's throughput beside QEMU. A figure here is the least CPU time (user and system)
of several runs, and the peak memory.
"""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from tools import ROOT, generate_q7_bundles

BUNDLES = 100_000
SORTER = """
#include <stdlib.h>
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(int argc, char **argv) {
  static int values[1000];
  for (int round = atoi(argv[argc - 1]); round > 0; round--) {
    for (int i = 0; i < 1000; i++)
      values[i] = rand();
    qsort(values, 1000, sizeof *values, compare);
  }
}
"""
VECTOR_LOOP = """
#include <stdlib.h>
unsigned char input[8200], output[8200];
__attribute__((noinline)) void invert(unsigned char *restrict out, const unsigned char *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = ~in[i];
}
int main(int argc, char **argv) {
  for (int round = atoi(argv[argc - 1]); round > 0; round--)
    invert(output + argc, input + 2 * argc, 8192);
}
"""


def encode_packet(payload: str) -> bytes:
    """A packet of GDB's remote protocol, after the acknowledgment of the previous reply."""
    return f"+${payload}#{sum(payload.encode()) % 256:02x}".encode()


def measure_simulator(command: list[str], breakpoint_address: str | None = None) -> float:
    """The CPU time of `command` until it exits, or with --gdb until it stops at `breakpoint_address`."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as simulator:
        assert simulator.stdin and simulator.stdout
        if breakpoint_address:
            simulator.stdin.write(encode_packet(f"Z0,{breakpoint_address},2") + encode_packet("c"))
            replies = b""
            while b"swbreak" not in replies:
                reply = simulator.stdout.read(64)
                if not reply:
                    raise RuntimeError(f"{command} ended before the breakpoint at {breakpoint_address}")
                replies += reply
            simulator.stdin.write(encode_packet("k"))
        usage = os.wait4(simulator.pid, 0)[2]
    return float(usage.ru_utime + usage.ru_stime)


def report_option_costs(job: str, sim: str, arguments: list[str], runs: int) -> None:
    """Prints each option's CPU time over that of a plain run. The runs alternate, so that they share any load."""
    symbols = subprocess.check_output(["llvm-nm-22", arguments[0]], text=True)
    exit_address = next(line.split()[0] for line in symbols.splitlines() if line.endswith(" exit"))
    flag_sets: list[list[str]] = [[], ["--mem-model"], ["--check"], ["--gdb"]]
    rounds = [[measure_simulator([sim, *flags, *arguments], exit_address if "--gdb" in flags else None)
               for flags in flag_sets] for _ in range(runs)]
    plain, *others = (min(times) for times in zip(*rounds))
    print(f"| {job} |", " | ".join(f"{time / plain:.2f}" for time in others), "|", flush=True)


def report_job(job: str, command: list[str], runs: int) -> None:
    """GNU time starts the job, because a child of Python would count Python's memory as its own."""
    results = []
    for _ in range(runs):
        timed = ["perf", "stat", "-x,", "-e", "task-clock", *command]
        clock = subprocess.run(timed, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        results.append(float(clock.stderr.splitlines()[-1].split(",")[0]))
    memory = subprocess.run(["time", "-f", "%M", *command], check=True, stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE, text=True).stderr.splitlines()[-1]
    print(f"| {job} | {min(results):,.1f} ms | {int(memory) / 1024:.1f} MiB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    clang, sim, inspector, objdump = (str(options.build / "bin" / f"q7-{name}")
                                      for name in ("clang", "sim", "bundles", "objdump"))

    print("| Job | CPU time | Memory |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as directory:
        def build_program(name: str, language: str, source: str) -> str:
            subprocess.run([clang, "-O2", "-w", "-x", language, "-", "-o", f"{directory}/{name}"],
                           input=source, text=True,
                           check=True)
            return f"{directory}/{name}"

        report_job("an empty program", [sim, build_program("empty", "c", "int main(void) {}")], 10 * options.runs)
        sorter = build_program("sorter", "c", SORTER)
        for rounds in (100, 1000):
            report_job(f"`qsort`, {rounds:,} rounds", [sim, sorter, str(rounds)], options.runs)
        for flag in ("--stats=-", "--profile", "--profile=-"):
            report_job(f"`qsort`, 1,000 rounds, `{flag}`", [sim, flag, sorter, "1000"], options.runs)

        random = generate_q7_bundles(options.build, Path(directory), 2 * BUNDLES).splitlines(keepends=True)
        lines = [line for line in random if line.startswith("{") and ".Lorigin" not in line][:BUNDLES]
        loops = "".join(f"loop a2, 1f\n{''.join(lines[start:start + 10])}1:\n" for start in range(0, len(lines), 10))
        large = build_program("large", "assembler", f".globl main\n.p2align 2\nmain:\n{loops}retw\n")
        report_job(f"`q7-objdump -d`, {BUNDLES:,} bundles", [objdump, "-d", large], options.runs)
        for flag in ("--output=-", "--json", "--html"):
            report_job(f"`q7-bundles {flag}`, {BUNDLES:,} bundles in {BUNDLES // 10:,} loops", [inspector, flag, large],
                       options.runs)

        print("\n| Times a plain run | `--mem-model` | `--check` | to a breakpoint |\n|---|--:|--:|--:|")
        report_option_costs("`qsort`", sim, [sorter, "200"], options.runs)
        report_option_costs("an unaligned vector loop", sim, [build_program("vectors", "c", VECTOR_LOOP), "50000"],
                            options.runs)


if __name__ == "__main__":
    main()
