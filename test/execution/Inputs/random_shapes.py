"""Compares seeded random loops of the shapes that need more than widening with the host's results:
searches, borders, passes over a row, short rows, packed stores, short tables,
histograms, 64-bit sums and elements, counts, and mixtures of them.

usage: random_shapes.py DIRECTORY FIRST_SEED COUNT [FLAG...]

Every array begins or ends at a guard page, and the simulator must not warn of a gather or scatter.
Prints, for each shape, how many loops became vector code.
"""
import random
import re
import sys

from commands import compare_with_host

BATCH = 100
TYPES = ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t"]


def generate_search(rng):
    """The last element ends every search, so a count past it is harmless in the source."""
    test = rng.choice(["a[@] == (A)-1", "a[@] == (A)-1 || a[@] != b[@]", "a[@] == (A)-1 || a[@] + b[@] == p",
                       "a[@] == (A)-1 || a[@] == 3 || a[@] == 77 || a[@] == 100", "(a[@] & 63) == 63",
                       "a[@] == (A)-1 || (a[@] > 50 && (a[@] & 7) == (p & 7))", "a[@] >= (A)(p | 64) || a[@] == (A)-1"])
    each, pointer = test.replace("@", "i"), test.replace("[@]", "[0]")
    return "SEARCH", rng.choice([
        f"for (int i = 0; i < n + (p & 1) * 9000 * !!n; i++) if ({each}) return i; return -1;",
        f"int i = 0; if (n) while (!({each})) i++; return i;",
        f"for (int i = n - 1; i >= 0; i--) if (i < n - 1 && ({each})) return i; return -1;",
        f"for (int i = n - 2; i >= 0; i--) if ({each}) return i * 3 + a[i]; return -1;",
        f"const A *end = a + n; for (; a != end; a++, b++) if ({pointer}) break; return end - a;",
        f"for (uint64_t i = 0; i < n; i++) if ({each}) return i; return -2;",
        f"for (int i = 0; i < n - 1; i += 2) if ({each}) return i; return -1;",
        f"for (int i = 1; i < n; i++) if (a[i - 1] > a[i] + 60 || {each}) return i; return -1;",
        "A last = 0; for (int i = 0; i < n; i++) { if (a[i] == last + 40) return last + i; last = a[i]; } return 0;",
        f"for (int i = 0; i < n; i++) {{ if (a[i] == 99) return -i; if ({each}) return i; }} return 0;"])


def generate_clamped_index(rng):
    def generate_tap(offset):
        x = f"(i + {offset})"
        return rng.choice(forms).replace("X", x)
    forms = rng.sample(["a[clamp(X, 0, n - 1)]", "a[X < 0 ? 0 : X >= n ? n - 1 : X]", "(X >= 0 && X < n ? a[X] : 0)",
                        "((unsigned)X < n ? a[X] : p)", "a[X < 0 ? -X : X >= n ? 2 * n - 2 - X : X]",
                        "a[X < 0 ? X + n : X >= n ? X - n : X]", "(p > 0 && X >= 0 && X < n ? b[X] : 1)",
                        "(i > 4 && i != n - 1 ? a[i + 1] : 0)", "a[i == 0 ? 0 : i - 1]", "(i < p ? b[i] : 0)"], 2)
    total = " + ".join(f"{rng.randint(1, 5)}U * {generate_tap(rng.randint(-4, 4))}" for _ in range(rng.randint(1, 4)))
    first, last = rng.choice([("0", "n"), ("0", "n"), ("p & 3", "n - (p >> 2 & 1)")])
    use = rng.choice([f"out[i] = {total};", f"s += {total};", f"s ^= out[i] = ({total}) >> 2;",
                      "if (i == 0 || i == n - 1) out[i] = a[i]; else out[i] = 1U * a[i - 1] + a[i + 1];"])
    return "RANDOM", f"uint32_t s = 0; if (n > 5) for (int i = {first}; i < {last}; i++) {{ {use} }} return s;"


def generate_interchange(rng):
    update = rng.choice(["out[j] += 1U * b[k] * a[k * w + j]", "out[j] += 1U * a[k + j] * b[k]",
                         "out[j] = out[j] > a[k * w + j] ? out[j] : a[k * w + j]", "out[j] ^= 1U * a[j] + k",
                         "out[j] = out[j] * 3U + a[k * w + j]", "out[j] -= 1U * a[j * h + k]"])
    return "RANDOM", (f"int h = (p & 15) + 1, w = n / h; for (int k = 0; k < h; k++) "
                      f"for (int j = {rng.choice('001')}; j < w; j++) {update}; return 0;")


def generate_short_loop(rng):
    """Some are shorter than a vector, some not, and some empty."""
    work = rng.choice(["out[y * w + x] = 1U * a[y * w + x] + b[x];", "s += 1U * a[y * w + x] * b[x];",
                       "s = s > a[y * w + x] ? s : a[y * w + x];", "if (a[y * w + x] & 1) out[y * w + x] = b[y];",
                       "out[y * w + x] = s += a[y * w + x];", "s += out[y * w + x] ^= b[x];",
                       "if (y) out[y * w + x] = out[(y - 1) * w + x] ^ a[x];", "out[x] += 1U * a[y * w + x], s++;"])
    after = rng.choice(["t += s * y;", "t ^= s;"] + ["out[y] = s >> 3;"] * ("out" not in work))
    return "RANDOM", (f"uint32_t t = 0; int w = (p + 200) % 150, h = n / (w + 1); for (int y = 0; y < h; y++) {{ "
                      f"uint32_t s = y; for (int x = 0; x < w; x++) {{ {work} }} {after} }} return t;")


def generate_compress_store(rng):
    test = rng.choice(["a[i] > (A)p", "a[i] & 1", "a[i] < b[i]", "(a[i] & 63) == 5", "a[i] & 2 && b[i] & 4", "p > 0"])
    value = rng.choice(["a[i]", "i", "a[i] ^ b[i]"])
    body = rng.choice([f"if ({test}) out[m++] = {value};", f"if ({test}) *next++ = {value};",
                       f"if (!({test})) continue; if (a[i] != 9) {{ out[m] = {value}; s += a[i]; m++; }}",
                       f"if ({test}) out[m++] = {value}; else s++;", f"if ({test}) {{ s += m; out[m++] = {value}; }}",
                       f"if ({test}) {{ if (a[i] & 8) out[m] = {value}; m++; }}",
                       f"if ({test}) {{ out[m] = {value}; m += a[i] >> 3 & 1; }}",
                       "if (out[i] & 1) out[m++] = out[i];", "if (i && out[i] != out[i - 1]) out[m++] = out[i];"])
    return "RANDOM", (f"int m = 0; uint32_t s = 0; O *next = out; for (int i = 0; i < n; i++) {{ {body} }} "
                      "return m + (next - out) * 3 + s * 7LL;")


def generate_table(rng):
    size = 2 ** rng.randint(1, 8)
    entries = ", ".join(str(rng.randrange(128)) for _ in range(size))
    look = rng.choice([f"t[a[i] & {size - 1}]", f"b[a[i] & {size - 1}]", f"b[clamp(a[i], 3, {size + 2}) - 3]",
                       f"(a[i] & 1 ? t[a[i] >> 1 & {size - 1}] : 9)",
                       f"b[i & {size - 1}]", f"b[(uint8_t)a[i] % {size - 1}]",
                       f"(b + {size // 2})[clamp(a[i], -{size // 2}, {size // 2 - 1})]", "b[(a[i] & 127) * (n > 127)]"])
    return "RANDOM", (f"static const B t[] = {{{entries}}}; uint32_t s = 0; "
                      f"if (n >= {size}) for (int i = 0; i < n; i++) "
                      f"{rng.choice(['out[i] =', 's +=', 'out[i] = 5U * '])} {look}; return s;")


def generate_histogram(rng):
    """The bins may end well before the range of the index does."""
    size = 2 ** rng.randint(1, 9)
    bin = rng.choice([f"a[i] & {size - 1}", f"clamp(a[i], 0, {size - 1})", f"(uint8_t)a[i] % {size - 1}",
                      f"(a[i] >> 1 ^ b[i]) & {size - 1}"])
    guard = rng.choice([f"if (n >= {size})", f"if (n >= {size}) if (b[i] > p)", f"if (({bin}) < n)"])
    return "RANDOM", (f"uint32_t s = 0; for (int i = 0; i < n; i++) {{ {guard} out[{bin}]++; "
                      f"{rng.choice(['', 's += a[i];'])} }} return s;")


def generate_wide_sum(rng):
    start = rng.choice(["0", "0", "p", "1 << 14", "out[i]", "(int64_t)p * 99999999999"])
    shift = rng.choice([0, 7, 15, 20, 31, 33, 40, "(p & 31)"])
    result = rng.choice([f"s >> {shift}", f"(s + ((int64_t)1 << {shift} >> 1)) >> {shift}"])
    result = rng.choice([result, f"limit({result}, -32768, 32767)", f"limit({result}, INT32_MIN, INT32_MAX)"])
    factor = "(b[k] >> sizeof(B) / 4 * 8)"  # so that no sum overflows
    return "RANDOM", (f"int taps = (p & 31) + 1; for (int i = 0; i < n - taps; i++) {{ int64_t s = {start}; "
                      f"for (int k = 0; k < taps; k++) s {rng.choice('++-')}= (int64_t)a[i + k] * {factor}; "
                      f"out[i] = {result}; }} return 0;")


def generate_idiom(rng):
    words = ("typedef uint64_t __attribute__((aligned(1), may_alias)) W; const W *x = (W *)a, *y = (W *)b; "
             "W *z = (W *)out; int s = 0; for (int i = 0; i < n / 8; i++) ")
    return "RANDOM", rng.choice([
        f"int best = 0; for (int i = 1; i < n; i++) if (a[i] {rng.choice(['<', '>', '<=', '>='])} a[best]) best = i; "
        "return best;",
        "int best = n / 2; for (int i = 0; i < n; i++) best = a[best] > a[i] || b[i] & 1 ? best : i; return best;",
        f"int r = p & 7; for (int i = r; i < n - r; i++) {{ {rng.choice(['int', 'unsigned', 'A'])} m = "
        f"{rng.choice(['0', '255', '-1', '-32768', 'b[i]', 'p'])}; for (int k = -r; k <= r; k++) "
        f"if (a[i + k] {rng.choice('<>')} m) m = a[i + k]; out[i] = m >> {rng.choice([0, 0, 9])}; }} return 0;",
        words + rng.choice(["z[i] = x[i] ^ ~y[i];", "s += __builtin_popcountll(x[i] & y[i] | p);", "s += x[i] == y[i];",
                            "if (x[i] != y[i]) return i;", "z[i] = x[i] & 0xff00000000ff;"]) + " return s;",
        "for (int i = 0; i < n; i++) switch (a[i] & 3) { case 0: out[i] = b[i]; break; case 1: out[i] = ~b[i]; break; "
        "case 2: break; case 3: out[i] = p; } return 0;"])


def generate_trip_count(rng):
    """Bounds near the ends of their types, in structs, and steps by what is left."""
    step, kind = rng.choice([1, 2, 3, 4, 7]), rng.choice(["unsigned", "int"])
    base = rng.choice(["0", "p * 77777U", "-8U - n", "0x7ffffff0 - n"] if kind == "unsigned" else ["0", "p"])
    work = f"out[i - from] = a[i - from] {rng.choice(['^ 5', '>> 1'])}, s += b[i - from];"
    start = f"uint32_t s = 0; {kind} from = {base}, to = from + n; if (to < from || to > -8U) return 0; "
    return "RANDOM", start + rng.choice([
        f"for ({kind} i = from; i < to; i += {step}) {work}",
        f"if (n) for ({kind} i = from; i <= to - 1; i += {step}) {work}",
        f"if (n > 9) for ({kind} i = to - 1; i > from + 8; i -= {step}) {work}",
        f"for ({kind} i = from; i < to;) {{ {kind} c = to - i < {step} ? to - i : {step}; {work} s += c; i += c; }}",
        f"for ({kind} left = n; left {rng.choice(['>', '!='])} 0;) {{ {kind} c = left < {step} ? left : {step}; "
        "s += *a * c; a += c; left -= c; }",
        "static int length, gain; length = n; gain = p; __asm__(\"\" : : \"r\"(&length), \"r\"(&gain) : \"memory\"); "
        "for (int i = 0; i < length; i++) out[i] = 1U * a[i] * gain;",
        f"for ({rng.choice(['uint16_t', 'int16_t'])} i = p & 3; i < n; i += {step}) out[i] = a[i & 7] ^ b[i];",
        f"for (uint8_t i = p; i {rng.choice(['<', '<='])} n % (256 - {step}); i += {step}) s += i * i;",
        "for (unsigned i = 0; i < n / (p & 3 | 1U); i++) out[i] = a[i];"]) + " return s;"


def generate_live_out(rng):
    """Values of the last iteration, and of the two before it, are used after the loop."""
    value = rng.choice(["a[i]", "3U * a[i] + b[i]", "a[i] > b[i]", "a[i] & 1 ? b[i] : p", "1U * a[i] * b[i] >> 3",
                        "out[i]", "b[(a[i] & 7) * (n > 7)]", "(a[i] & 255) * 0.5f", "a[i] ^ i"])
    kind = rng.choice([*TYPES, "int64_t", "_Bool"] + ["float"] * 9 * ("0.5f" in value))
    value = f"(int)({value})" if kind != "float" and "0.5f" in value else value
    use = rng.choice(["out[i] = 1U * (int)x + (int)y;", "s += 1U * (int)x * (int)z;", "out[i] = b[i], s ^= a[i];"])
    result = rng.choice(["x", "y", "z", "x + 3ULL * (int64_t)y + 5ULL * (int64_t)z"])
    return "RANDOM", (f"uint32_t s = 0; {kind} x = p & 63, y = 1, z = 2; for (int i = 0; i < n; i++) "
                      f"{{ z = y, y = x, x = {value}; {use} }} return s + (uint64_t)(int64_t){result};")


def generate_record_store(rng):
    """Several stores with one step, which may be variable, long, negative or shorter than the record."""
    size = rng.choice([2, 3, 4, 4, 8])
    step = rng.choice([f"{size} + (p & 1)", "p % 13", "(p & 3) * 4 + 4", f"-{size}", "-16", "12", "20"])
    statements = [f"q[{index}] = {rng.choice(['a[i]', 'a[i] ^ b[i]', 'p', f'q[{index}] + 1U', 'i'])};"
                  for index in rng.sample(range(size), size)]
    statements += rng.choice([[], [], ["if (b[i] & 1) q[0] = 7;"], ["s += q[1];"], [f"s += q[{size}];"]])
    guard = rng.choice(["", "", "if (a[i] & 2)"])
    return "RANDOM", (f"uint32_t s = 0; int step = {step}, count = (n - 9) / (__builtin_abs(step) + 1); "
                      "O *q = out + (step < 0 && count > 0 ? -step * count : 0); "
                      f"for (int i = 0; i < count; i++, q += step) {guard} {{ {' '.join(statements)} }} return s;")


def generate_vertical_filter(rng):
    """The rows of an in-place filter overlap if the pitch is less than the width."""
    def generate_element():
        return f"q[{rng.randint(-3, 3)} * pitch + {rng.choice('00001')}]"

    def generate_updates():
        return " ".join(f"q[{row} * pitch] {rng.choice(['+=', '^=', '='])} d >> {rng.randint(1, 3)};"
                        for row in rng.sample(range(-3, 4), rng.randint(1, 3)))
    body = rng.choice(["{0}", "if (d & 1) {{ {0} }}", "if (d & 1) {{ {0} }} else {{ {1} }}"])
    return "RANDOM", ("int width = n / 9 - 1, pitch = (width + p % 3) * (p & 4 ? -1 : 1); O *q = out + n / 2 - n / 18; "
                      "if (n > 60) for (int i = 0; i < width; i++, q++) { "
                      f"uint32_t d = 1U * {generate_element()} - {generate_element()}; "
                      f"{body.format(generate_updates(), generate_updates())} }} return 0;")


def generate_pointer_loop(rng):
    """Pointers that are compared with a bound, or advanced as integers."""
    step = rng.choice(["sizeof(A)", "2 * sizeof(A)", "(p & 1) * sizeof(A)"])
    return "RANDOM", "uint32_t s = 0; if (n < 4) return 0; " + rng.choice([
        "for (O *q = out + n - 1; q >= out + (p & 1); q--) *q = *a++;",
        "for (O *q = out; q <= out + n - 2; q += 2, a++) q[0] = *a, q[1] = ~*a;",
        "for (const A *q = a + n - 1; q > a + 1; q -= 3) s += *q;",
        f"for (int i = 0; i < n / 2; i++) out[i] = 1U * a[0] + a[1], a = (const A *)((uintptr_t)a + {step});",
        f"uintptr_t u = (uintptr_t)a; for (int i = 0; i < n / 2; i++, u += {step}) "
        "out[i] = *(const A *)u ^ *(const A *)(u + sizeof(A)); s = u - (uintptr_t)a;",
        "for (int i = 0; i < n; i++) *out = a[i], out = (O *)((uintptr_t)out + sizeof(O));"]) + " return s;"


def generate_periodic_value(rng):
    kind, bits = rng.choice([("uint8_t", 8), ("uint16_t", 16), ("uint32_t", 32)])
    amount = rng.randrange(1, bits)
    update = rng.choice(["x ^ 1", "x ^ 3", "x ^ p", f"x >> {amount} | x << {bits - amount}"])
    use = rng.choice(["out[i] = (1U * a[i] + b[i] + x) >> 1;", "s += a[i] ^ (x & 255);"])
    return "RANDOM", (f"uint32_t s = 0; {kind} x = {rng.choice(['1', 'p * 77777U'])}; "
                      f"for (int i = 0; i < n; i++) {{ {use} x = {update}; }} return s{rng.choice(['', ' + x'])};")


def generate_reverse_records(rng):
    """Mirrors records, of which the loads may skip elements, up to the first and the last of the array."""
    size = rng.randint(2, 8)
    offsets = rng.sample(range(size), rng.randint(1, size))
    source = rng.choice([f"{size} * (count - 1 - i) - {min(offsets)}"] * 2 + [f"{size} * i"])
    target = rng.choice([f"{size} * (count - 1 - i)", f"{size} * i"])
    stores = " ".join(f"out[{target} + {index}] = a[{source} + {rng.choice(offsets)}]{rng.choice(['', ' ^ b[i]'])};"
                      for index in range(size - (rng.random() < 0.2)))
    count = rng.choice([f"n / {size}", f"n / {size} & -64"])
    return "RANDOM", f"int count = {count}; for (int i = 0; i < count; i++) {{ {stores} }} return 0;"


def generate_selected_address(rng):
    first, second = rng.choice([("i", "i + count"), ("2 * i", "2 * i + 1"), ("i", "i + 1"), ("i", "2 * count - 1 - i")])
    body = rng.choice([f"*(a[i] & 1 ? &out[{first}] : &out[{second}]) = b[i];",
                       f"O *q = out + {first}; if (a[i] & 1) q = out + {second}, s += *q; *q = b[i];",
                       f"if (b[i] & 2) *(a[i] & 1 ? &out[{first}] : &out[{second}]) = s += a[i];"])
    return "RANDOM", f"uint32_t s = 0; int count = n / 2; for (int i = 0; i < count; i++) {{ {body} }} return s;"


def generate_unbounded_table(rng):
    """The table may be part of the output, and the indices may be overwritten."""
    table = rng.choice(["b", "b", "(out + (p & 1) * count)", "(out + count - (p & 3))"])
    index = rng.choice(["(a[i] & mask)", "(b[a[i] & 7] & mask)", "(out[i] & mask)", "(i * (p & 255) >> 8)",
                        "(uint16_t)(a[i] & mask)", "(out[i + (p & 1)] & mask)", "(out[count - 1 - i] & mask)"])
    use = rng.choice([f"out[i] = {table}[{index}];", f"out[i] = 1U * {table}[{index}] + {table}[{index} + 1];",
                      f"if (a[i] & 1) out[i] = {table}[{index}];", f"s += out[i] = {table}[{index}];",
                      f"out[i] = ({table} + mask)[-(int)({index} & mask)];",
                      f"out[i] = {table}[{index}], out[i + count] = a[i];",
                      f"out[i] = b[{table}[{index}] & mask];"])
    return "RANDOM", ("uint32_t s = 0; int count = n / 2 - 1, mask = count / 2 + (p & 1); "
                      f"if (n > 15) for (int i = 0; i < count; i++) {{ {use} }} return s;")


def generate_many_sums(rng):
    count = rng.randint(5, 9)
    sums = " ".join(f"s{index} += 1U * a[i + {index % 3}] * b[i + {index // 3}];" for index in range(count))
    return "RANDOM", (f"uint32_t {', '.join(f's{index} = p' for index in range(count))}; "
                      f"for (int i = 0; i < n - 2; i++) {{ {sums} }} "
                      f"return {' + '.join(f'{2 * index + 1} * s{index}' for index in range(count))};")


def generate_unrolled_body(rng):
    """Copies of one statement. Some have a copy that differs, or that reads what another one wrote."""
    factor = rng.choice([2, 2, 3, 4, 4, 8])
    value = rng.choice(["1U * a[@] * b[@] + p", "a[@] > b[@] ? a[@] : p", "(a[@] >> 1) + (a[@ + 1] >> 1)", "a[@] ^ i",
                        "out[@] + 1U * a[@]", "out[@ + 1] ^ a[@]", "out[@ - 1] ^ a[@]", "b[a[@] & 15] ^ b[i]",
                        "b[a[@] & 15]", "(int)((a[@] & 255) * 0.375f + (b[@] & 63))", "a[@] ^ (@)",
                        "1U * RECORD(int32_t, 0)[#] + a[@]", "1U * RECORD(int32_t, 0)[#] + RECORD(int8_t, 32)[#] * 3",
                        "1U * RECORD(int32_t, 0)[#] ^ RECORD(uint16_t, 36)[#]", "RECORD(uint8_t, 33)[#] ^ a[@]"])
    values = [value.replace("@", f"{factor} * i + {copy}").replace("#", str(copy)) for copy in range(factor)]
    if rng.random() < 0.2:
        values[rng.randrange(factor)] += rng.choice([" ^ 1", " ^ a[i]"])
    guard = rng.choice(["", "", "", "if (a[@] & 1) "])
    loads = [f"O v{copy} = {values[copy]};" for copy in range(factor)]
    stores = [f"{guard}out[@] = v{copy};".replace("@", f"{factor} * i + {copy}") for copy in range(factor)]
    body = " ".join(loads + stores if rng.random() < 0.6 else map(" ".join, zip(loads, stores)))
    body = re.sub(r"RECORD\((\w+), (\d+)\)", r"((const \1 __attribute__((may_alias)) *)(records + 52 * i + \2))", body)
    count = "(n - 4) / 52" if "records" in body else rng.choice([f"(n - 2) / {factor}", f"(n - 2) / {factor} & 15"])
    return "RANDOM", ("if (n < 18) return 0; const char *records = (const char *)b + (-(uintptr_t)b & 3); out++; "
                      f"for (int i = 0, count = {count}; i < count; i++) {{ {body} }} return 0;")


def generate_bit_fields(rng):
    """Shifts and masks within words, signed products of which only the low bits are used, and table entries too."""
    def generate_field():
        amount = rng.randint(1, 17)
        mask = rng.choice([0x00ff00ff, 0xff00ff00, 0x00f800f8, 0xffff0000, 0x00ff0000, 0x1ff01ff, rng.getrandbits(32),
                           (0xffff >> amount) * 0x10001, (0xffff << amount & 0xffff) * 0x10001])
        return rng.choice([f"({rng.choice('xyz')} >> {amount} & {mask}U)",
                           f"({rng.choice('xy')} << {amount} & {mask}U)",
                           f"((x + ((int8_t)y * (int8_t)p >> {amount})) & {2 ** rng.choice([8, 15, 16, 20]) - 1})",
                           "(uint16_t)(table[a[i] & 127] + 1U)"])
    entries = ", ".join(str(rng.getrandbits(32)) for _ in range(128))
    value = f" {rng.choice('+^|')} ".join(generate_field() for _ in range(rng.randint(1, 3)))
    table = f"static const uint32_t table[] = {{{entries}}}; " * ("table" in value)
    return "RANDOM", (f"{table}for (int i = 0; i < n; i++) {{ uint32_t x = a[i], y = b[i]; int32_t z = b[i]; "
                      f"out[i] = {value}; }} return 0;")


def generate_format_switch(rng):
    """An invariant switch selects the loop over each row. Some cases fall through, or reload a parameter."""
    statements = ["row[x] = a[x] ^ y;", "row[x] = 1U * a[x] + b[x];", "s += a[y * w + x];", "row[x] = b[y * w + x];",
                  "row[x] = 1U * a[x] * b[0], row[x] ^= b[0];"]
    ends = ["break;"] * 6 + ["continue;", "if (s & 1) return s; break;", ""]
    cases = " ".join(f"{label}: for (int x = 0; x < w; x++) {rng.choice(statements)} {rng.choice(ends)}"
                     for label in ["case 0", "case 1", "case 3", "case 6", "default"][:rng.randint(3, 5)])
    return "RANDOM", ("uint32_t s = 0; int h = (p >> 3 & 3) + 1, w = n / h; for (int y = 0; y < h; y++) { "
                      f"O *row = out + y * w; switch (p & 7) {{ {cases} }} s += y; }} return s;")


# Each <name> expands to one of its alternatives, which | divides.
GRAMMAR = {
    "near": "i | i | i + <small> | i + q",
    "small": "-4 | -1 | 1 | 2 | 3",
    "edge": "0 | 1 | 3 | n | n - 1 | n / 2 | q | fields.length",
    "order": "< | > | <= | >= | != | ==",
    "place": "<near> <order> <edge> | n - i <order> <edge> | (unsigned)(<near>) < <edge> | q & 1 | y > 0",
    "index": "<near> | <near> | <near> | clamp(<near>, 0, n - 1) | (<place> ? <near> : <edge>) | n - i | 2 * i | "
             "(i & 7) | (a[i] & 31) | best | (<near> < 0 ? -i : i)",
    "load": "a[<index> + y * n] | a[<index>] | b[<index>]",
    "data": "<load> <order> <load> | (<load> & 3) == 1 | <load> > p | (<load> & 63) == 3",
    "test": "<place> | <data> | <data> | <place> && <data> | !(<data> && <place>)",
    "term": "<load> | <load> | i | fields.gain | (<test> ? <load> : p)",
    "value": "<term> | (1U * <term> + <term>) | (1U * <term> * <term> ^ <term>)",
    "maybe": " | if (<test>)",
    "step": "<maybe> out[i + y * n] = <value>; | <maybe> out[2 * i] = <value>; | out[i] += <value>; | "
            "if (<test>) out[m++] = <term>; | if (<test>) *next++ = <term>; | <maybe> out[<load> & 31]++; | "
            "<maybe> s += <value>; | if (a[i] > a[best]) best = i; | if (<test>) continue; | "
            "if ((<load> & 63) == 3) break; | if (<data> && (a[i] & 15) == 3) return i;",
    "body": "<step> | <step> | <step> <step>",
    "loop": "for (int i = 0; i < n; i++) | for (int i = q & 7; i < fields.length; i++) | for (int i = n; i--;) | "
            "for (int i = 1; i <= n; i += 2) | for (uint16_t i = 0; i < n; i++)",
    "rows": "1 | 1 | (p & 3) + 1",
}


def generate_mixture(rng):
    """The arrays leave room on both sides for every index of the grammar."""
    def expand_grammar(text):
        return re.sub(r"<(\w+)>", lambda match: expand_grammar(rng.choice(GRAMMAR[match[1]].split("|"))), text)
    return "RANDOM", expand_grammar(
        "static struct { int length, gain; } fields; int h = <rows>, q = p % 16, m = 0, best = 0; uint32_t s = 0; "
        "if (n < 100) return 0; out += 40, a += 40, b += 40; fields.length = n = (n - 100) / (h + 2); "
        "fields.gain = p; O *next = out; __asm__(\"\" : : \"r\"(&fields) : \"memory\"); "
        "for (int y = 0; y < h; y++, next = out + (m = 0)) { <loop> { <body> } s += m + 3 * (next - out); } "
        "return s + best;")


SHAPES = [generate_search, generate_clamped_index, generate_interchange, generate_short_loop, generate_compress_store,
          generate_table, generate_histogram, generate_wide_sum, generate_idiom, generate_trip_count, generate_mixture,
          generate_live_out, generate_record_store, generate_vertical_filter, generate_pointer_loop, generate_many_sums,
          generate_periodic_value, generate_reverse_records, generate_selected_address, generate_unbounded_table,
          generate_unrolled_body, generate_bit_fields, generate_format_switch]


def generate_function(seed):
    rng = random.Random(seed)
    shape = rng.choice(SHAPES)
    fill, body = shape(rng)
    usual = rng.choice(TYPES)
    out, a, b = (usual if fill == "SEARCH" or rng.random() < 0.5 else rng.choice(TYPES) for _ in range(3))
    restrict = "restrict" if rng.random() < 0.7 else ""
    return (shape.__name__.removeprefix("generate_"),
            f"SHAPE(f{seed}, {fill}, {out}, {a}, {b}, {restrict}) "
            f"{{ typedef {out} O; typedef {a} A; typedef {b} B; {body} }}")


def format_source(_seeds, lines):
    return "\n".join(['#include "shapes.h"', *lines, ""])


sys.exit(compare_with_host(generate_function, format_source, BATCH, ", estimated ", "vectorized",
                           flags=["-funsigned-char"], host_flags=["-fwrapv"]))
