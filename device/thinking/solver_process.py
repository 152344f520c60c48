"""Solves house rules in a process of its own, at the lowest priority, so that it never competes with a press."""

import json
import os
import subprocess
import sys
from dataclasses import asdict

from farkle import Rules


def start(rules: Rules) -> subprocess.Popen[bytes]:
    """The process writes the table's float32 values to its standard output."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps(asdict(rules))]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True)


if __name__ == "__main__":
    os.nice(19)
    from farkle.strategy import solve_duel

    sys.stdout.buffer.write(solve_duel(Rules(**json.loads(sys.argv[1]))).tobytes())
