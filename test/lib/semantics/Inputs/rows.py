"""Runs a file of expected values on the simulator: rows.py ROWS SCRATCH.

A row is `instructions | inputs | results`. An input sets a whole register, and the others that
the row names are zero; 0x12*4 repeats a value. A result names bits, as in v0[15:0]=0x7fff.
Besides registers there are fs0 to fs7, rounding, the flags by name, and 128 bytes of memory that
`a6=memory+5` points into.
"""
import re
import subprocess
import sys

FLAGS = ["inexact", "underflow", "overflow", "divzero", "invalid"]
SLOT = 256  # bytes of output for each result
LOW_48 = (1 << 48) - 1


def parse_number(text):
    digits, _, times = text.partition("*")
    return int(digits[2:] * int(times), 16) if times else int(digits, 0)


def split_lanes(value, bits, count):
    return [value >> bits * i & (1 << bits) - 1 for i in range(count)]


def join_lanes(values, bits):
    return sum(value << bits * i for i, value in enumerate(values))


def load_address(register, label):
    return [f"const16 {register}, {label}@h", f"const16 {register}, {label}@l"]


class Program:
    def __init__(self):
        self.code = ["movi a2, 2", "wsr.cpenable a2"]
        self.code += load_address("a10", "inputs") + load_address("a11", "outputs") + load_address("a12", "memory")
        self.data = []

    def load_vectors(self, value, *registers):
        for register, part in zip(registers, split_lanes(value, 512, len(registers))):
            self.data += split_lanes(part, 32, 16)
            self.code.append(f"ivp_lv2nx8_ip {register}, a10, 64")

    def set_register(self, name, text):
        if text.startswith("memory"):
            self.code.append(f"addi {name}, a12, {text[len('memory'):] or 0}")
            return
        value, kind = parse_number(text), name.rstrip("0123456789")
        if kind == "v":
            self.load_vectors(value, name)
        elif kind == "wv":
            self.load_vectors(join_lanes(split_lanes(value, 48, 32), 64), "v28", "v29", "v30", "v31")
            self.code += [f"ivp_cvt48un_2x64l {name}, v29, v28", f"ivp_cvt48un_2x64h {name}, v31, v30"]
        elif kind in ("vb", "fs"):
            self.load_vectors(join_lanes(split_lanes(value, 1, 64), 8) << 512, "v30", "v31")
            self.code.append(f"ivp_ltu2nx8 {name}, v30, v31" if kind == "vb" else f"ivp_{name}ltu2nx8 v30, v31")
        elif kind == "memory":
            self.load_vectors(value, "v30", "v31")
            self.code += ["ivp_sv2nx8_i v30, a12, 0", "ivp_sv2nx8_i v31, a12, 64"]
        else:
            self.load_vectors(value, "v31")
            self.code += {"a": [f"ivp_movav32 {name}, v31"],
                          "pr": [f"ivp_extrpr64n_4x64 {name}, v31, 0"],
                          "rounding": ["ivp_movav32 a2, v31", "wur.fcr a2"],
                          "flags": ["ivp_movav32 a2, v31", "wur.fsr a2"]}[kind]

    def save_register(self, name):
        kind = "flag" if name in FLAGS else name.rstrip("0123456789")
        store = "ivp_sv2nx8_i {}, a11, {}".format
        if kind == "wv":
            for n, part in enumerate(["ll", "lh", "hl", "hh"]):
                self.code += [f"ivp_cvt64snx48{part} v31, {name}", store("v31", 64 * n)]
        elif kind == "fs":
            self.code += [f"ivp_fs{n}ltu2nx8 v31, v31" for n in range(8) if f"fs{n}" != name]
            self.code += ["ivp_borfs2n vb15", "ivp_sb2n_i vb15, a11, 0"]
        else:
            self.code += {"v": [store(name, 0)],
                          "vb": [f"ivp_sb2n_i {name}, a11, 0"],
                          "a": [f"s32i {name}, a11, 0"],
                          "pr": [f"ivp_movvpr v31, {name}", store("v31", 0)],
                          "memory": ["ivp_lv2nx8_i v31, a12, 0", store("v31", 0)],
                          "flag": ["rur.fsr a2", "s32i a2, a11, 0"]}[kind]
        self.code.append(f"addmi a11, a11, {SLOT}")

    def generate_source(self, size):
        finish = ["movi a2, 4", "movi a3, 1", *load_address("a4", "outputs"), "sub a5, a11, a4", "simcall 0",
                  "movi a2, 1", "movi a3, 0", "simcall 0"]
        return "\n".join([".globl _start", "_start:", *self.code, *finish, ".data", ".balign 64", "inputs:",
                          *(f".word {word}" for word in self.data), "memory: .space 128",
                          f"outputs: .space {size}", ""])


def decode_value(name, raw):
    if name in FLAGS:
        return raw >> 7 + FLAGS.index(name) & 1
    return join_lanes([lane & LOW_48 for lane in split_lanes(raw, 64, 32)], 48) if name.startswith("wv") else raw


def main(path, scratch):
    program, checks, rows = Program(), [], 0
    for line_number, line in enumerate(open(path), 1):
        if line.startswith("#") or not line.strip():
            continue
        code, inputs, results = (part.strip() for part in line.split("|"))
        named = ["rounding", "flags"] + re.findall(r"\b(?:v|vb|wv|pr|a)\d+\b", code)
        for name, value in ({name: "0" for name in named} | dict(x.split("=") for x in inputs.split())).items():
            program.set_register(name, value)
        program.code += code.split(";")
        for result in results.split():
            name, high, low, value = re.fullmatch(r"(\w+)(?:\[(\d+):(\d+)\])?=(\S+)", result).groups("0")
            program.save_register(name)
            checks.append((line_number, result, name, int(high), int(low), parse_number(value)))
        rows += 1

    with open(scratch + ".s", "w") as file:
        file.write(program.generate_source(SLOT * len(checks)))
    subprocess.run(["q7-as", scratch + ".s", "-o", scratch + ".o"], check=True)
    subprocess.run(["q7-ld", scratch + ".o", "-o", scratch], check=True)
    output = subprocess.run(["q7-sim", scratch], check=True, stdout=subprocess.PIPE, timeout=60).stdout
    assert len(output) == SLOT * len(checks)

    wrong = 0
    for n, (line_number, result, name, high, low, expected) in enumerate(checks):
        raw = int.from_bytes(output[SLOT * n:SLOT * (n + 1)], "little")
        actual = decode_value(name, raw) >> low & (1 << high - low + 1) - 1
        if actual != expected:
            wrong += 1
            print(f"{path}:{line_number}: expected {result}, got {actual:#x}", file=sys.stderr)
    print(f"{rows} rows, {wrong} wrong")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
