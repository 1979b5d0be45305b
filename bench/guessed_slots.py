#!/usr/bin/env python3
"""Counts the guessed placements of the machine description, and the benchmarks' bundles that use one."""
import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from tools import LLVM, ROOT


def read_json(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    records = read_json(f"{LLVM}/llvm-tblgen", "--dump-json", "-I", f"{LLVM}/../include", "-I", ROOT / "TableGen",
                        ROOT / "TableGen/Q7.td")
    definitions = [record for record in records.values() if isinstance(record, dict)]
    placement_counts: Counter[str] = Counter()
    guessed = set()
    for instruction in (record for record in definitions if "Slots" in record and "Mnemonic" in record):
        slots = records[instruction["Slots"]["def"]]
        guessed_slots = {slot["def"] for slot in slots["Guessed"]}
        placement_counts.update(guessed_slots | {slot["def"] for slot in slots["Known"]})
        guessed |= {(instruction["Mnemonic"], slot) for slot in guessed_slots}
    excesses = [placement_counts[layout["Of"]["def"]] - layout["Census"]
                for layout in definitions if "Census" in layout]
    excesses = [excess for excess in excesses if excess > 0]
    print(f"{len(guessed)} of {placement_counts.total()} placements are guessed")
    print(f"{len(excesses)} slots exceed their published counts, by {sum(excesses)} placements in total")

    uses_guess = [any((operation.split()[0], f"{bundle['format']}_S{index}") in guessed
                      for index, operation in enumerate(bundle["slots"]) if operation and operation != "nop")
                  for source in sorted(ROOT.glob("bench/*/*.c"))
                  for function in read_json(ROOT / "build/bin/q7-bundles", "--json", source,
                                            f"-I{ROOT}/bench")["functions"]
                  for bundle in function["bundles"] if str(bundle["format"]).startswith(("N", "F"))]
    print(f"{sum(uses_guess)} of {len(uses_guess)} bundles use a guessed slot")


if __name__ == "__main__":
    main()
