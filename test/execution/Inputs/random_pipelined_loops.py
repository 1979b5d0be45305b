"""Compiles seeded random loops pipelined, unpipelined and unbundled, and compares what they compute.

usage: random_pipelined_loops.py OUTPUT_DIRECTORY FIRST_SEED COUNT

Also counts, from the remarks, how many of the loops that fit the registers reach their MII.
"""
import random
import re
import sys
from pathlib import Path

from commands import run_command

LOOPS_PER_PROGRAM = 50
STREAM_FLUSH = "IVP_SAPOSNX16_FP(tou, to);"
FLAG_SETS = [["-Rpass=q7-pipeliner", "-Rpass-missed=q7-pipeliner"], ["-mno-pipeline"],
             ["-mno-bundles", "-mllvm", "-q7-disable-pass=q7-induction,q7-restrict-scopes"]]

# Every trip count up to twice the deepest pipeline that these loops get, and a long one.
MAIN = r"""
static uint32_t memory[3][8192] __attribute__((aligned(64)));

int main(void) {
  uint32_t state = 1;
  for (int i = 0; i < 3 * 8192; i++)
    memory[i / 8192][i % 8192] = (state = state * 1664525 + 1013904223) ^ state >> 15;
  for (unsigned i = 0; i < sizeof loops / sizeof *loops; i++) {
    uint32_t hash = 0;
    for (int n = 0; n < 84; n += n < 40 ? 1 : 43) {
      char *out = (char *)memory[0] + 1024, *a = (char *)memory[1] + 1024, *b = (char *)memory[2] + 1024;
      for (int w = 0; w < 512 + 32 * n; w++)
        memory[0][w] = memory[2][w + n];
      if (loops[i].overlap)
        a = out + (n % 9 - 4) * loops[i].overlap;
      hash += loops[i].run(out, a, b, n, n * 37 + 5);
      for (int w = 192; w < 512 + 32 * n; w++)
        hash = (hash << 5 | hash >> 27) + memory[0][w];
    }
    printf("%s %08x\n", loops[i].name, (unsigned)hash);
  }
}
"""


class Loop:
    """Straight-line code over pools of values. Some variables are read before they are assigned."""

    def __init__(self, rng):
        self.rng, self.before, self.body, self.after = rng, [], [], []
        self.pools, self.unused, self.names = {}, [], 0
        self.reads_output = False
        self.outer_before, self.outer_after, self.control = [], [], None

    def create_name(self):
        self.names += 1
        return f"v{self.names}"

    def pick_value(self, kind):
        fresh = [name for of, name in self.unused if of == kind]
        name = self.rng.choice(fresh if fresh and self.rng.random() < 0.75 else self.pools[kind])
        self.unused = [entry for entry in self.unused if entry[1] != name]
        return name

    def expand_template(self, text):
        def choose_operand(match):
            if match[1].isdigit():
                return str(self.rng.randrange(1, int(match[1])))
            return self.pick_value(match[1])
        return re.sub(r"<(\w+)>", choose_operand, text)

    def define_value(self, kind, text):
        """Text is an expression, or statements that assign to @."""
        name, text = self.create_name(), self.expand_template(text)
        self.body.append(f"{kind} {name}; {text.replace('@', name)};" if "@" in text else f"{kind} {name} = {text};")
        self.pools.setdefault(kind, []).append(name)
        self.unused.append((kind, name))

    def define_live_in(self, kind, value):
        name = self.create_name()
        self.before.append(f"{kind} {name} = {value};")
        self.pools.setdefault(kind, []).append(name)
        return name

    def add_operations(self, operations, count):
        for _ in range(count):
            possible = [op for op in operations if set(re.findall(r"<([a-z]\w+)>", op[1])) <= set(self.pools)]
            self.define_value(*self.rng.choice(possible))

    def add_recurrences(self, kind, names, combine):
        """Recurrences, delay lines and swaps."""
        values = [self.expand_template(
            self.rng.choice([combine.replace("@", name), f"<{kind}>", self.rng.choice(names)]))
                  for name in names]
        self.body += [f"{kind} next{name} = {value};" for name, value in zip(names, values)]
        self.body += [f"{name} = next{name};" for name in names]

    def reduce_unused_values(self, kind, combine):
        while sum(of == kind for of, _ in self.unused) > 1:
            self.define_value(kind, combine)


U = "uint32_t"
SCALAR = [(U, text) for text in (
    "<@> + <@>", "<@> - <@>", "<@> ^ <@>", "<@> & <@>", "<@> | <@> >> <31>", "<@> * <@>", "<@> + <100>",
    "<@> * 4 + <@>", "<@> << <31>", "(int32_t)<@> >> <31>", "<@> << (<@> & 31)", "<@> >> (<@> & 31)",
    "__builtin_rotateleft32(<@>, <31>)", "(int16_t)<@> * (int16_t)<@>", "<@> < <@> ? <@> : <@>",
    "__builtin_elementwise_min(<@>, <@>)", "__builtin_clz(<@> | 1)", "((const uint32_t *)b)[<@> & 255]",
    "(uint64_t)<@> * <@> >> 32", "((uint64_t)<@> << 32 | <@>) >> (<@> & 63)") for text in [text.replace("@", U)]]

V, M, W = "xb_vecNx16", "vboolN", "xb_vecNx48"
VECTOR = [(kind, text.replace("<V>", f"<{V}>").replace("<M>", f"<{M}>").replace("<W>", f"<{W}>")) for kind, text in (
    (V, "IVP_ADDNX16(<V>, <V>)"), (V, "IVP_SUBSNX16(<V>, <V>)"), (V, "IVP_XORNX16(<V>, <V>)"),
    (V, "IVP_MAXNX16(<V>, <V>)"), (V, "IVP_SRAINX16(<V>, <15>)"), (V, "IVP_ROTRNX16(<V>, <V>)"),
    (V, "IVP_NSAUNX16(<V>)"), (V, "IVP_SELNX16(<V>, <V>, <V>)"), (V, "IVP_MOVNX16T(<V>, <V>, <M>)"),
    (V, "@ = <V>; IVP_ADDNX16T(@, <V>, <V>, <M>)"), (V, "@ = <V>; IVP_NEGNX16T(@, <V>, <M>)"),
    (V, "IVP_PACKVRNX48(<W>, <15>)"), (V, "IVP_PACKLNX48(<W>)"), (V, "IVP_PACKVNX48(<W>, amounts)"),
    (V, "IVP_REPNX16(<V>, <31>)"), (M, "IVP_LTNX16(<V>, <V>)"), (M, "IVP_ANDNOTBN(<M>, <M>)"),
    (M, "IVP_XORBN(<M>, <M>)"), (M, f"{V} @x; IVP_BMAXNX16(@, @x, <V>, <V>)"), (W, "IVP_MULNX16(<V>, <V>)"),
    (W, "@ = <W>; IVP_MULANX16(@, <V>, <V>)"), (W, "IVP_MULPNX16(<V>, <V>, <V>, <V>)"))]


def generate_scalar_loop(loop, size):
    rng = loop.rng
    element = rng.choice(["uint8_t", "int16_t", U, U])
    for _ in range(rng.randrange(3)):
        loop.define_live_in(U, f"k * {rng.randrange(3, 999)}")
    carried = [loop.define_live_in(U, f"k + {rng.randrange(3)}") for _ in range(rng.randrange(4))]
    for _ in range(rng.randint(1, 3)):
        loop.define_value(U, f"(({element} *){rng.choice(['a', 'a', 'b', 'out'])})[i + {rng.randint(-2, 2)}]")
    loop.add_operations(SCALAR, size)
    loop.add_recurrences(U, carried, f"@ + <{U}>")
    loop.reduce_unused_values(U, f"<{U}> ^ <{U}>")
    condition = f"if (<{U}> & 4) " if rng.random() < 0.1 else ""
    loop.body.append(loop.expand_template(f"{condition}(({element} *)out)[i] = <{U}>;"))
    loop.after.append(f"return {' + 3 * '.join(carried or ['0'])};")
    return 4


def generate_vector_loop(loop, size):
    rng = loop.rng
    loop.before.append(f"{V} amounts = IVP_ANDNX16((({V} *)b)[-1], 15);")
    for _ in range(rng.choice([0, 1, 2, 3, 12 if size > 20 else 2])):
        loop.define_live_in(V, f"(({V} *)b)[-{rng.randint(2, 15)}]")
    carried = [loop.define_live_in(V, f"k + {rng.randrange(3)}") for _ in range(rng.randrange(4))]
    sums = [loop.create_name() for _ in range(rng.choice([0, 0, 1, 2]))]
    loop.before += [f"{W} {name} = 0;" for name in sums]
    for _ in range(rng.randint(1, 3)):
        source, stream = rng.choice(["a", "a", "b", "out"]), loop.create_name()
        loop.reads_output |= source == "out"
        if rng.random() < 0.6:
            loop.define_value(V, f"(({V} *){source})[i + {rng.randint(-1, 2)}]")
            continue
        loop.before.append(f"{V} *{stream} = ({V} *)({source} + {2 * rng.randrange(32)}); "
                           f"valign {stream}u = IVP_LANX16_PP({stream});")
        loop.define_value(V, rng.choice([
            f"IVP_LANX16_IP(@, {stream}u, {stream})",
            f"IVP_LAVNX16_XP(@, {stream}u, {stream}, 64 * (n - i) - 10)"]))
    loop.add_operations(VECTOR, size)
    loop.body += [loop.expand_template(f"IVP_MULANX16({name}, <{V}>, <{V}>);") for name in sums]
    loop.add_recurrences(V, carried, f"IVP_ADDNX16(@, <{V}>)")
    for kind, use in ((W, f"IVP_PACKMNX48(<{W}>)"), (M, f"IVP_MOVNX16T(<{V}>, <{V}>, <{M}>)")):
        while any(of == kind for of, _ in loop.unused):
            loop.define_value(V, use)
    loop.reduce_unused_values(V, f"IVP_SUBNX16(<{V}>, <{V}>)")
    if rng.random() < 0.7:
        loop.body.append(loop.expand_template(f"(({V} *)out)[i] = <{V}>;"))
    else:
        loop.before.append(f"{V} *to = ({V} *)(out + 6); valign tou = IVP_ZALIGN();")
        loop.body.append(loop.expand_template(f"IVP_SAVNX16_XP(<{V}>, tou, to, 64 * (n - i) - 20);"))
        loop.after.append(STREAM_FLUSH)
    totals = carried + [f"IVP_PACKVRNRNX48({name}, 9)" for name in sums]
    loop.after.append(f"return {' + 3u * '.join([f'IVP_RADDNX16({name})' for name in totals] or ['0'])};")
    return 64


def add_row_loads(loop):
    """Adds loads that are a run-time pitch apart: indexed, by a walking pointer, or by streams with an index."""
    rng, pointer = loop.rng, loop.create_name()
    form = rng.choice(["indexed", "walking", "streams"])
    if form == "indexed":
        for row in range(rng.choice([1, 1, 2, 3, 11, 16])):
            loop.define_value(V, f"(({V} *)a)[i + (y + {row}) * pitch]")
    elif form == "walking":
        loop.before.append(f"{V} *{pointer} = ({V} *)b + y;")
        for _ in range(rng.randint(1, 4)):
            loop.define_value(V, f"IVP_LVNX16_XP(@, {pointer}, 64 * (pitch & 1))")
        loop.after.append(f"total += (char *){pointer} - b;")
    else:
        loop.before.append(f"xb_vecNx8U *{pointer} = (xb_vecNx8U *)(a + 3 * y);")
        for step in rng.choices(["pitch", "7 * pitch", "-pitch", "40 - pitch"], k=rng.randint(1, 4)):
            loop.define_value(V, f"valign @u = IVP_LANX8U_PP({pointer}); xb_vecNx16U @x; "
                                 f"IVP_LANX8U_XP(@x, @u, {pointer}, {step}); @ = @x")


def generate_reduction_nest(loop, size):
    """Rows of reductions. Each row either stores its results or passes them on to the next."""
    rng = loop.rng
    loop.outer_before.append(f"{V} amounts = IVP_ANDNX16((({V} *)b)[-1], 15); int pitch = k % 3 + 1; {U} total = 0;")
    loop.pools[V] = ["amounts"]
    for _ in range(rng.randint(1, 2)):
        add_row_loads(loop)
    loop.add_operations(VECTOR, size // 4)
    loop.reduce_unused_values(V, f"IVP_SUBNX16(<{V}>, <{V}>)")
    for index in range(rng.randint(1, 2)):
        name, spans_rows = loop.create_name(), rng.random() < 0.4
        if rng.random() < 0.5:
            declaration = f"{W} {name} = {rng.choice(['0', 'IVP_MULNX16(amounts, amounts)'])};"
            update, result = f"IVP_MULANX16({name}, <{V}>, <{V}>);", f"IVP_PACKVRNRNX48({name}, 9)"
        else:
            declaration, result = f"{V} {name} = (({V} *)b)[-2];", name
            update = f"{name} = IVP_{rng.choice(['MAX', 'MIN', 'ADD', 'XOR'])}NX16({name}, <{V}>);"
        (loop.outer_before if spans_rows else loop.before).append(declaration)
        loop.body.append(loop.expand_template(update))
        (loop.outer_after if spans_rows else loop.after).append(
            f"total = 3 * total + IVP_RADDNX16({result});" if spans_rows or rng.random() < 0.3 else
            f"(({V} *)out)[2 * y + {index}] = {result};")
    if rng.random() < 0.2:
        loop.body.append(loop.expand_template(f"(({V} *)out)[i + 8] = <{V}>;"))
    loop.outer_before.append("for (int y = 0; y <= k % 4; y++) {")
    loop.outer_after = ["}", *loop.outer_after, "return total;"]
    return 64


def generate_stream_loop(loop, size):
    """Only variable-length streams. The loop may be padded unless a count outlasts it or a value is live after it."""
    rng = loop.rng
    loop.before.append(f"{V} amounts = IVP_ANDNX16((({V} *)b)[-1], 15); int bytes = 64 * n - k % 61;")
    loop.pools[V] = ["amounts"]
    for source in rng.choices(["a", "b"], k=rng.randint(1, 3)):
        stream = loop.create_name()
        loop.before.append(f"{V} *{stream} = ({V} *)({source} + 10); valign {stream}u = IVP_LANX16_PP({stream});")
        loop.define_value(V, f"IVP_LAVNX16_XP(@, {stream}u, {stream}, bytes - i)")
    loop.add_operations(VECTOR, size // 2)
    loop.reduce_unused_values(V, f"IVP_SUBNX16(<{V}>, <{V}>)")
    loop.before.append(f"{V} *to = ({V} *)(out + 6), last = 0; valign tou = IVP_ZALIGN();")
    excess = rng.choice([0, 0, 0, -70, 1, 100])
    loop.body.append(loop.expand_template(f"last = <{V}>; IVP_SAVNX16_XP(last, tou, to, bytes - i + {excess});"))
    result = rng.choice(["0", "0", "0", "IVP_RADDNX16(last)"])
    loop.after += [STREAM_FLUSH, f"return (char *)to - out + {result};"]
    loop.control = "i < bytes; i += 64"
    return 64


def write_loop(seed):
    """The function, on one line for the remarks' sake, and its row in the table of loops."""
    rng = random.Random(seed)
    loop = Loop(rng)
    generate = rng.choice([generate_scalar_loop, generate_vector_loop])
    step = {2: generate_stream_loop, 3: generate_reduction_nest}.get(seed % 5, generate)(
        loop, rng.choice([1, 2, 4, 6, 9, 12, 16, 24, 40]))
    may_overlap = rng.random() < 0.25
    # A load must not read the bytes that a store stream still holds.
    if STREAM_FLUSH in loop.after and (may_overlap or loop.reads_output):
        loop.body.append(STREAM_FLUSH)
    only = "" if may_overlap else "restrict"
    trips = rng.choice(["n"] * 9 + [f"(n > 36 ? {rng.randint(17, 36)} : 0)"])
    head = rng.choice([f"(char *{only} out, char *{only} a, char *{only} b, int n, int k) {{"] * 2 + [
        f"(char *p0, char *p1, char *p2, int n, int k) {{ char *{only} out = p0, *{only} a = p1, *{only} b = p2;"])
    text = " ".join([f"static uint32_t loop{seed}{head}", *loop.outer_before, *loop.before,
                     "for (int i = 0;", loop.control or f"i < {trips}; i++", ") {", *loop.body, "}",
                     *loop.after, *loop.outer_after, "}"])
    return text, f'{{"loop{seed}", loop{seed}, {step if may_overlap else 0}}}'


def write_program(seeds):
    functions, rows = zip(*map(write_loop, seeds))
    return "\n".join([
        *functions, "static const struct { const char *name; uint32_t (*run)(char *, char *, char *, int, int);",
        f"int overlap; }} loops[] = {{{', '.join(rows)}}};", MAIN])


def main():
    output_directory, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    output_directory.mkdir(parents=True, exist_ok=True)
    fitting = at_bound = 0
    for start in range(first, first + count, LOOPS_PER_PROGRAM):
        seeds = range(start, min(start + LOOPS_PER_PROGRAM, first + count))
        source, outputs = output_directory / f"loops{start}.c", []
        source.write_text(write_program(seeds))
        for flags in FLAG_SETS:
            remarks = run_command(
                "q7-clang", "-O2", "-w", "-fno-vectorize", "-fno-slp-vectorize", "-fno-strict-aliasing",
                "-fno-caret-diagnostics", "-mllvm", "-verify-machineinstrs", "-include", "stdio.h",
                "-include", "xtensa/tie/xt_ivpn.h", *flags, source,
                "-o", output_directory / "program").stderr
            outputs.append(run_command("q7-sim", "--check", output_directory / "program").stdout.splitlines())
            for line, remark in re.findall(r":(\d+):\d+: remark: (.*)", remarks):
                if int(line) > len(seeds):
                    continue
                print(f"loop{start + int(line) - 1}: {remark}", file=sys.stderr)
                is_miss = "exceeds MII" in remark
                if not is_miss:
                    fitting += "loop pipelined" in remark or "no schedule" in remark
                elif "too few" in remark:
                    fitting -= 1
                at_bound += ("loop pipelined" in remark) - is_miss
        if any(len(output) != len(seeds) or output != outputs[0] for output in outputs):
            sys.exit(f"{source}: {[rows for rows in zip(*outputs) if len(set(rows)) > 1]}")
    print(f"{count} loops agree; {at_bound} of the {fitting} that fit the registers reach the MII "
          f"({100 * at_bound // fitting}%)")


if __name__ == "__main__":
    main()
