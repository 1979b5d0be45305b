#!/usr/bin/env python3
"""Checks that random modules from llvm-stress compile under the machine verifier.

Its vectors have at most 16 lanes and are mostly zero, so each module is also compiled in a harder form.
"""
import re
import sys

from campaign import create_argument_parser, run_command, run_checks

LANE_FACTORS = [1, 2, 3, 4, 4, 8]
VECTOR_TYPE = r"<(\d+) x (\w+)>"


def scale_lane_counts(module: str, factor: int) -> str:
    """Multiplies the lanes of every vector."""
    module = re.sub(VECTOR_TYPE, lambda m: f"<{int(m[1]) * factor} x {m[2]}>", module)
    return re.sub(r"> <(\D[^<>]*)>", lambda m: f"> <{', '.join([m[1]] * factor)}>", module)


def use_halves(module: str) -> str:
    module = re.sub(r"0x[0-9A-F]+|\d\.\d+e[+-]\d+", "1.5", module.replace("float", "half"))
    module = re.sub(r"bitcast (.*half.* to )", r"fptosi \1", module)
    return re.sub(r"bitcast (.* to .*half)", r"uitofp \1", module)


def hide_constants(module: str) -> str:
    """Turns zero vectors into arguments, and brings lane numbers into range."""
    arguments: set[str] = set()

    def add_argument(zeros: re.Match[str]) -> str:
        name = f"<{zeros[1]} x {zeros[2]}> %v{zeros[1]}{zeros[2]}"
        arguments.add(name)
        return name + ","

    module = re.sub(VECTOR_TYPE + " zeroinitializer,", add_argument, module)
    module = re.sub(rf"(element {VECTOR_TYPE}.*, i32 )(\d+)$", lambda m: f"{m[1]}{int(m[4]) % int(m[2])}", module,
                    flags=re.MULTILINE)
    return module.replace(") {", ", ".join(["", *sorted(arguments)]) + ") {")


def main() -> bool:
    parser = create_argument_parser(__doc__, levels="02")
    parser.add_argument("--modules", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)

    def check_case(seed: int, level: str) -> None:
        module = run_command("llvm-stress", "-seed", seed, "-size", 100, cwd=options.cache)
        harder = scale_lane_counts(hide_constants(use_halves(module) if seed % 5 < 2 else module),
                                   LANE_FACTORS[seed % len(LANE_FACTORS)])
        source = options.cache / f"{seed}{level}.ll"
        source.write_text(module + harder[harder.index("define"):].replace("@autogen", "@harder"))
        run_command("q7-llc", "-verify-machineinstrs", level, "-filetype=obj", "-o", "/dev/null", source,
                    cwd=options.cache)
        source.unlink()

    return run_checks(check_case, range(options.first_seed, options.first_seed + options.modules), options)


if __name__ == "__main__":
    sys.exit(main())
