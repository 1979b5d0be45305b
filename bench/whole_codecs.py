#!/usr/bin/env python3
"""Builds whole codecs from Debian source packages, requires the host's output, and prints their cycles.

Each program of libraries/codecs encodes, and decodes, a small synthetic input and prints hashes of the results.
Its cycles are those of the whole run, with the generation of the input and the hashing.
"""
import argparse
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import CalledProcessError

from source_packages import LIBRARIES, add_common_arguments, download_packages, get_compiler_flags
from tools import describe_failure, run_command

# With 32-bit types, as Opus rounds differently with 64-bit ones, and without the packages' SSE2 code.
HOST_COMPILER = ["cc", "-m32", "-msse2", "-mfpmath=sse", "-U__SSE2__"]
# Glob patterns for the portable source files of each package, and for the files to omit from those.
SOURCE_PATTERNS = {
    "libjpeg-turbo": ("j[cdfiqum]*.c jerror.c jsimd_none.c", "*ext.c *565.c *arith.c *-tj.c jcstest.c"),
    "libwebp": ("src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c",
                "*_sse*.c *_neon.c *_mips*.c *_msa.c"),
    "opus": ("celt/*.c silk/*.c silk/fixed/*.c src/opus.c src/opus_??coder.c src/repacketizer.c", "*_demo.c"),
    "x264": ("common/*.c encoder/*.c", "opencl.c threadpool.c win32thread.c rdo.c slicetype*.c"),
}


def find_sources(package: str, cache: Path) -> list[Path]:
    included, omitted = (patterns.split() for patterns in SOURCE_PATTERNS[package])
    sources = sorted(source for pattern in included for source in (cache / "src" / package).glob(pattern))
    return [LIBRARIES / "codecs" / f"{package}.c",
            *(source for source in sources if not any(map(source.match, omitted)))]


def build_program(compiler: list[str], package: str, cache: Path, directory: Path) -> Path:
    """Compiles the sources that have no object file in directory yet, and links them."""
    def compile_source(source: Path) -> Path:
        output = directory / f"{source.parent.name}-{source.stem}.o"
        if not output.exists():
            run_command(*compiler, *get_compiler_flags(package, cache), "-c", source, "-o", output)
        return output

    directory.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        objects = list(executor.map(compile_source, find_sources(package, cache)))
    run_command(*compiler, *objects, "-Wl,--gc-sections", "-lm", "-o", directory / "program")
    return directory / "program"


def measure_cycles(package: str, arguments: argparse.Namespace, directory: Path) -> int:
    cache = arguments.cache.resolve()
    expected = run_command(build_program(HOST_COMPILER, package, cache, directory / "host"))
    compiler = [str(arguments.bin / "q7-clang"), "-O2", *arguments.q7_flag]
    program = build_program(compiler, package, cache, directory / "q7")
    actual = run_command(arguments.bin / "q7-sim", f"--stats={directory / 'stats.json'}", program)
    if actual != expected:
        sys.exit(f"{package}: the output differs from the host's\nexpected:\n{expected}actual:\n{actual}")
    return int(json.loads((directory / "stats.json").read_text())["cycles"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_common_arguments(parser)
    parser.add_argument("--output-directory", type=Path,
                        help="keep the programs here, for profiling; object files that exist there are reused")
    arguments = parser.parse_args()
    packages = [package for package in SOURCE_PATTERNS if Path(package).match(arguments.match)]
    if not packages:
        parser.error(f"no codec matches {arguments.match}")
    total = 0
    with tempfile.TemporaryDirectory() as scratch:
        try:
            download_packages(set(packages), arguments.cache.resolve())
            for package in packages:
                cycles = measure_cycles(package, arguments, (arguments.output_directory or Path(scratch)) / package)
                print(f"{package:16}{cycles:12}", flush=True)
                total += cycles
        except CalledProcessError as error:
            sys.exit(describe_failure(error))
    print(f"{'total':16}{total:12}")


if __name__ == "__main__":
    main()
