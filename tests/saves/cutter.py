"""Runs commands in forks of itself, under fuse.c. A line in is a fuse and a command; a line out is how it went."""

import ctypes
import json
import os
import sys
import traceback
from importlib import import_module

from device.cli.main import main

if __name__ == "__main__":
    for module in ("device.cli.consoles", "device.cli.records", "device.commands.script"):
        import_module(module)
    fuse = ctypes.c_long.in_dll(ctypes.CDLL(os.environ["LD_PRELOAD"]), "fuse")
    for line in sys.stdin:
        length, words = json.loads(line)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os.dup2(writing, sys.stdout.fileno())
                fuse.value = length
                if main(words) == 0:
                    changes, fuse.value = length - fuse.value, 0
                    print(changes, flush=True)
                    os._exit(0)
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as output:
            printed = output.read().splitlines()
        print(json.dumps([os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), printed]), flush=True)
