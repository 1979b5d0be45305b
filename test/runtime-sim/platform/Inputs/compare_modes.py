"""Checks the statistics of the ping-pong example's three modes, in the working directory."""
import json
from pathlib import Path

untiled, blocking, overlapped = (json.loads(Path(f"{mode}.json").read_text())
                                 for mode in ("untiled", "blocking", "overlapped"))
dma = overlapped["dma"]
assert dma["transfers"] == 80 and dma["bytes"] == 40 * 328 * 32 + 640 * 480, dma
shorter_time = min(dma["busy_cycles"], overlapped["cycles"] - dma["wait_cycles"])
assert dma["wait_cycles"] <= 0.1 * shorter_time, dma
assert blocking["cycles"] - overlapped["cycles"] >= 0.9 * shorter_time, (blocking, overlapped)
assert blocking["dma"]["wait_cycles"] >= 0.8 * dma["busy_cycles"], blocking
assert overlapped["cycles"] < untiled["cycles"] / 2, (overlapped, untiled)
