# A latency line delays each of the 100 dependent multiplies by its change. The last line wins.
# RUN: rm -rf %t && mkdir %t && cd %t && %clang %s -o program
# RUN: printf 'latency mull +9\nlatency MULL +3\n' > core
# RUN: %sim --stats=default program && %sim --core=core --stats=slower program
# RUN: python3 -c 'import json; print(json.load(open("slower"))["cycles"] - json.load(open("default"))["cycles"])' | grep -x 300

  .global main
  .align 4
main:
  entry a1, 32
  movi a2, 0
  .rept 100
  mull a2, a2, a2
  .endr
  add a2, a2, a2
  retw
