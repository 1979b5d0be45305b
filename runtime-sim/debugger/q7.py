"""Adapts GDB's RISC-V port to the Q7: unwinding, disassembly, results, register names and masks."""
import importlib
import os
import pathlib
import re
import shlex
import struct
import types
from typing import Any, Callable, Optional

# These modules exist only inside GDB.
gdb: Any = importlib.import_module("gdb")
disassembler: Any = importlib.import_module("gdb.disassembler")
unwinder: Any = importlib.import_module("gdb.unwinder")

SIMULATOR = pathlib.Path(__file__).resolve().parents[3] / "bin" / "q7-sim"
# frame_record in runtime-sim/sim/gdb_stub.c.
FRAME_TABLE, FRAME_RECORD = 0xF0000000, struct.Struct("<11I20x")
FRAME_INDEX_REGISTER, PC_REGISTER = 16, 32
MASK_LANES = {"vbool2N": 64, "vboolN": 32, "vboolN_2": 16}
# The register, and its member, in which each type that is not a plain vector is returned.
RESULT_REGISTERS = {"xb_vec2Nx24": ("wv0", "i24"), "xb_vecNx48": ("wv0", "i48"), "xb_vecN_2x64w": ("wv0", "i64"),
                    "valign": ("u0", "u8"), "xb_gsr": ("gr0", "u8")}


def define_command(name: str, completer: int = gdb.COMPLETE_NONE) -> Callable[[Callable[[str], None]], None]:
    """Makes a function a GDB command, in place of any built-in command of that name."""
    def register(function: Callable[[str], None]) -> None:
        def invoke(_self: Any, arguments: str, _from_tty: bool) -> None:
            try:
                function(arguments)
            except gdb.error as error:
                raise gdb.GdbError(str(error)) from None
        type(name, (gdb.Command,), {"__doc__": function.__doc__, "invoke": invoke})(name, gdb.COMMAND_USER, completer)
    return register


def suppress_stop_messages() -> Any:
    return gdb.with_parameter("suppress-cli-notifications", True)


def unwind_frame(_self: Any, frame: Any) -> Any:
    index, pc = frame.read_register(FRAME_INDEX_REGISTER), frame.read_register(PC_REGISTER)
    record = gdb.selected_inferior().read_memory(FRAME_TABLE + FRAME_RECORD.size * int(index), FRAME_RECORD.size)
    depth, function, caller_pc, *caller_registers = FRAME_RECORD.unpack(record)
    # The call depth identifies a frame, as a1 changes within a function.
    frame_id = types.SimpleNamespace(sp=gdb.Value(0x7FFF0000 - 16 * depth).cast(pc.type),
                                     pc=gdb.Value(function).cast(pc.type))
    caller = frame.create_unwind_info(frame_id)
    for number, value in enumerate(caller_registers):
        for register in (number, f"A{number}"):
            caller.add_saved_register(register, gdb.Value(value).cast(index.type))
    caller.add_saved_register(FRAME_INDEX_REGISTER, (index + 1).cast(index.type))
    caller.add_saved_register(PC_REGISTER, gdb.Value(caller_pc).cast(pc.type))
    return caller


def disassemble_bundle(_self: Any, request: Any) -> Any:
    connection = gdb.selected_inferior().connection
    if connection is None:
        raise gdb.GdbError("Disassembly needs a running simulator; use starti.")
    request.read_memory(1)
    length, text = bytes.fromhex(connection.send_packet(f"qq7.bundle:{request.address:x}").decode()).split(b" ", 1)
    return disassembler.DisassemblerResult(int(length), text.decode())


def get_type_names(value_type: Any) -> list[str]:
    """The names in a chain of typedefs."""
    value_type = value_type.unqualified()
    is_typedef = value_type.code == gdb.TYPE_CODE_TYPEDEF
    return [value_type.name, *get_type_names(value_type.target())] if is_typedef else []


def find_type_entry(value_type: Any, table: dict[str, Any]) -> Any:
    return next((table[name] for name in get_type_names(value_type) if name in table), None)


def get_element_bytes(array: Any) -> bytes:
    element_type = array.type.strip_typedefs().target()
    size = element_type.sizeof
    return b"".join((int(array[index]) % (1 << 8 * size)).to_bytes(size, "little")
                    for index in range(array.type.sizeof // size))


def find_mask_printer(value: Any) -> Any:
    lane_count = find_type_entry(value.type, MASK_LANES)
    if lane_count is None or value.is_optimized_out:
        return None
    bits = int.from_bytes(get_element_bytes(value), "little")
    text = "{" + ", ".join(str(bits >> lane & 1) for lane in range(lane_count)) + "}"
    return types.SimpleNamespace(to_string=lambda: text)


def read_result(result_type: Any) -> Optional[Any]:
    """The result of the call that has just returned, by docs/abi.md; None if it is in memory."""
    frame, plain_type = gdb.newest_frame(), result_type.strip_typedefs()
    size, lane_count = plain_type.sizeof, find_type_entry(result_type, MASK_LANES)
    location = find_type_entry(result_type, RESULT_REGISTERS)
    is_vector = plain_type.code == gdb.TYPE_CODE_ARRAY and size == 64
    if not location and (is_vector or plain_type.code == gdb.TYPE_CODE_FLT and size <= 4):
        location = ("v0", "u8")
    if lane_count:
        mask = int(frame.read_register("vb0"))
        data = sum((mask >> lane * 64 // lane_count & 1) << lane for lane in range(lane_count)).to_bytes(8, "little")
    elif location:
        data = get_element_bytes(frame.read_register(location[0])[location[1]])
    elif size <= 16:
        data = struct.pack("<4i", *(int(frame.read_register(f"A{number}")) for number in range(10, 14)))
    else:
        return None
    return gdb.Value(data[:size], result_type)


def print_result(result_type: Any) -> None:
    if result_type.strip_typedefs().code == gdb.TYPE_CODE_VOID:
        return
    value = read_result(result_type)
    if value is None:
        print(f"Value returned has type: {result_type}. Cannot determine contents")
    else:
        print(f"Value returned is ${gdb.add_history(value)} = {value}")


@define_command("finish")
def finish_frame(_arguments: str) -> None:
    """Execute until the selected frame returns, and print its result."""
    frame = gdb.selected_frame()
    function, caller = frame.function(), frame.older()
    if caller is None:
        raise gdb.GdbError('"finish" not meaningful in the outermost frame.')
    if frame.type() == gdb.INLINE_FRAME:
        stops: list[Any] = []
        gdb.events.stop.connect(stops.append)
        try:
            while frame.is_valid() and all(type(stop) is gdb.StopEvent for stop in stops):
                with suppress_stop_messages():
                    gdb.execute("nexti")
        finally:
            gdb.events.stop.disconnect(stops.append)
        gdb.execute("frame")
        return
    return_address = caller.pc()
    # A deeper frame of a recursion may return to the same address first.
    return_breakpoint = type("ReturnBreakpoint", (gdb.Breakpoint,), {"stop": lambda _self: not frame.is_valid()})(
        f"*{return_address}", internal=True)
    return_breakpoint.silent = True
    try:
        gdb.execute("continue")
    finally:
        return_breakpoint.delete()
    if gdb.selected_thread() and gdb.newest_frame().pc() == return_address and not frame.is_valid():
        gdb.execute("frame")
        if function:
            print_result(function.type.target())


@define_command("info registers")
def print_registers(arguments: str) -> None:
    """Print the named registers; by default, A0 to A15, the pc, the loop registers, sar and cycles."""
    frame = gdb.selected_frame()
    default_names = [*(f"A{number}" for number in range(16)), "pc", "sar", "lbeg", "lend", "lcount", "cycles"]
    for name in arguments.replace("$", "").split() or default_names:
        name = re.sub(r"^a(\d+)$", r"A\1", "A1" if name == "sp" else name)
        try:
            value = frame.read_register(name)
        except ValueError:
            raise gdb.GdbError(f"Invalid register `{name}'") from None
        is_scalar = value.type.sizeof <= 8 and not value.is_optimized_out
        print(f"{name:<8}{value.format_string(format='x') if is_scalar else '':<20}{value}")


@define_command("starti")
def start_simulator(arguments: str) -> None:
    """Start the program in q7-sim, with any arguments, and stop before its first bundle."""
    program = gdb.current_progspace().filename
    if program is None:
        raise gdb.GdbError("No executable file specified.")
    if arguments:
        gdb.execute(f"set args {arguments}")
    if gdb.selected_inferior().pid:
        gdb.execute("with confirm off -- kill", to_string=True)
    # In GDB 13, gdb.parameter("args") omits the arguments of --args.
    arguments = gdb.execute("show args", to_string=True).partition('"')[2].rpartition('"')[0]
    core_file = os.environ.get("Q7_CORE_FILE")  # set by q7-gdb
    core_option = shlex.quote(f"--core={core_file}") if core_file else ""
    with suppress_stop_messages():
        gdb.execute(f"target remote | exec {shlex.quote(str(SIMULATOR))} --gdb {simulator_options.value} "
                    f"{core_option} {shlex.quote(program)} {arguments}", to_string=True)


@define_command("run")
def run_program(arguments: str) -> None:
    """Start the program in q7-sim, with any arguments."""
    gdb.execute(f"starti {arguments}")
    gdb.execute("continue")


@define_command("start")
def run_to_main(arguments: str) -> None:
    """Start the program in q7-sim, with any arguments, and stop in main."""
    gdb.execute("tbreak main")
    gdb.execute(f"run {arguments}")


@define_command("q7-start")
def start_loaded_program(_arguments: str) -> None:
    """Start the program that the command line names, if there is one."""
    if gdb.current_progspace().filename:
        gdb.execute("starti")


simulator_options = type("SimulatorOptions", (gdb.Parameter,), {
    "__doc__": "They take effect at the next run.",
    "set_doc": "Set the options of q7-sim.",
    "show_doc": "Show the options of q7-sim.",
})("q7-sim-options", gdb.COMMAND_RUNNING, gdb.PARAM_STRING_NOESCAPE)
simulator_options.value = ""
unwinder.register_unwinder(None, type("WindowUnwinder", (unwinder.Unwinder,), {"__call__": unwind_frame})("q7"))
disassembler.register_disassembler(
    type("BundleDisassembler", (disassembler.Disassembler,), {"__call__": disassemble_bundle})("q7"))
gdb.pretty_printers.append(find_mask_printer)
# GDB would call a function by RISC-V's convention.
for setting in ("architecture riscv:rv32", "osabi none", "may-call-functions off"):
    gdb.execute(f"set {setting}", to_string=True)
