"""Starts Python once, and forks it for each run of a script. `fork_server.rs` is the client.

Usage: python -c THIS CLONE_NUMBER SCRIPT [ARGUMENTS]. If anything here fails before the first run,
the supervisor launches the script directly instead.

A child incurs a page fault for each page that it touches, so as much work as possible precedes the
fork. The script runs from the top level, which leaves it nearly the whole recursion limit.
"""

import os
import sys

TRIGGER_FD, CHANNEL_FD = 3, 4
# Importing these has no side effects, so they are preloaded if the script imports them.
PRELOADABLE_MODULES = """__future__ abc array bisect collections copy dataclasses datetime decimal enum fractions
functools heapq itertools json math numbers operator queue random re string struct threading time
traceback types typing"""


def scan_modules(scripts: "list[str]") -> "tuple[set[str], list[bytes]]":
    """Returns the names of the modules next to `scripts`, and their import lines."""
    names, lines = set(), []
    for directory in {os.path.dirname(script) or "." for script in scripts}:
        for entry in os.scandir(directory):
            names.add(entry.name.partition(".")[0])
            if entry.name.endswith(".py") and entry.is_file():
                with open(entry, "rb") as file:
                    lines += [line for line in file if b"import " in line]
    return names, lines


initial_modules = set(sys.modules)
working_directory = os.getcwd()
clone_number, script = int(sys.argv[1]), os.path.join(working_directory, sys.argv[2])
del sys.argv[:2]
searches_beside_script = sys.path[:1] == [""]
if searches_beside_script:
    del sys.path[0]

local_modules, imports = scan_modules([word for word in sys.argv if word.endswith((".py", ".pyc"))])
at_top_level = b" ".join(line for line in imports if line.startswith((b"import ", b"from ")))
imported = at_top_level.translate(bytes.maketrans(b",.;", b"   ")).split()
# From this version on, the default start method needs a Unix socket, which the sandbox denies.
needs_fork_start_method = sys.version_info >= (3, 14) and any(
    b"multiprocessing" in line or b"concurrent" in line for line in imports
)
for name in PRELOADABLE_MODULES.split():
    if name.encode() in imported:
        __import__(name)
preloaded = set(sys.modules)
with open("/proc/self/statm", "rb") as file:
    direct_launch_bytes = int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

# These are imported late, so that they count toward neither the script's memory nor its modules.
import _socket
import _thread
import atexit
import ctypes
import gc
import io
import marshal
from importlib.machinery import SourceFileLoader, SourcelessFileLoader

FILE_TYPES = {io.TextIOWrapper, io.BufferedWriter, io.BufferedReader, io.BufferedRandom, io.FileIO}
TYPES_WITHOUT_FINALIZER = {
    io.StringIO,
    io.BytesIO,
    dict,
    list,
    tuple,
    set,
    type,
    type(scan_modules),
    type(sys),
}
ANCILLARY_BYTES = _socket.CMSG_SPACE(12)
receive_buffers = [bytearray(1 << 16)]
libc = ctypes.PyDLL(None)


def build_clone_arguments() -> "list[ctypes.c_long]":
    """Returns the arguments of a fork whose child is the supervisor's, which alone sees it exit."""
    # The C library caches the thread id in its thread descriptor, and the kernel updates it in a child.
    libc.pthread_self.restype = ctypes.c_void_p
    descriptor = libc.pthread_self()
    addresses = range(descriptor, descriptor + 1024, 4)
    (id_address,) = (
        item for item in addresses if ctypes.c_int.from_address(item).value == os.getpid()
    )
    share_parent, clear_id, set_id, sigchld = 0x8000, 0x200000, 0x1000000, 17
    flags = share_parent | clear_id | set_id | sigchld
    # Architectures differ in which of the last two arguments is the thread id's address.
    return [ctypes.c_long(number) for number in (clone_number, flags, 0, 0, id_address, id_address)]


def flush_all() -> bool:
    """Flushes open files. Returns true if interpreter shutdown would have no other visible effect."""
    streams = [sys.stdout, sys.stderr, *standard_streams]
    # Only the objects that the script created: the rest are frozen.
    objects = gc.get_objects()
    for object_type in set(map(type, objects)) - TYPES_WITHOUT_FINALIZER:
        if object_type in FILE_TYPES:
            streams += [item for item in objects if type(item) is object_type]
        elif hasattr(object_type, "__del__"):
            return False
    try:
        for stream in streams:
            if not stream.closed:
                stream.flush()
    except Exception:
        return False
    return "ctypes" not in sys.modules


def receive_request() -> "list[bytearray]":
    """Returns the request type and the run's arguments. Its descriptors become 0, 1 and 2."""
    length = channel.recvmsg_into(receive_buffers, ANCILLARY_BYTES)[0]
    return receive_buffers[0][:length].split(b"\0")


def fork_pools_by_default() -> None:
    """Unlike `set_start_method`, this leaves the script free to choose."""
    import multiprocessing.context

    default = vars(multiprocessing.context)["_default_context"]
    default._default_context = default.get_context("fork")


def print_exception(error: BaseException) -> None:
    """Prints `error` as an uncaught exception, without this file's frame."""
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)


with open(script, "rb") as file:
    source = file.read()
is_compiled = script.endswith(".pyc")
code = marshal.loads(source[16:]) if is_compiled else compile(source, script, "exec")
main_globals: "dict[str, object]" = {
    "__loader__": (SourcelessFileLoader if is_compiled else SourceFileLoader)("__main__", script),
    "__annotations__": {},
    "__builtins__": sys.modules["builtins"],
    "__file__": script,
    "__cached__": None,
}
standard_streams = [sys.stdout, sys.stderr]

# A module next to the script takes precedence over one of the same name that was loaded here.
loaded = set(sys.modules) - initial_modules
is_shadowed = any(name.partition(".")[0] in local_modules for name in loaded)
for name in loaded if is_shadowed else loaded - preloaded:
    del sys.modules[name]
if searches_beside_script:
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
original_argv = getattr(sys, "orig_argv", [])
original_argv[-len(sys.argv) - 3 :] = sys.argv

clone, arguments = libc.syscall, build_clone_arguments()
after_fork = ctypes.pythonapi.PyOS_AfterFork_Child
gc.freeze()
# A warm-up fills the interpreter's caches, which each child would otherwise write to.
sender, channel = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
for _ in range(20):
    sender.send(b"idle")
    receive_request()
    flush_all()
sender.close()
channel.close()
channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, CHANNEL_FD)
this_module = sys.modules["__main__"]
os.closerange(0, 3)
gc.freeze()
# One call suffices, because the server only forks from here on.
ctypes.pythonapi.PyOS_BeforeFork()
os.write(CHANNEL_FD, direct_launch_bytes.to_bytes(8, "little"))
while os.read(TRIGGER_FD, 1) and (child_pid := clone(*arguments)) >= 0:
    if child_pid == 0:
        break
else:
    os._exit(1)

after_fork()
os.write(CHANNEL_FD, os.getpid().to_bytes(8, "little"))
request, *run_arguments = receive_request()
channel.close()
os.close(TRIGGER_FD)
# Restoring the scratch directory may have replaced the inherited directory.
os.chdir(working_directory)
if run_arguments:
    sys.argv += [os.fsdecode(bytes(word)) for word in run_arguments]
    original_argv += sys.argv[-len(run_arguments) :]

sys.modules["__main__"] = type(sys)("__main__")
vars(sys.modules["__main__"]).update(main_globals)
status: "str | int | None" = None
try:
    if request == b"run":
        if needs_fork_start_method:
            fork_pools_by_default()
        exec(code, vars(sys.modules["__main__"]))
except SystemExit as system_exit:
    status = system_exit.code
except BaseException as error:
    print_exception(error)
    status = 1
if not _thread._count():
    atexit._run_exitfuncs()
if status in (None, 0) and not _thread._count() and flush_all():
    os._exit(0)
# The shutdown flushes a stream for the last time when it releases it.
standard_streams.clear()
raise SystemExit(status)
