"""Generates seeded loop nests of depth 2 and 3 that are free of undefined behavior.

To add a shape, subclass Nest, override some of its generate_* methods and list the class in SHAPES.
"""
import itertools
import math
import random
from dataclasses import dataclass, field, replace

ELEMENT_BITS = {"int8_t": 7, "uint8_t": 8, "int16_t": 15, "uint16_t": 16, "int32_t": 31}
ARRAYS = ["out", "a", "b"]
ARENA_BYTES = 32768  # as in run-nests.c
MAX_ITERATIONS = 4096


@dataclass(frozen=True)
class Value:
    """A C expression in [-2**bits, 2**bits). Its type is int64_t if bits > 31; otherwise it promotes to int."""
    text: str
    bits: int


@dataclass
class Scope:
    """The enclosing loops and the visible variables."""
    counters: dict = field(default_factory=dict)  # name -> upper bound, an expression in both C and Python
    scalars: list = field(default_factory=list)
    vectors: list = field(default_factory=list)
    unused: list = field(default_factory=list)  # the results that the next statement must consume


def convert_value(value, bits):
    """Gives `value` the type of a result of `bits` bits."""
    return Value(f"(int{64 if bits > 31 else 32}_t)({value.text})", bits)


def apply_operator(left, operator, right, max_bits):
    """Uses signed arithmetic if the result fits in `max_bits`, and otherwise wraps."""
    bits = left.bits + right.bits + 1 if operator == "*" else max(left.bits, right.bits) + (operator in "+-")
    if bits > max_bits:
        width = max_bits + 1
        return Value(f"(int{width}_t)((uint{width}_t){left.text} {operator} (uint{width}_t){right.text})", max_bits)
    return Value(f"({'(int64_t)' * (bits > 31 >= left.bits)}{left.text} {operator} {right.text})", bits)


class Nest:
    """Plain C. Each function enables a random subset of the features, so that many nests can be vectorized."""
    element_types = [*ELEMENT_BITS, "int16_t", "int32_t"]

    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)
        self.depth = self.rng.choice([2, 2, 3])
        self.sibling_budget = self.rng.choice([0, 0, 0, 0, 1, 1, 2])
        self.types = {array: self.rng.choice(self.element_types) for array in ARRAYS}
        self.max_bits = 63 if self.draw(0.35) else 31
        self.has_calls, self.has_inner_stores, self.has_conditions = self.draw(0.2), self.draw(0.4), self.draw(0.3)
        self.contiguous_level = self.rng.choice([0, self.depth - 1, self.rng.randrange(self.depth)])
        self.inputs = self.generate_inputs()
        self.sizes = [dict.fromkeys(ARRAYS, 0) for _ in self.inputs]
        self.variable_numbers = itertools.count()

    def draw(self, probability):
        return self.rng.random() < probability

    def generate_inputs(self):
        """Trip counts: one level empty, all short, each level long in turn, and all moderate."""
        short, long, moderate = (1, 5), (33, 150), (12, 48) if self.depth == 2 else (6, 14)
        ranges = [[(0, 0) if level == self.seed % self.depth else short for level in range(3)], [short] * 3]
        ranges += [[long if level == index else short for level in range(3)] for index in range(self.depth)]
        ranges += [[moderate] * 3] * (5 - self.depth)
        return [{f"n{level}": self.rng.randint(*limits) for level, limits in enumerate(row)} for row in ranges]

    def get_trip_counts(self, scope):
        """For each input, the maximum trip count of each enclosing loop."""
        return [[eval(bound, {}, counts) for bound in scope.counters.values()] for counts in self.inputs]

    def get_max_iterations(self, scope):
        return max(map(math.prod, self.get_trip_counts(scope)))

    def reserve_elements(self, scope, array, index, element_count=1):
        """Extends `array` to cover the affine `index`. Returns False if that exceeds the arena."""
        code, sizes = compile(index, "index", "eval"), []
        for counts, trips in zip(self.inputs, self.get_trip_counts(scope)):
            corners = itertools.product(*((0, trip - 1) if trip else () for trip in trips))
            last = max((eval(code, {}, counts | dict(zip(scope.counters, corner))) for corner in corners), default=0)
            sizes.append((last + element_count) * ((ELEMENT_BITS[self.types[array]] + 1) // 8))
        if max(sizes) > ARENA_BYTES:
            return False
        for reserved, size in zip(self.sizes, sizes):
            reserved[array] = max(reserved[array], size)
        return True

    def generate_index(self, scope):
        """An affine, non-negative function of the counters."""
        names = list(scope.counters)
        if not names:
            return "0"
        contiguous = names[min(self.contiguous_level, len(names) - 1)] if self.draw(0.85) else self.rng.choice(names)
        bound = scope.counters[contiguous]
        terms = [self.rng.choice([contiguous] * 12 + [f"2 * {contiguous}", f"3 * {contiguous}",
                                                      f"({bound} - 1 - {contiguous})"])]
        if len(names) > 1 and self.draw(0.15):
            terms = []
        terms += [self.rng.choice([name, f"{name} * {bound}", f"{name} * {bound}", f"{name} * 16"])
                  for name in names if name != contiguous and (not terms or self.draw(0.75))]
        return " + ".join(terms + [str(self.rng.randint(1, 3))] * self.draw(0.15))

    def generate_element(self, scope, array, element_count=1):
        while not self.reserve_elements(scope, array, index := self.generate_index(scope), element_count):
            pass
        return f"{array}[{index}]"

    def generate_load(self, scope):
        array = self.rng.choice(["a", "b"] * 8 + ["out"])
        return Value(self.generate_element(scope, array), ELEMENT_BITS[self.types[array]])

    def generate_operand(self, scope):
        if scope.scalars and self.draw(0.3):
            return self.rng.choice(scope.scalars[-3:])
        if self.draw(0.8):
            return self.generate_load(scope)
        return Value(self.rng.choice([*scope.counters, "p", str(self.rng.randint(2, 255))]), 8)

    def generate_shift(self, scope, value):
        width = 64 if value.bits > 31 else 32
        amount = self.rng.randint(1, max(min(value.bits - 1, 40), 1))
        variable = f"({self.rng.choice(['p', 'p', *scope.counters])} & {self.rng.choice([7, width - 1])})"
        if self.draw(0.6):
            bits = max(value.bits - amount, 1)
            shifted = Value(f"({value.text} >> {amount})", bits)
            return convert_value(shifted, bits) if bits <= 31 < value.bits else shifted
        if self.draw(0.4):
            return Value(f"({value.text} >> {variable})", value.bits)
        operation = f"{self.rng.choice(['<<', '>>'])} {self.rng.choice([amount, variable])}"
        return convert_value(Value(f"(uint{width}_t){value.text} {operation}", 0), width - 1)

    def generate_condition(self, scope):
        return f"{self.generate_load(scope).text} {self.rng.choice(['<', '>', '>='])} " \
               f"{self.generate_operand(scope).text}"

    def generate_value(self, scope, depth):
        if not depth:
            return self.generate_operand(scope)
        left = self.generate_value(scope, depth - 1)
        kind = self.rng.choice(["*", "*", "*", "+", "-", "^", "shift", "shift", "product", "product", "extremum"]
                               + ["call", "call", "divide"] * self.has_calls
                               + ["select", "compare", "lookup"] * self.has_conditions)
        if kind == "shift":
            return self.generate_shift(scope, left)
        if kind == "divide":
            return Value(f"({left.text} / ((p & 63) + 1))", left.bits)
        if kind == "compare":
            return Value(f"({self.generate_condition(scope)})", 1)
        if kind == "lookup":
            mask = self.rng.choice([15, 255])
            self.reserve_elements(scope, "b", str(mask))
            return Value(f"b[{left.text} & {mask}]", ELEMENT_BITS[self.types["b"]])
        right = self.generate_operand(scope)
        if kind == "product":
            return self.generate_shift(scope, apply_operator(left, "*", right, self.max_bits))
        if kind == "call":
            return Value(f"mix_values({left.text}, {right.text})", 31)
        if kind == "extremum":
            return Value(f"{self.rng.choice(['MIN', 'MAX'])}({left.text}, {right.text})", max(left.bits, right.bits))
        if kind == "select":
            return Value(f"({self.generate_condition(scope)} ? {left.text} : {right.text})", max(left.bits, right.bits))
        return apply_operator(left, kind, right, self.max_bits)

    def generate_result(self, scope):
        """A value that depends on every unused result, so that no loop is dead."""
        if not scope.unused:
            return self.generate_value(scope, self.rng.choice([0, 0, 1, 1, 1, 2]))
        value = scope.unused.pop()
        while scope.unused:
            value = apply_operator(value, self.rng.choice("+-^"), scope.unused.pop(), self.max_bits)
        if self.draw(0.5):
            value = self.generate_shift(scope, value)
        if self.draw(0.3):
            value = apply_operator(value, self.rng.choice("+*^"), self.generate_operand(scope), self.max_bits)
        return value

    def generate_guard(self, scope):
        return f"if ({self.generate_condition(scope)}) " if self.has_conditions and self.draw(0.3) else ""

    def generate_store(self, scope):
        value, element = self.generate_result(scope), self.generate_element(scope, "out")
        if self.draw(0.3):
            value = apply_operator(Value(element, ELEMENT_BITS[self.types["out"]]), "+", value, self.max_bits)
        return [f"{self.generate_guard(scope)}{element} = {value.text};"]

    def declare_scalar(self, scope, value):
        variable = Value(f"v{next(self.variable_numbers)}", value.bits)
        scope.scalars.append(variable)
        return [f"int{64 if value.bits > 31 else 32}_t {variable.text} = {value.text};"]

    def generate_statement(self, scope):
        """Optional work before or after a loop."""
        if self.has_calls and self.draw(0.3):
            return [f"record_value({self.generate_value(scope, 1).text});"]
        if self.has_inner_stores and self.draw(0.4):
            return self.generate_store(scope)
        return self.declare_scalar(scope, self.generate_value(scope, 1))

    def generate_reduction(self, outer, inner):
        """Returns the statements before, in and after a loop that leaves a result in `outer`."""
        value, name = self.generate_result(inner), f"s{next(self.variable_numbers)}"
        bits = self.max_bits if value.bits > 15 or self.draw(0.3) else 31
        total = Value(name, bits)
        entry = replace(outer, scalars=[variable for variable in outer.scalars if variable in inner.scalars])
        start = self.generate_operand(entry) if self.draw(0.25) else Value("0", 0)
        kind = self.rng.choice(["sum"] * 6 + ["extremum", "xor", "recurrence"])
        if kind == "extremum":
            update = f"{self.rng.choice(['MIN', 'MAX'])}({name}, {value.text})"
        elif kind == "recurrence":
            update = apply_operator(self.generate_shift(inner, total), "+", value, bits).text
        elif kind == "sum" and max(value.bits, start.bits) + self.get_max_iterations(inner).bit_length() <= bits:
            update = f"{name} + {value.text}"
        else:
            update = apply_operator(total, "+" if kind == "sum" else "^", value, bits).text
        outer.scalars.append(total)
        outer.unused.append(total)
        return [f"int{bits + 1}_t {name} = {start.text};"], [f"{self.generate_guard(inner)}{name} = {update};"], []

    def generate_loop_header(self, outer):
        """Returns the `for` clause and the scope of its body."""
        level = len(outer.counters)
        counter, bound = "ijk"[level], f"n{level}"
        alternative = self.rng.choice([bound] * 16 + ["3", "8", "20", "32", "70", f"({bound} & 7)"])
        if self.get_max_iterations(Scope(outer.counters | {counter: alternative})) <= \
                MAX_ITERATIONS >> 4 * (self.depth - 1 - level):
            bound = alternative
        inner = replace(outer, counters=outer.counters | {counter: bound}, scalars=outer.scalars[:],
                        vectors=outer.vectors[:], unused=[])
        start = self.rng.choice(["0"] * 20 + ["1", *outer.counters])
        if self.draw(0.06):
            return f"for (int {counter} = {bound} - 1; {counter} >= {start}; {counter}--)", inner
        return f"for (int {counter} = {start}; {counter} < {bound}; {counter}++)", inner

    def generate_loops(self, scope, depth):
        """Sibling loops with statements around them. One of the loops is a nest of `depth` levels."""
        depths = [depth]
        while self.sibling_budget and self.draw(0.7 if depth == 1 else 0.2):
            self.sibling_budget -= 1
            depths.insert(self.rng.randint(0, len(depths)), self.rng.choice([1, 1, depth]))
        lines = self.generate_statement(scope) if self.draw(0.25) else []
        for loop_depth in depths:
            lines += self.generate_loop(scope, loop_depth)
            if self.draw(0.1):
                lines += self.generate_statement(scope)
        return lines

    def generate_loop(self, outer, depth):
        header, inner = self.generate_loop_header(outer)
        body = self.generate_loops(inner, depth - 1) if depth > 1 else []
        before, after = [], []
        stores = self.draw(0.7 if not outer.counters else 0.5 * self.has_inner_stores)
        if stores:
            body += self.generate_store(inner)
        elif self.draw(0.1):
            body += self.generate_statement(inner)
        for _ in range((not stores) + self.draw(0.1)):
            for lines, new_lines in zip((before, body, after), self.generate_reduction(outer, inner)):
                lines += new_lines
        return [*before, header + " {", *("  " + line for line in body), "}", *after]

    def generate_function(self):
        """Returns the definition of nest_SEED, and its nest_test initializer."""
        scope = Scope()
        body = self.generate_loops(scope, self.depth)
        body.append(f"return {self.generate_result(scope).text if scope.unused else 0};")
        lines = [f"/* {type(self).__name__} */",
                 f"static uint64_t nest_{self.seed}(void *{'restrict ' * self.draw(0.75)}output, const void *first, "
                 "const void *second, int n0, int n1, int n2, int p) {",
                 f"  {self.types['out']} *out = output;",
                 f"  const {self.types['a']} *a = first;",
                 f"  const {self.types['b']} *b = second;",
                 *("  " + line for line in body), "}"]
        inputs = ", ".join("{{%d, %d, %d}, {%d, %d, %d}}" % (*counts.values(), *sizes.values())
                           for counts, sizes in zip(self.inputs, self.sizes))
        return "\n".join(lines), f"{{nest_{self.seed}, {self.seed}, {{{inputs}}}}}"


class FixedPointNest(Nest):
    """Filters and matrix products: sums of scaled products, which are scaled again after each loop."""
    element_types = ["int16_t", "int32_t", "int32_t"]

    def __init__(self, seed):
        super().__init__(seed)
        self.max_bits = 63

    def generate_result(self, scope):
        if scope.unused:
            return self.generate_shift(scope, super().generate_result(scope))
        product = apply_operator(self.generate_load(scope), "*", self.generate_load(scope), self.max_bits)
        return self.generate_shift(scope, product) if self.draw(0.7) else product


class ColumnNest(Nest):
    """Passes over the columns of a matrix, each of which uses the result of an earlier pass."""

    def __init__(self, seed):
        super().__init__(seed)
        self.contiguous_level, self.max_bits, self.has_inner_stores, self.has_calls = 0, 31, False, False
        self.sibling_budget = self.rng.choice([1, 1, 1, 2])

    def generate_result(self, scope):
        if scope.unused or not scope.scalars:
            return super().generate_result(scope)
        return apply_operator(self.generate_load(scope), self.rng.choice("-^*"),
                              self.generate_shift(scope, scope.scalars[-1]), self.max_bits)


class IntrinsicNest(Nest):
    """Vector intrinsics, mixed with the scalar statements of Nest."""
    element_types = ["int16_t"]
    LANE_COUNT = 32

    def generate_vector(self, scope, depth):
        if not depth:
            if scope.vectors and self.draw(0.3):
                return self.rng.choice(scope.vectors[-2:])
            if self.draw(0.15):
                return f"IVP_MOVVA16({self.generate_value(scope, 1).text})"
            return f"load_unaligned(&{self.generate_element(scope, self.rng.choice('ab'), self.LANE_COUNT)})"
        left = self.generate_vector(scope, depth - 1)
        if self.draw(0.3):
            return f"IVP_{self.rng.choice(['SRAI', 'SLLI', 'SRLI'])}NX16({left}, {self.rng.randint(1, 15)})"
        right = self.generate_vector(scope, 0)
        if self.draw(0.3):
            return f"IVP_PACKVRNX48(IVP_MULNX16({left}, {right}), {self.rng.choice(['15', 'p & 15'])})"
        return f"IVP_{self.rng.choice(['ADD', 'SUB', 'ADDS', 'MIN', 'MAX', 'AVG', 'XOR'])}NX16({left}, {right})"

    def generate_vector_result(self, scope):
        vector = self.generate_vector(scope, self.rng.choice([0, 0, 1]))
        if scope.vectors:
            vector = f"IVP_XORNX16({vector}, {scope.vectors[-1]})"
        if scope.unused or self.draw(0.3):
            vector = f"IVP_ADDNX16({vector}, IVP_MOVVA16({self.generate_result(scope).text}))"
        return vector

    def generate_store(self, scope):
        element = self.generate_element(scope, "out", self.LANE_COUNT)
        return [f"{self.generate_guard(scope)}store_unaligned(&{element}, {self.generate_vector_result(scope)});"]

    def generate_reduction(self, outer, inner):
        if self.draw(0.2):
            return super().generate_reduction(outer, inner)
        name, vector = f"w{next(self.variable_numbers)}", self.generate_vector_result(inner)
        factor, amount = self.generate_vector(inner, 0), self.rng.choice(["12", "p & 15"])
        declaration, update, result = self.rng.choice([
            (f"xb_vecNx16 {name} = IVP_ZERONX16();", f"{name} = IVP_ADDNX16({name}, {vector});", name),
            (f"xb_vecNx48 {name} = IVP_ZERONX48();", f"IVP_MULANX16({name}, {vector}, {factor});",
             f"IVP_PACKVRNRNX48({name}, {amount})"),
            (f"xb_vecN_2x64w {name} = IVP_ZERON_2X64W();",
             f"IVP_MULAN_2X16X32_0({name}, {vector}, IVP_MOVN_2X32_FROMNX16({factor}));",
             f"IVP_MOVNX16_FROMN_2X32(IVP_PACKVRNRN_2X64W({name}, {amount}))")])
        after = [f"xb_vecNx16 {name}_result = {result};"]
        outer.vectors.append(f"{name}_result")
        if not outer.counters or self.draw(0.4):
            after += self.declare_scalar(outer, Value(f"IVP_RADDNX16({name}_result)", 31))
            outer.unused.append(outer.scalars[-1])
        return [declaration], [self.generate_guard(inner) + update], after


SHAPES = [Nest, IntrinsicNest, FixedPointNest, IntrinsicNest, Nest, IntrinsicNest, ColumnNest]


def generate_source(seeds):
    """A C file for run-nests.c. Each function depends only on its own seed."""
    definitions, tests = zip(*(SHAPES[seed % len(SHAPES)](seed).generate_function() for seed in seeds))
    return "\n".join(["#include <xtensa/tie/xt_ivpn.h>", '#include "nests.h"', *definitions,
                      "const nest_test nest_tests[] = {", ",\n".join(tests), "};",
                      f"const int nest_test_count = {len(tests)};", ""])
