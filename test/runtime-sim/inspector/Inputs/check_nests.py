"""Checks the inspector's JSON for nests.c: the versions that ran, and the figures of each nest."""
import json
import sys
from pathlib import Path

functions = {function["name"]: function for function in json.loads(Path(sys.argv[1]).read_text())["functions"]}


def count_trips(name):
    """The source iterations of the innermost loops that ran, by version."""
    trips = {}
    for loop in functions[name]["loops"]:
        if loop["innermost"] and loop["profile_trips"]:
            trips[loop["version"]] = trips.get(loop["version"], 0) + loop["profile_trips"] * loop["iterations_per_trip"]
    return trips


assert set(count_trips("invert")) == {"vector"}, count_trips("invert")
assert count_trips("invert_in_order") == {"scalar fallback": 1000}, count_trips("invert_in_order")
assert "tiled" in count_trips("multiply"), count_trips("multiply")
assert set(count_trips("scale_tile")) == {"strips"}, count_trips("scale_tile")
for name in ("multiply", "scale_tile", "square_rows"):
    function = functions[name]
    nests = [nest for nest in function["nests"] if nest["profile_cycles"]]
    assert nests, name
    for nest in nests:
        inner_cycles = sum(loop["profile_cycles"] for loop in nest["inner_loops"])
        assert nest["profile_outside_cycles"] + inner_cycles == nest["profile_cycles"], nest
        assert 0 < nest["bound"] <= nest["profile_cycles"] <= function["profile_cycles"], nest
    assert not any("restrict" in item.get("verdict", "") for item in function["loops"] + nests), function["loops"]
rows = max(functions["square_rows"]["nests"], key=lambda nest: nest["profile_cycles"])
assert rows["verdict"].startswith("short rows") and (rows["profile_trips"], rows["profile_entries"]) == (32, 1), rows
