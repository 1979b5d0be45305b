#!/bin/sh
# run-gdb.sh TEST PREFIX PROGRAM: runs the commands on TEST's "// PREFIX:" lines in q7-gdb.
sed -n "s|^// $2: ||p" "$1" > "$3.gdb"
exec timeout 120 q7-gdb -nx -batch -x "$3.gdb" "$3" 2>&1
