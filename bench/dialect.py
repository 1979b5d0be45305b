#!/usr/bin/env python3
"""Times what the intrinsic header and the dialect add to a compile, beside stock clang with Arm's NEON header.

A figure is the least CPU time (user and system) of several runs, less that of an empty file.
"""
import argparse
import tempfile
from pathlib import Path

from tools import LLVM, ROOT, measure_command

OURS = """#include <xtensa/tie/xt_ivpn.h>
""", """void f{0}(xb_vecNx16 *p, xb_vecNx16U u) {{
  xb_vecNx48 w = p[0] * p[1]; IVP_MULANX16(w, p[2], u); p[3] = IVP_MAXNX16(IVP_PACKVRNX48(w, 7), {0}) + u; }}
"""
NEON = """#include <arm_neon.h>
""", """void f{0}(int16x4_t *p, uint16x4_t u) {{
  int32x4_t w = vmull_s16(p[0], p[1]); w = vmlal_s16(w, p[2], vreinterpret_s16_u16(u));
  p[3] = vmax_s16(vqrshrn_n_s32(w, 7), vdup_n_s16({0})) + vreinterpret_s16_u16(u); }}
"""


def measure_added_ms(compiler: list[str], text: str, runs: int) -> float:
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory) / "source"
        seconds = []
        for content in text, "":
            source.write_text(content)
            seconds.append(measure_command([*compiler, "-O2", "-S", "-emit-llvm", "-o", "-", str(source)], runs)[0])
    return 1000 * (seconds[0] - seconds[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    compilers = [([str(options.build / "bin/q7-clang")], OURS),
                 ([str(LLVM / "clang"), "--target=aarch64", "-ffreestanding"], NEON)]
    print("| Source, to optimized IR | q7-clang | clang with NEON |\n|---|--:|--:|")
    for language, functions in ("c", 0), ("c++", 0), ("c", 1000):
        times = [measure_added_ms([*command, "-x", language], header + "".join(map(body.format, range(functions))),
                                  options.runs) for command, (header, body) in compilers]
        print(f"| {language.upper()}: the header{f' and {functions} small functions' if functions else ''} "
              f"| {times[0]:.0f} ms | {times[1]:.0f} ms |")


if __name__ == "__main__":
    main()
