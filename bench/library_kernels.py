#!/usr/bin/env python3
"""Measures hot functions of Debian source packages beside the peers stored in libraries/kernels/peers.tsv.

A driver is named PACKAGE.KERNEL.c and includes the package's unmodified source. A figure is the difference
between calling run() twice and once, and every program must reproduce the host compiler's output hash.
Peers are clang 22 at -O3, counted under QEMU without stalls: packets for Hexagon with 1024-bit HVX, and
instructions for AArch64 with 512-bit SVE2.

Our cycles come from whole source files. The peers' counts and all compile times (CPU seconds after the front end)
come from pruned files, which keep only the functions that the driver reaches, because Hexagon takes minutes on some
whole files. Pruning can specialize a function with one remaining caller, which mostly favors the peers.
"""
import argparse
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from subprocess import CalledProcessError

from compare import HARNESS, RUNTIME, count_packets
from source_packages import LIBRARIES, add_common_arguments, download_packages, get_compiler_flags
from tools import describe_failure, get_child_cpu_seconds, read_table, run_command

KERNELS = LIBRARIES / "kernels"
REPEAT_COUNTS = (1, 2)
# The hash arrives as the value of a linker symbol, so that the harness is compiled once for all drivers.
EXPECT_FROM_SYMBOL = "-DEXPECT=({ extern char expected_hash[]; (uint32_t)(uintptr_t)expected_hash; })"
PEER_NAMES = ("hexagon", "sve")
FAILED = "failed"
COLUMNS = {"q7": "cycles", "hexagon": "hexagon", "sve": "sve", "q7_compile_s": "q7 s", "hexagon_compile_s": "hexagon s"}

Row = dict[str, str]


@dataclass(frozen=True)
class Target:
    compiler: list[str]
    kernel_flags: list[str]
    link_flags: list[str]
    emulator: list[str]


def create_targets(tools: Path, q7_flags: list[str]) -> dict[str, Target]:
    # The peers have no C library, so they use the declarations of ours.
    peer = ["clang-22", "-nostdlibinc", "-idirafter", str(tools.parent / "lib/q7/sysroot/include"),
            "-D__IEEE_LITTLE_ENDIAN", "-fno-pic", "-fno-math-errno"]
    # Library functions that no driver reaches stay undefined; a call to one would fault.
    peer_link = ["-nostdlib", "-static", "-fuse-ld=lld", "-Wl,--unresolved-symbols=ignore-all"]
    return {
        "host": Target(["cc"], ["-O0"], ["-lm"], []),
        "q7": Target([str(tools / "q7-clang"), *q7_flags], ["-O2"], [], [str(tools / "q7-sim")]),
        "hexagon": Target([*peer, "--target=hexagon-unknown-linux-musl", "-mv66", "-G0"],
                          ["-O3", "-mhvx", "-mhvx-length=128b", "-fvectorize", "-mllvm", "-hexagon-autohvx"],
                          peer_link, ["qemu-hexagon"]),
        # Without these two macros the packages select the same portable C as for every other target.
        "sve": Target([*peer, "--target=aarch64-linux-gnu", "-U__aarch64__", "-U__ARM_NEON"],
                      ["-O3", "-march=armv9-a+sve2", "-msve-vector-bits=512"],
                      peer_link, ["qemu-aarch64", "-cpu", "max,sve-default-vector-length=64"]),
    }


def get_package(driver: Path) -> str:
    return driver.name.split(".")[0]


@dataclass(frozen=True)
class Suite:
    targets: dict[str, Target]
    cache: Path
    scratch: Path

    def compile_driver(self, name: str, driver: Path, prune: bool = False) -> float:
        """Writes scratch/kernel.o for the target called name, and returns the CPU seconds of the last step."""
        target, source = self.targets[name], driver
        compiler = [*target.compiler, *target.kernel_flags, *get_compiler_flags(get_package(driver), self.cache), "-c"]
        if prune:
            source, bitcode = self.scratch / "kernel.ll", self.scratch / "all.bc"
            run_command(*compiler, "-emit-llvm", "-Xclang", "-disable-llvm-passes", driver, "-o", bitcode)
            run_command("opt-22", "-passes=internalize,globaldce", "-internalize-public-api-list=run", "-S", bitcode,
                        "-o", source)
        start = get_child_cpu_seconds()
        run_command(*compiler, source, "-o", self.scratch / "kernel.o")
        return get_child_cpu_seconds() - start

    def compile_once(self, name: str, source: Path, label: str, *flags: str) -> Path:
        output = self.scratch / f"{name}_{label}.o"
        if not output.exists():
            run_command(*self.targets[name].compiler, *flags, "-c", source, "-o", output)
        return output

    def link_program(self, name: str, repeat_count: int, expected_hash: int | None = None) -> Path:
        """Links scratch/kernel.o with the harness, which prints its hash if expected_hash is None."""
        target, harness_flags, link_flags = self.targets[name], ["-O1", f"-DREPEAT={repeat_count}"], []
        if expected_hash is not None:
            harness_flags.append(EXPECT_FROM_SYMBOL)
            link_flags.append(f"-Wl,--defsym=expected_hash={expected_hash:#x}")
        objects = [self.compile_once(name, HARNESS, str(repeat_count), *harness_flags)]
        if name in PEER_NAMES:
            # With the peer's vectorizer, so that memcpy and memset are not byte loops.
            objects.append(self.compile_once(name, RUNTIME, "runtime", *target.kernel_flags, "-ffreestanding"))
        run_command(*target.compiler, *objects, self.scratch / "kernel.o", "-Wl,--gc-sections", *link_flags,
                    *target.link_flags, "-o", self.scratch / "elf")
        return self.scratch / "elf"

    def compute_hashes(self, driver: Path) -> list[int]:
        self.compile_driver("host", driver)
        return [int(run_command(self.link_program("host", count)).rstrip("u\n")) for count in REPEAT_COUNTS]

    def count_cycles(self, name: str, repeat_count: int, expected_hash: int) -> int:
        """For a peer, returns its packets or instructions."""
        program, emulator = self.link_program(name, repeat_count, expected_hash), self.targets[name].emulator
        if name in PEER_NAMES:
            return count_packets(emulator, self.scratch)
        run_command(*emulator, f"--stats={self.scratch / 'stats.json'}", program)
        return int(json.loads((self.scratch / "stats.json").read_text())["cycles"])

    def measure_target(self, name: str, driver: Path, hashes: list[int]) -> Row:
        row = dict.fromkeys((name, f"{name}_compile_s"), FAILED)
        try:
            row[f"{name}_compile_s"] = f"{self.compile_driver(name, driver, prune=True):.2f}"
            if name not in PEER_NAMES:
                self.compile_driver(name, driver)
            once, twice = (self.count_cycles(name, *arguments) for arguments in zip(REPEAT_COUNTS, hashes))
            row[name] = str(twice - once)
        except CalledProcessError as error:
            print(f"{driver.stem}, {name}: {describe_failure(error)}", file=sys.stderr)
        return row


def write_peers(peers: dict[str, Row]) -> None:
    columns = ["kernel", *PEER_NAMES, *(f"{name}_compile_s" for name in PEER_NAMES)]
    lines = [columns, *([peers[kernel][column] for column in columns] for kernel in sorted(peers))]
    (KERNELS / "peers.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))


def compute_summary(rows: list[Row]) -> dict[str, float]:
    """Geometric means of ratios, each over the kernels that have both figures."""
    summary: dict[str, float] = {"kernels": len(rows), "failures": sum(row["q7"] == FAILED for row in rows)}
    for label, numerator, denominator in (*((f"{name}_over_cycles", name, "q7") for name in PEER_NAMES),
                                          ("compile_time_over_hexagon", "q7_compile_s", "hexagon_compile_s")):
        ratios = [float(row[numerator]) / float(row[denominator])
                  for row in rows if FAILED not in (row[numerator], row[denominator])]
        if ratios:
            summary[label] = round(geometric_mean(ratios), 2)
    return summary


def print_row(kernel: str, cells: list[str]) -> None:
    print(f"{kernel:30}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def measure_drivers(suite: Suite, drivers: list[Path], measure_peers: bool) -> list[Row]:
    peers, rows = {row["kernel"]: row for row in read_table(KERNELS / "peers.tsv")}, []
    print_row("kernel", list(COLUMNS.values()))
    for driver in drivers:
        hashes = suite.compute_hashes(driver)
        row = dict.fromkeys(COLUMNS, FAILED) | peers.get(driver.stem, {"kernel": driver.stem})
        for name in ("q7", *(PEER_NAMES if measure_peers else ())):
            row |= suite.measure_target(name, driver, hashes)
        if measure_peers:
            peers[driver.stem] = row
            write_peers(peers)
        print_row(driver.stem, [row[column] for column in COLUMNS])
        rows.append(row)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_common_arguments(parser)
    parser.add_argument("--peers", action="store_true", help="measure the peers again, and rewrite peers.tsv")
    arguments = parser.parse_args()
    drivers = sorted(KERNELS.glob(f"{arguments.match}.c"))
    if not drivers:
        parser.error(f"no driver matches {arguments.match}.c in {KERNELS}")
    with tempfile.TemporaryDirectory() as scratch:
        targets = create_targets(arguments.bin.resolve(), arguments.q7_flag)
        suite = Suite(targets, arguments.cache.resolve(), Path(scratch))
        try:
            download_packages(set(map(get_package, drivers)), suite.cache)
            summary = compute_summary(measure_drivers(suite, drivers, arguments.peers))
        except CalledProcessError as error:
            sys.exit(describe_failure(error))
    print(json.dumps(summary))
    sys.exit(1 if summary["failures"] else 0)


if __name__ == "__main__":
    main()
