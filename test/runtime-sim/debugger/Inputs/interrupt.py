"""Connects q7-gdb to q7-sim over a loopback port, and sends it Ctrl-C once the program runs."""
import signal
import subprocess
import sys

program = sys.argv[1]
with subprocess.Popen(["timeout", "100", "q7-sim", "--gdb=0", program], stderr=subprocess.PIPE, text=True) as simulator:
    address = simulator.stderr.readline().split()[-1]
    assert address.startswith("127.0.0.1:"), address
    commands = ["kill", f"target remote {address}", "continue", "tbreak 30", "continue", "backtrace 1",
                "set var iteration_count = 0", "continue"]
    options = [word for command in commands for word in ("-ex", command)]
    with subprocess.Popen(["q7-gdb", "-nx", "-batch", *options, program]) as debugger:
        assert simulator.stderr.readline() == "running\n"
        debugger.send_signal(signal.SIGINT)
