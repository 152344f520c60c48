"""The simulator in a process of its own, and real Chromium."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright

from rig.programs import FARKLE


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])
        yield browser
        browser.close()


@contextmanager
def simulator(state, *options, **how):
    """Yields its address."""
    with simulator_process(state, *options, **how) as (url, _):
        yield url


@contextmanager
def simulator_process(state, *options, port=0, command=FARKLE, cwd=None):
    arguments = [command, "sim", "--port", str(port), "--state", str(state), *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0], process
        finally:
            process.terminate()
    assert process.returncode == 0


def fetch(url, method="GET", **headers):
    with urlopen(Request(url, method=method, headers=headers), timeout=20) as response:
        return response.read()
