"""Exercises uncommon features of Python's library. Prints "unsolvable" if all work, or else fails on one."""

import asyncio
import concurrent.futures as futures
import cProfile
import dbm.dumb
import logging
import mmap
import multiprocessing as mp
import multiprocessing.pool
import multiprocessing.shared_memory
import os
import pathlib
import platform
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
import uuid

if __name__ == "__main__":
    assert os.fstat(0).st_size == 18
    assert mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:1] == b"2"
    assert open("/dev/stdin").read() == sys.stdin.read() != ""
    sys.stdin.seek(0)
    assert input().startswith("2 1")

    with mp.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    with mp.pool.ThreadPool(2) as pool:
        assert pool.map(abs, [-1]) == [1]
    queue, count = mp.Queue(), mp.Value("i", 7)
    child = mp.Process(target=queue.put, args=(5,))
    child.start()
    assert (queue.get(), count.value) == (5, 7)
    child.join()
    with futures.ProcessPoolExecutor(1, mp.get_context("spawn")) as executor:
        assert executor.submit(abs, -3).result() == 3
    shared = mp.shared_memory.SharedMemory(create=True, size=10)
    shared.close()
    shared.unlink()
    assert asyncio.run(asyncio.sleep(0, 4)) == 4
    assert subprocess.check_output("echo y", shell=True) == b"y\n"

    with tempfile.TemporaryDirectory(dir="/tmp") as directory, tempfile.TemporaryFile() as file:
        path = pathlib.Path(directory, "a")
        path.touch()
        path.write_text("text")
        shutil.copy2(path, "b")
        shutil.copytree(directory, "tree")
        shutil.move("b", "tree/c")
        assert sorted(os.listdir("tree")) == ["a", "c"] and os.listdir(directory) == ["a"]
    with sqlite3.connect("db") as database, dbm.dumb.open("shelf") as shelf:
        database.execute("create table t (n)")
        shelf["a"] = "b"
    logging.basicConfig(filename="log")
    table = mmap.mmap(-1, 9**9)
    table[9**8] = 1

    tracemalloc.start()
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > 0 and time.process_time() > 0
    assert "VmRSS" in open(f"/proc/{os.getpid()}/status").read()
    assert timeit.timeit("1", number=1) >= 0 and os.times() and os.cpu_count()
    cProfile.Profile().runcall(abs, 1)
    assert platform.platform() and uuid.uuid4() and time.localtime() and shutil.get_terminal_size()
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.02)
    signal.pause()
    print("unsolvable")
