"""generate: prints hardware loops at every offset of a fetch line. check: reads their disassembly."""
import itertools
import re
import sys

FETCH_BYTES = 32
FIRST_INSTRUCTIONS = ["addi.n a2, a2, 1", "addi a2, a2, 1", "{ addi a2, a2, 1; movi a5, 0 }",
                      "{ addi a2, a2, 1; movi a5, 0; movi a6, 0; movi a7, 0 }"]
LOOP_FORMS = ["loop a3, 1f", "loopnez a3, 1f", "_loopgtz a3, 1f", "{ loop a3, 1f; movi a4, 0 }",
              "{ F0; loop a3, 1f; nop; nop; nop }"]
TRIP_COUNT = 3


def generate_program(instruction_count, form_count):
    """main returns 0 if every loop ran TRIP_COUNT times."""
    print(".globl main\n.align 4\nmain: entry a1, 32\nmovi a2, 0")
    cases = list(itertools.product(range(FETCH_BYTES), FIRST_INSTRUCTIONS[:instruction_count],
                                   LOOP_FORMS[:form_count], [False, True]))
    for index, (offset, first, loop, has_label) in enumerate(cases):
        is_far = loop == LOOP_FORMS[0] and has_label
        print(f".align {FETCH_BYTES}\n" + "nop\n" * offset)  # 3 and 32 are coprime
        if has_label:
            print(f".Lq7_loop_setup{index}:")
        print(f"movi.n a4, 0\nmovi a3, {TRIP_COUNT}\n{loop}\n{first}\n" + "nop\n" * (90 * is_far) + "1:")
    print(f"movi a3, {TRIP_COUNT * len(cases)}\nsub a2, a2, a3\nmovi a3, 1\nminu a2, a2, a3\nretw")


def check_disassembly():
    rows = re.findall(r"^ *([0-9a-f]+):\t([0-9a-f ]+?) *\t(.*)$", sys.stdin.read(), re.M)
    loop_count = padded_count = 0
    for index, (_, _, text) in enumerate(rows):
        if not re.search(r"\bloop[\w.]* a", text):
            continue
        # The body of a far loop starts after the 9 instructions that set its bounds.
        address, code, first = rows[index + (9 if "rsr.lend" in rows[index + 1][2] else 1)]
        assert int(address, 16) % FETCH_BYTES + len(code.split()) <= FETCH_BYTES, f"{address}: {first}"
        loop_count += 1
        padded_count += re.fullmatch(r"[{}; ]*(nop(\.n)?[{}; ]*)+", rows[index - 1][2]) is not None
    print(f"{loop_count} loops, {padded_count} padded")


if sys.argv[1] == "generate":
    generate_program(int(sys.argv[2]), int(sys.argv[3]))
else:
    check_disassembly()
