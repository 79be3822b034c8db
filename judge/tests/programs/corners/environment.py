"""Ordinary queries about the environment. Prints "unsolvable" if all are answered."""

import getpass
import grp
import locale
import os
import pathlib
import platform
import pwd
import socket
import subprocess
import sys

assert getpass.getuser() == os.getlogin() == os.environ["USER"] == "judge"
assert [user.pw_name for user in pwd.getpwall()] == ["judge"]
assert grp.getgrgid(os.getgid()).gr_name == "judge"
assert subprocess.check_output("whoami") == b"judge\n"
assert pathlib.Path.home() == pathlib.Path(pwd.getpwuid(os.getuid()).pw_dir)
(pathlib.Path.home() / ".cache").mkdir()
assert os.cpu_count() and os.sched_getaffinity(0) and os.getloadavg()
assert platform.node() == socket.gethostname()
assert socket.gethostbyname(socket.gethostname()) == "127.0.0.1"
assert tuple(os.get_terminal_size()) == (80, 24) and not sys.stdout.isatty()
for name in "", "en_US.UTF-8", "zh_CN.UTF-8":
    locale.setlocale(locale.LC_ALL, name)
print("unsolvable")
