"""Chains random intrinsics and operators into functions with loops, branches and constants, and
compares what they compute with --host and at several levels.

usage: random_programs.py CASES DIRECTORY FIRST_SEED COUNT

CASES is the conformance kit's unrestricted_cases.def. Each seed is a program of FUNCTIONS functions.
"""
import random
import re
import subprocess
import sys
from pathlib import Path

FUNCTIONS = 25
LEVELS = ["-O0", "-O1", "-O2", "-Os"]
VALUE = re.compile(r"VALUE\((\w+), (\w+)\)")
INTEGERS = ["xb_vec2Nx8", "xb_vec2Nx8U", "xb_vecNx16", "xb_vecNx16U", "xb_vecN_2x32v", "xb_vecN_2x32Uv"]
MASKS = ["vbool2N", "vboolN", "vboolN_2"]
ACCUMULATORS = ["xb_vec2Nx24", "xb_vecNx48", "xb_vecN_2x64w"]
LOOPS = ["for (int i = 0; i < n; i++) {", "for (int i = 0; i < 3; i++) {", "for (unsigned i = 0; i < 3 * n; i += 3) {",
         "for (int i = 2 * n; i > 0; i -= XT_MIN(i, 2)) {", "for (int i = 0; i < *trips; i++) {"]
CONSTANTS = [0, 0, 1, 1, -1, -1, 2, 3, 7, 8, 15, 16, 31, 32, 127, -128, 255, 32767, -32768, 0x7fffffff]

PROLOGUE = r"""
#include <stdio.h>
#include <string.h>
#include <xtensa/tie/xt_ivpn.h>
enum { WORDS = 8192 };
static uint32_t memory[WORDS] __attribute__((aligned(128))), values[WORDS] __attribute__((aligned(128)));
static int *trips = (int *)&memory[0];
#define SLOT(type, n) (*(type *)&values[64 * (n)])
"""

MAIN = r"""
int main(void) {
  static const uint32_t kept_bits[] = {0xffffffff, 0x000f0007, 0x80038003, 0xff0fff0f};
  uint32_t state = 1;
  for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++) {
    uint32_t hash = 0;
    for (int n = 0; n < 14; n += 1 + n / 2) {
      for (int w = 0; w < WORDS; w++) {
        memory[w] = state = state * 1664525 + 1013904223;
        values[w] = (state ^ state >> 15) * 0x2c1b3c6d & kept_bits[(w / 64 + n) % 4];
      }
      *trips = n;
      functions[i]((char *)&memory[WORDS / 4], n);
      for (int w = 0; w < WORDS; w++)
        hash = (hash ^ hash >> 15) * 0x2c1b3c6d + memory[w] + 3 * values[w];
    }
    printf("f%u %08x\n", i, (unsigned)hash);
  }
}
"""


def generate_operator_cases():
    for index, vector in enumerate(INTEGERS):
        a, b, result = (f"VALUE({vector}, {position})" for position in (0, 1, "RESULT"))
        mask, accumulator = MASKS[index // 2], ACCUMULATORS[index // 2]
        for operator in "+", "-", "&", "|", "^", "<<", ">>", "*":
            yield f"{result} = {a} {operator} {b}"
        for operator in "<<", ">>":
            yield f"{result} = ({vector})({a}) {operator} VALUE(int, 1) % 40"
        for operator in "<", "<=", "==", "!=":
            yield f"VALUE({mask}, RESULT) = ({vector})({a}) {operator} {b}"
        yield f"{result} = ({mask})(VALUE({mask}, 2)) ? {a} : {b}"
        yield f"VALUE({accumulator}, RESULT) += ({vector})({a}) * {b}"
        yield f"{result} = ({accumulator})(VALUE({accumulator}, 0)) >> VALUE(int, 1) % 20"


def read_cases(path):
    """(statement, alignment) in groups, so that the large families do not crowd out the rest."""
    groups = {"operators": [(statement, 1) for statement in generate_operator_cases()]}
    text = path.read_text().partition("/* Sequences")[0]
    for name, alignment, call in re.findall(r"^CASE\((\w+), (\d+), (.*)\)$", text, re.M):
        # The float state would keep everything else in order, and C's float casts differ in NaNs.
        if re.search("FCR|FSR|SCF|STORED", call) or re.search("f16.*_rtor_.*f|f.*_rtor_.*f16", name):
            continue
        if cast := re.match(r"IVP_MOV(2NX8|NX16|N_2X32|N_2XF32|NXF16)U?_FROM|.*_rtor_(xb_vec\w+)", name):
            call = re.sub(r"KEEP\((.*)\)", rf"VALUE({cast[2] or get_move_result_type(name)}, RESULT) = \1", call)
        if "KEEP" not in call and "signed " not in call:
            group = "casts" if cast else re.sub(r"^(IVP|XT)_", "", name)[:3]
            groups.setdefault(group, []).append((call, int(alignment)))
    return list(groups.values())


def get_move_result_type(name):
    shape = re.match(r"IVP_MOV(\w+)_FROM", name)[1]
    names = ["2NX8", "2NX8U", "NX16", "NX16U", "N_2X32", "N_2X32U", "N_2XF32", "NXF16"]
    return (INTEGERS + ["xb_vecN_2xf32", "xb_vecNxf16"])[names.index(shape)]


class Function:
    def __init__(self, rng, groups, written):
        self.rng, self.groups, self.written = rng, groups, written
        self.variables, self.recent, self.alignments, self.loops = {}, [], set(), 0
        self.pool_size = rng.choice([1, 2, 4])

    def choose_variable(self, kind, taken):
        recent = [name for name in self.recent[-4:] if self.variables[name] == kind and name not in taken]
        free = [name for n in range(8) if (name := f"{kind}_v{n}") not in taken][:self.pool_size]
        name = self.rng.choice(recent if recent and self.rng.random() < 0.7 else free)
        self.variables[name] = kind
        return name

    def generate_constant(self, kind):
        if kind in MASKS or kind in ("valign", "xb_gsr", "vbool1"):
            return f"({kind}){self.rng.choice([0, -1]) if kind in MASKS else 0}"
        if kind in INTEGERS and self.rng.random() < 0.3:
            return f"({kind}){self.choose_variable('int', [])}"
        return f"({kind}){self.rng.choice(CONSTANTS)}"

    def choose_case(self):
        """Prefers one that can use a recent result."""
        expected = self.variables[self.recent[-1]] if self.recent else ""
        for _ in range(self.rng.choice([1, 30, 30])):
            call, alignment = self.rng.choice(self.rng.choices(self.groups, [len(g) ** 0.5 for g in self.groups])[0])
            if re.search(rf"VALUE\({expected}, \d", call):
                break
        return call, alignment

    def generate_statement(self):
        call, alignment = self.choose_case()
        macro = re.search(r"(IVP|XT)_\w+", call)
        outputs = []

        def fill_placeholder(match):
            kind, position = match.groups()
            if position == "RESULT" or (macro and int(position) in self.written.get(macro[0], ())):
                outputs.append(self.choose_variable(kind, outputs))
                return outputs[-1]
            return self.generate_constant(kind) if self.rng.random() < 0.15 else self.choose_variable(kind, [])

        text = VALUE.sub(fill_placeholder, call)
        self.recent += outputs
        if "pointer" in text:
            self.alignments.add(alignment)
        return text.replace("pointer", f"pointer{alignment}") + ";"

    def generate_block(self, statements, depth):
        lines = []
        while statements > 0:
            size, choice = self.rng.randint(1, statements), self.rng.random()
            if depth < 2 and choice < 0.2 and not self.loops:
                self.loops += 1
                lines += [self.rng.choice(LOOPS), *self.generate_block(size, depth + 1), "}"]
                self.loops -= 1
            elif depth < 2 and choice < 0.27:
                test = f"{self.choose_variable('int', [])} + {self.rng.choice('in') if self.loops else 'n'} * 1U & 2"
                lines += [f"if ({test}) {{", *self.generate_block(size, depth + 1), "}"]
            else:
                size = 1
                lines.append(self.generate_statement())
            statements -= size
        return lines

    def generate_source(self, name):
        body = self.generate_block(self.rng.choice([3, 6, 12, 24]), 0)
        before = [f"char *pointer{n} = base + {n * self.rng.randrange(3)};" for n in sorted(self.alignments)]
        after = [f"values[WORDS - {n}] = pointer{n} - base;" for n in sorted(self.alignments)]
        for slot, (variable, kind) in enumerate(self.variables.items()):
            # In memory, the spare bits of a lane must be as a store leaves them.
            start = (f"values[{slot}] & 1" if kind == "vbool1" else
                     f"SLOT({kind}, {slot}) + 0" if kind in ACCUMULATORS else f"SLOT({kind}, {slot})")
            before.append(f"{kind} {variable} = {start};")
            if variable in self.recent[-2:] or (variable in self.recent and self.rng.random() < 0.5):
                after.append(f"SLOT({kind}, {slot}) = {variable};")
        lines = "\n  ".join(before + body + after)
        return f"__attribute__((noinline)) static void {name}(char *base, int n) {{\n  {lines}\n}}\n"


def find_output_arguments():
    """From the prototypes that the header gives editors."""
    text = run_command("q7-clang", "-E", "-U__Q7__", "-xc", "-include", "xtensa/tie/xt_ivpn.h", "/dev/null")
    return {name: [n for n, parameter in enumerate(parameters.split(",")) if "out_" in parameter]
            for name, parameters in re.findall(r"__overloadable__.* __q7_(\w+)\((\w.*)\);", text)}


def run_command(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    return done.stdout if done.returncode == 0 else f"failed: {done.stderr[:600]}"


def find_differences(source):
    program = str(source.with_suffix(""))
    compiler = ["q7-clang", "-w", "-fno-strict-aliasing", str(source), "-o", program]
    expected = run_command(*compiler, "--host", "-O1") or run_command(program)
    if expected.startswith("failed"):
        yield f"--host {expected}"
        return
    for level in LEVELS:
        actual = run_command(*compiler, level) or run_command("q7-sim", program)
        if actual.startswith("failed"):
            yield f"{level} {actual}"
        elif actual != expected:
            yield f"{level} differs in " + " ".join(sorted(line.split()[0] for line in expected.splitlines()
                                                           if line not in actual))


def main():
    groups, written, directory = read_cases(Path(sys.argv[1])), find_output_arguments(), Path(sys.argv[2])
    first, count = int(sys.argv[3]), int(sys.argv[4])
    directory.mkdir(parents=True, exist_ok=True)
    failures = 0
    for seed in range(first, first + count):
        rng, names = random.Random(seed), [f"f{n}" for n in range(FUNCTIONS)]
        source = directory / f"{seed}.c"
        source.write_text(PROLOGUE + "".join(Function(rng, groups, written).generate_source(name) for name in names) +
                          f"static void (*const functions[])(char *, int) = {{{', '.join(names)}}};" + MAIN)
        actual = list(find_differences(source))
        failures += bool(actual)
        for difference in actual:
            print(f"{source}: {difference}", flush=True)
    print(f"{count - failures} of {count} programs agree")
    return failures != 0


sys.exit(main())
