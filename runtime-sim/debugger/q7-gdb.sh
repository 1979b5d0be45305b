#!/bin/sh
# q7-gdb [--core=FILE] [GDB OPTION...] PROGRAM: runs gdb-multiarch, connected to q7-sim.
if ! command -v gdb-multiarch > /dev/null; then
  echo "q7-gdb: error: gdb-multiarch is not in PATH; install the Debian package gdb-multiarch" >&2
  exit 127
fi
# GDB would read FILE as a core dump. What follows --args belongs to the program.
export Q7_CORE_FILE=
is_program_argument=
for argument; do
  shift
  case $is_program_argument:$argument in
  :--core=*) Q7_CORE_FILE=$(realpath -e -- "${argument#--core=}") || exit 1; continue ;;
  :--args) is_program_argument=yes ;;
  esac
  set -- "$@" "$argument"
done
prefix=$(dirname "$(readlink -f "$0")")/..
exec gdb-multiarch -q -ix "$prefix/lib/q7/gdb/q7.py" -ex q7-start "$@"
