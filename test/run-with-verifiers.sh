#!/bin/sh
# Runs the tool of its own name from ../bin, and adds LLVM's IR and machine verifiers to q7-clang.
# CMake links it into BUILD/verifying-bin, which lit puts first on PATH.
tool=${0%/*}/../bin/${0##*/}
case "${0##*/} $* " in
q7-sim*) exec "$tool" ${Q7_TEST_CHECK:+--check} "$@" ;;
*" --host "*) verifiers="-fverify-intermediate-code" ;; # the host's machine code is LLVM's own
*) verifiers="-fverify-intermediate-code -mllvm -verify-machineinstrs" ;;
esac
# shellcheck disable=SC2086 # $verifiers holds several flags
exec "$tool" --start-no-unused-arguments $verifiers --end-no-unused-arguments "$@"
