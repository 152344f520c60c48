"""The command's entry point, which acts before anything else is loaded."""

import gc
import sys


def launch() -> int:
    if sys.argv[1:2] == ["run"]:
        gc.disable()  # loading makes many objects and no garbage; the main loop turns it on again
    from device.cli.main import main

    return main()
