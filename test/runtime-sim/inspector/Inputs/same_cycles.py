"""Checks the inspector's cycles per trip against the simulator's trace of the same programs."""
import json
import subprocess
import sys
from collections import defaultdict
from statistics import mode


def measure_iteration_cycles(program, heads):
    """The cycles between one visit of each address and the next."""
    visits = defaultdict(list)
    trace = subprocess.run(["timeout", "120", "q7-sim", "--trace=-", program], capture_output=True, text=True)
    assert trace.returncode == 0, trace.stderr
    for line in trace.stdout.splitlines():
        cycle, address, *_ = line.split(maxsplit=2) + ["", ""]
        if address in heads and cycle.isdigit():
            visits[address].append(int(cycle))
    return {head: [b - a for a, b in zip(cycles, cycles[1:])] for head, cycles in visits.items()}


agreed = []
for program in sys.argv[1:]:
    listing = json.loads(subprocess.check_output(["q7-bundles", "--json", "--loops", program]))
    loops = {f"{loop['address']:08x}": (function["name"], loop["cycles_per_trip"])
             for function in listing["functions"] for loop in function["loops"]
             if "cycles_per_trip" in loop and "caveat" not in loop}
    for head, lengths in measure_iteration_cycles(program, loops).items():
        # The first trips still feel the code before the loop.
        if len(lengths) >= 4:
            name, predicted = loops[head]
            assert mode(lengths) == predicted, f"{program}: {name} at {head}: {mode(lengths)}, not {predicted}"
            agreed.append(name)
print("loops agree in:", *agreed)
