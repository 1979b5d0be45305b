# An instruction whose result is not established stops the simulator, which can run a guess on request.
# RUN: q7-as "%s" -o "%t.o" && q7-ld "%t.o" -o "%t"
# RUN: not %sim "%t" 2>&1 | FileCheck "%s" --check-prefix=STOPS
# RUN: not %sim --guess-unverified "%t" 2>&1 | FileCheck "%s" --check-prefix=GUESSES
# STOPS: ivp_countlez4nx8
# GUESSES: no guess is known for this built-in pattern

        .macro  expect_lane vector, lane, value
        ivp_extrnx16 a3, \vector, \lane
        movi    a4, \value
        beq     a3, a4, 1f
        ill
1:
        .endm

        .globl  _start
_start:
        movi    a2, 2
        wsr.cpenable a2
        ivp_seq2nx8 v0
        ivp_movvint8 v1, 7

        # 10 of the bytes 0 to 63 and all 64 sevens are at most 9; one is 33.
        ivp_countlez4nx8 v2, a5, v0, v1
        expect_lane v2, 9, 74
        ivp_counteq4nx8 v2, a5, v0, v1
        expect_lane v2, 1, 1

        ivp_sel2nx8i v2, v1, v0, 60
        expect_lane v2, 3, 7 << 8 | 35
        ivp_sel2nx8i v2, v1, v0, 61
