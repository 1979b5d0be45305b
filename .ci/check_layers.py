#!/usr/bin/env python3
"""Checks each #include against the table of allowed dependencies in docs/architecture.md.

usage: check_layers.py FILE...    from the repository's root

A file's layer is the longest directory of the table that contains it. It may include the headers of
its own layer, and the layers and single headers in the last column of its row. A row `DIRECTORY/*`
adds to the rows of every layer at or below DIRECTORY. Files outside the table's directories are not
checked, nor are headers outside the repository.
"""
import os
import re
import sys
from pathlib import Path

TABLE_PATH = Path("docs/architecture.md")


def read_allowed_dependencies() -> dict[str, set[str]]:
    section = TABLE_PATH.read_text().partition("\n## Layers\n")[2].partition("\n## ")[0]
    rows = {directory: set(re.findall(r"`([^`]+)`", allowed))
            for directory, allowed in re.findall(r"^\| `([^`]+)` \|.*\|([^|\n]*)\|$", section, re.M)}
    if not rows:
        sys.exit(f"{TABLE_PATH}: error: no table under the heading 'Layers'")
    return {layer: allowed.union(*(rows[key] for key in rows if key.endswith("*") and layer.startswith(key[:-1])))
            for layer, allowed in rows.items() if not layer.endswith("*")}


def find_layer(path: str, layers: dict[str, set[str]]) -> str:
    return max((layer for layer in layers if path.startswith(layer)), key=len, default="")


def find_violations(path: str, layers: dict[str, set[str]]) -> list[str]:
    layer, violations = find_layer(path, layers), []
    for number, line in enumerate(Path(path).read_text().splitlines() if layer else [], 1):
        if include := re.match(r'\s*#\s*include\s*["<]([^">]+)', line):
            relative = os.path.normpath(Path(path).parent / include[1])
            header = relative if os.path.exists(relative) else os.path.normpath(include[1])
            if os.path.exists(header) and not {find_layer(header, layers), header} & {layer, *layers[layer]}:
                violations.append(f"{path}:{number}: error: {layer} may not include {header}; see {TABLE_PATH}")
    return violations


def main() -> None:
    layers = read_allowed_dependencies()
    violations = [violation for path in sys.argv[1:] for violation in find_violations(path, layers)]
    sys.exit("\n".join(violations) or None)


if __name__ == "__main__":
    main()
