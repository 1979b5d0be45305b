"""Plants one bug at a time in a copy of a benchmark or an example, and runs it under q7-sim --check.

usage: plant_bugs.py ROOT OUTPUT_DIRECTORY

A bug counts only if a warning of its kind has the line of the faulty access as its innermost frame.
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

BOUNDS, FREED, UNINITIALIZED = "out of bounds", "use after free", "uninitialized local RAM"
STALE, UNFLUSHED, STACK = "stale valign", "unflushed store stream", "stack overflow"


class Bug(NamedTuple):
    kind: str
    path: str  # of the file with the faulty access
    access: str  # a regular expression for the line of that access
    original: str
    replacement: str
    edited_path: str = ""  # if the edit is in another file


def plant_in_harness(kind, kernel, access, statements):
    """A bug in how bench/harness.c sets up the buffers of `kernel`."""
    declarations = "void *memalign(unsigned, unsigned), free(void *); static _Alignas(128) char tile[1000];"
    return Bug(kind, f"bench/{kernel}.c", access, "  for (int r = repeat;",
               f"  {declarations} {statements} for (int r = repeat;", "bench/harness.c")


def remove_flush(path, flush, access):
    return Bug(UNFLUSHED, path, access, flush, "")


FREED_INPUT = "void *volatile block = IN0 = memalign(128, 40000); free(block);"
LOCAL_INPUT = "IN0 = (void *)0x84000;"
EDGES, FILTERS, IMAGE, THRESHOLD = (f"examples/image-pipeline/{name}.c"
                                    for name in ("edges", "filters", "image", "threshold"))
TILES, KERNELS = "examples/ping-pong/main.c", "examples/ping-pong/kernels.c"
FILL_HEAP = "void *volatile heap = __builtin_malloc(900 << 20);"

BUGS = [
    # Accesses outside a global.
    plant_in_harness(BOUNDS, "loops/absdiff", r"out\[i\] =", "OUT = tile;"),
    plant_in_harness(BOUNDS, "loops/rgb_to_gray", r"rgb\[3 \* i\]", "IN0 = tile;"),
    plant_in_harness(BOUNDS, "loops/fir8", r"in\[i \+ t\]", "IN0 = tile;"),
    plant_in_harness(BOUNDS, "scalar/crc32", r"crc = table\[", "IN1 = tile;"),
    plant_in_harness(BOUNDS, "intrinsics/arx_hash", r"IVP_SAVN_2X32_XP\(h,", "OUT = tile;"),
    plant_in_harness(BOUNDS, "intrinsics/requant_tensor", r"IVP_LAVN_2X32_XP", "IN0 = tile;"),
    plant_in_harness(BOUNDS, "nests/pool_narrow", r"out\[\(y", "OUT = tile;"),
    Bug(BOUNDS, "examples/requantize.c", "IVP_SVNX8S_IP", "i < count; i += CHANNELS", "i <= count; i += CHANNELS"),
    Bug(BOUNDS, "examples/energy.c", r"out\[i\] = scaled", "louder[VECTORS]", "louder[VECTORS - 1]"),
    Bug(BOUNDS, KERNELS, r"destination\[y .* \(sum \+ 128\)", "blurred_tile[INPUT_ROWS *",
        "blurred_tile[TILE_HEIGHT *", TILES),
    # Accesses outside a heap block.
    plant_in_harness(BOUNDS, "loops/threshold", r"out\[i\] =", "OUT = memalign(128, N - 1);"),
    plant_in_harness(BOUNDS, "scalar/varint", r"\*out\+\+", "OUT = memalign(128, 1000);"),
    plant_in_harness(BOUNDS, "intrinsics/quantise", r"levels\)\[b\] =", "OUT = memalign(128, 1024);"),
    Bug(BOUNDS, FILTERS, r"gray\[i\] =", "i < count;", "i <= count;"),
    Bug(BOUNDS, FILTERS, r"down\[x", "y < height - 1;", "y < height;"),
    Bug(BOUNDS, THRESHOLD, "IVP_SAV2NX8U_XP", "to, left);", "to, 64);"),
    # Use after free.
    plant_in_harness(FREED, "loops/blend", r"a\[i\]", FREED_INPUT),
    plant_in_harness(FREED, "loops/min_max", r"in\[i\]", FREED_INPUT),
    plant_in_harness(FREED, "scalar/heapsort", r"= in\[i\]", FREED_INPUT),
    plant_in_harness(FREED, "intrinsics/block_float", "IVP_LAVNX16_XP", FREED_INPUT),
    Bug(FREED, FILTERS, r"rgb\[3", "    convert_to_gray(", "    free(picture.pixels), convert_to_gray(", EDGES),
    Bug(FREED, THRESHOLD, "IVP_LAV2NX8U_XP", "  threshold(", "  free(gradient.pixels), threshold(", EDGES),
    # Stack overflow.
    Bug(STACK, "bench/loops/absdiff.c", "__builtin_alloca", "void run(void) {",
        f"void run(void) {{\n{FILL_HEAP}\nvoid *volatile buffer = __builtin_alloca(ONE * 200 << 20);\n"),
    Bug(STACK, "bench/scalar/heapsort.c", "void recurse", "void run(void) {",
        "KERNEL void recurse(void) { volatile char frame[30000]; recurse(); frame[0] = 0; }\n"
        f"void run(void) {{ {FILL_HEAP} recurse();"),
    # Uninitialized local RAM.
    plant_in_harness(UNINITIALIZED, "loops/threshold", r"in\[i\]", LOCAL_INPUT),
    plant_in_harness(UNINITIALIZED, "loops/sobel", r"int g[xy] =", LOCAL_INPUT),
    plant_in_harness(UNINITIALIZED, "scalar/crc32", r"in\[i\]", LOCAL_INPUT),
    plant_in_harness(UNINITIALIZED, "intrinsics/peak_search", "IVP_LANX16_IP", LOCAL_INPUT),
    plant_in_harness(UNINITIALIZED, "intrinsics/rank4", r"= src\[", LOCAL_INPUT),
    Bug(UNINITIALIZED, "examples/energy.c", r"= in\[i\]", "(louder, samples,", "(louder, (floats *)0x84000,"),
    # A valign that was primed for another address, or not at all.
    Bug(STALE, "bench/intrinsics/block_float.c", "IVP_LAVNX16_XP", "IVP_LANX16_PP(src)", "IVP_LANX16_PP(src + 1)"),
    Bug(STALE, "bench/intrinsics/requant_tensor.c", r"IVP_LAVN_2X32_XP\(first", "IVP_LAN_2X32_PP(src)", "IVP_ZALIGN()"),
    Bug(STALE, "bench/intrinsics/block_float.c", "IVP_LAVNX16_XP", "IVP_LANX16_PP(src)", "IVP_ZALIGN()"),
    Bug(STALE, THRESHOLD, "IVP_LAV2NX8U_XP", "IVP_LA2NX8U_PP(from)", "IVP_LA2NX8U_PP(to)"),
    # A store stream that is never flushed.
    remove_flush("bench/intrinsics/arx_hash.c", "IVP_SAPOSN_2X32_FP(store_bucket, bucket_dst);",
                 "store_bucket, bucket_dst, bytes"),
    remove_flush("bench/intrinsics/block_float.c", "IVP_SAPOSNX8S_FP(store, dst);", "IVP_SAVNX8S_XP"),
    remove_flush("bench/intrinsics/fir_despread.c", "IVP_SAPOSNX16_FP(store, dst);", "IVP_SAVNX16_XP"),
    remove_flush("bench/intrinsics/rank4.c", "IVP_SAPOS2NX8U_FP(store_median, medians);", "IVP_SAV2NX8U_XP"),
    remove_flush("bench/intrinsics/requant_tensor.c", "IVP_SAPOSNX8S_FP(store, dst);", "IVP_SAVNX8S_XP"),
    remove_flush(THRESHOLD, "IVP_SAPOS2NX8U_FP(storing, to);", "IVP_SAV2NX8U_XP"),
]


def get_program(path):
    """The compiler's arguments and the program's, for the program that has the file `path`."""
    if path.startswith("bench/"):
        return ["-Ibench", path, "bench/harness.c"], []
    if path in (EDGES, FILTERS, IMAGE, THRESHOLD):
        return [EDGES, FILTERS, IMAGE, THRESHOLD], ["examples/image-pipeline/square.ppm", "edges.pgm"]
    if path in (TILES, KERNELS):
        return [TILES, KERNELS, "-lidma"], ["overlapped"]
    return [path], []


def check_bug(bug, directory):
    """Returns whether the bug is reported at the right line."""
    edited = directory / (bug.edited_path or bug.path)
    original = edited.read_text()
    assert bug.original in original, f"{edited} no longer has {bug.original!r}"
    edited.write_text(original.replace(bug.original, bug.replacement, 1))
    lines = (directory / bug.path).read_text().splitlines()
    sources, arguments = get_program(bug.path)
    subprocess.run(["q7-clang", "-O2", "-g", "-w", *sources, "-lm", "-o", "program"], cwd=directory, check=True)
    edited.write_text(original)
    report = subprocess.run(["q7-sim", "--check", "program", *arguments], cwd=directory, timeout=120,
                            capture_output=True, text=True).stderr
    positions = re.findall(rf"warning: {bug.kind}.*\n(?:.*\n)??  #0 .* at (\S+):(\d+)", report)
    is_reported = any(path == bug.path and re.search(bug.access, lines[int(line) - 1]) for path, line in positions)
    if not is_reported:
        print(f"missed: {bug.kind} in {bug.path} at {bug.access!r}; reported at {positions}")
    return is_reported


def main():
    root, output_directory = map(Path, sys.argv[1:])
    for name in ("bench", "examples"):
        shutil.copytree(root / name, output_directory / name, dirs_exist_ok=True)
    reported_count = sum(check_bug(bug, output_directory) for bug in BUGS)
    print(f"{reported_count} of {len(BUGS)} bugs were reported at the right line")


if __name__ == "__main__":
    main()
