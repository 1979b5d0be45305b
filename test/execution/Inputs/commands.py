"""Runs commands for the generators of random loops."""
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run_command(*command):
    """Ends the program if the command fails or hangs, or if q7-sim warns of an operand outside its range."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, timeout=300)
    if result.returncode:
        sys.exit(f"{' '.join(words)} exited {result.returncode}\n{result.stdout[-200:]}{result.stderr[-3000:]}")
    if words[0] == "q7-sim" and "not established" in result.stderr:
        sys.exit(f"{' '.join(words)}: {result.stderr[-3000:]}")
    return result


def compare_with_host(generate_function, format_source, batch_size, remark, outcome, flags, host_flags=()):
    """Runs the seeds of the command line, DIRECTORY FIRST_SEED COUNT [FLAG...], and returns whether any failed.

    generate_function(seed) returns the name of a shape and one line of C. format_source(seeds, lines) returns a
    program that has these lines after its first, and prints one line for each. Prints, for each shape, how many
    functions got a remark that matches the pattern `remark`, as "3 of 4 `outcome`".
    """
    directory, first, total = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    directory.mkdir(parents=True, exist_ok=True)
    generated, remarked, failure_count = Counter(), Counter(), 0
    for start in range(first, first + total, batch_size):
        seeds = range(start, min(start + batch_size, first + total))
        shapes, lines = zip(*map(generate_function, seeds))
        source, program = directory / f"{start}.c", directory / "program"
        source.write_text(format_source(seeds, lines))
        common = ["-w", *flags, f"-I{HERE}", f"-I{HERE.parents[2]}", source, "-o", program]
        run_command("cc", *host_flags, *common)
        expected_lines = run_command(program).stdout.splitlines()
        remarks = run_command("q7-clang", "-O2", "-Rpass=loop-vectorize", "-fno-caret-diagnostics", *sys.argv[4:],
                              *common).stderr
        generated.update(shapes)
        remarked.update(shapes[int(line) - 2] for line in set(re.findall(rf"\.c:(\d+):.*{remark}", remarks)))
        simulation = run_command("q7-sim", program)
        if "local data RAM" in simulation.stderr:
            failure_count += 1
            print(simulation.stderr, flush=True)
        for line, expected, actual in zip(lines, expected_lines, simulation.stdout.splitlines(), strict=True):
            if actual != expected:
                failure_count += 1
                print("differs:", line, flush=True)
    for shape in sorted(generated):
        print(f"{shape}: {remarked[shape]} of {generated[shape]} {outcome}")
    return failure_count != 0
