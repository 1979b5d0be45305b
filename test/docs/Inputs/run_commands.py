"""Runs the commands of each ```console block, a page at a time, beside a copy of examples/.

usage: run_commands.py ROOT SCRATCH

Lines that follow a command must appear in its output, in order; `...` stands for any text.
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path

COMMAND_AND_OUTPUT = r"^\$ ((?:.*<<'?(?:EOF|END)'?\n(?s:.*?)^(?:EOF|END)|(?:.*\\\n)*.*))\n((?:(?!\$ ).*\n)*)"

root, scratch = map(Path, sys.argv[1:])
count = 0
for page in [root / "README.md", *sorted((root / "docs").glob("*.md"))]:
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(root / "examples", scratch / "examples")
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for command, shown in re.findall(COMMAND_AND_OUTPUT, block, re.M):
            done = subprocess.run(["timeout", "120", "bash", "-c", command], cwd=scratch, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if done.returncode and "error" not in shown:
                sys.exit(f"{page.name}: `{command}` exited {done.returncode}\n{done.stdout}")
            rest = " ".join(done.stdout.split())
            for piece in re.split(r"\n|\.\.\.", shown):
                _, found, rest = rest.partition(" ".join(piece.split())) if piece.strip() else ("", True, rest)
                if not found:
                    sys.exit(f"{page.name}: `{command}` did not print: {piece}\n{done.stdout}")
            count += 1
print(count, "commands ran")
