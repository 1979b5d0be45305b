"""Runs the kit on simulators with one seeded mutation each, and checks that q7-conformance names it.

usage: check_mutations.py MUTANT_SIMULATOR KIT SCRATCH FIRST_SEED COUNT
"""
import os
import re
import subprocess
import sys
from pathlib import Path

simulator, kit, scratch = sys.argv[1:4]
first_seed, count = map(int, sys.argv[4:])
detected_count = exact_count = 0
for seed in range(first_seed, first_seed + count):
    run = subprocess.run([simulator, "--max-cycles=4000000000", kit], text=True, capture_output=True, timeout=300,
                         env={**os.environ, "Q7_MUTATION_SEED": str(seed)})
    kind, mnemonic = run.stderr.split()[:2]
    Path(scratch).write_text(run.stdout)
    findings = subprocess.run(["q7-conformance", scratch], text=True, stdout=subprocess.PIPE).stdout
    pattern = r"# (\S+) \S+: -?\d+ stall" if kind.endswith("stage") else r"^avoid (\S+)"
    named = set(re.findall(pattern, findings, re.M))
    is_detected = run.returncode == 1 and mnemonic in named
    detected_count += is_detected
    exact_count += is_detected and len(named) == 1
    print(f"seed {seed}: {kind} {mnemonic}: {'named' if is_detected else 'MISSED'}; {len(named)} named in all",
          flush=True)
print(f"{detected_count} of {count} detected, {exact_count} with no other instruction named")
sys.exit(detected_count != count)
