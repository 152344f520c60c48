"""Finds out why an installed console does not load, and mends it or shows that it cannot.

The installer puts this at the top of each release. It needs only the system's Python, so it works when the release's
own environment does not.
"""

import compileall
import json
import os
import py_compile
import signal
import subprocess
import sys
import sysconfig
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

HOME = Path(__file__).resolve().parent
CHECKSUMS = HOME / "checksums.json"
FIX = "Run the installer again: it keeps the games and the config"
CANNOT_LOAD = 3
"""The exit status of a command that has given that advice."""

_SYSTEM_LIBRARIES = (Path(sysconfig.get_path("stdlib")), Path("/usr/lib/python3/dist-packages"))
_TRUSTING_NO_BYTECODE = ("-IB", "-X", "pycache_prefix=/nonexistent")
_FLASHES = ((0.2, 0.2), (0.2, 1.4))
"""Seconds lit, and then dark."""
_FLASHING_ROUNDS = 20


def seal() -> None:
    """Notes what each file of the release holds now."""
    files = (path for path in HOME.rglob("*") if path.is_file() and not path.is_symlink() and path != CHECKSUMS)
    _save({str(path.relative_to(HOME)): _checksum(path) for path in files})


def examine(as_json: bool) -> None:
    """For `farkle doctor`, which cannot vouch for its own code. A fault is its only finding."""
    if fault := _fault():
        finding = {"check": "program", "status": "failed", "detail": fault, "fix": FIX}
        print(json.dumps(finding) if as_json else f"failed   program      {fault}\n         fix:         {FIX}")
        sys.exit(1)


def explain(error: Exception) -> None:
    """Ends a command that has failed, if the installation is to blame."""
    if fault := _fault() or (isinstance(error, ImportError) and f"the program is incomplete ({error})"):
        print(f"farkle: {fault}. {FIX}", file=sys.stderr)
        sys.exit(CANNOT_LOAD)


def recover(exit_status: str, config: Path) -> None:
    """The service runs this as root, between a failure and its next try."""
    mended = not _python_has_changed() and _mend_release()
    fault = _fault()
    if not mended and not fault:
        # This is slow, so it goes on beside the console's next tries. The unit stays, so it runs only once in a boot.
        unit = ["systemd-run", "--quiet", "--no-block", "--remain-after-exit", "--unit=farkle-compile"]
        subprocess.run([*unit, sys.executable, *_TRUSTING_NO_BYTECODE, __file__, "compile"], stderr=subprocess.DEVNULL)
        fault = "the program is incomplete" if exit_status == str(CANNOT_LOAD) else None
    if fault:
        print(f"farkle: {fault}. {FIX}", file=sys.stderr, flush=True)
        _flash(config)


def compile_system() -> None:
    """The system's libraries change with its updates, so there are no checksums to say which file is damaged."""
    sys.pycache_prefix = None
    for folder in _SYSTEM_LIBRARIES:
        compileall.compile_dir(folder, force=True, quiet=2)


def _fault() -> str | None:
    if _python_has_changed():
        return "the system's Python has changed since the console was installed"
    if damaged := _damaged():
        return f"{HOME / damaged[0]} is damaged" + (f", with {len(damaged) - 1} more" if damaged[1:] else "")
    return None


def _python_has_changed() -> bool:
    """An environment's Python is a link to the system's, such as python3.11, and its libraries go by that name."""
    return not (HOME / "lib" / (HOME / "bin/python").resolve().name).is_dir()


def _damaged() -> list[str]:
    try:
        checksums = json.loads(CHECKSUMS.read_bytes())
    except (OSError, ValueError):
        return [CHECKSUMS.name]
    return [name for name, checksum in checksums.items() if _checksum(HOME / name) != checksum]


def _checksum(path: Path) -> int | None:
    with suppress(OSError):
        return zlib.crc32(path.read_bytes())
    return None


def _save(checksums: dict[str, int | None]) -> None:
    draft = CHECKSUMS.with_suffix(".new")
    draft.write_text(json.dumps(checksums))
    os.sync()  # pulling the plug is how a console is switched off
    draft.replace(CHECKSUMS)


def _mend_release() -> bool:
    mended = [name for name in _damaged() if name.endswith(".pyc") and _compile(HOME / name)]
    if mended:  # compiling again need not give the same bytes
        _save(json.loads(CHECKSUMS.read_bytes()) | {name: _checksum(HOME / name) for name in mended})
    return bool(mended)


def _compile(bytecode: Path) -> bool:
    source = bytecode.parent.with_name(f"{bytecode.name.partition('.')[0]}.py")
    with suppress(OSError, ValueError, py_compile.PyCompileError):
        py_compile.compile(str(source), str(bytecode), doraise=True)
        print(f"farkle: mended {bytecode}", file=sys.stderr)
        return True
    return False


def _flash(config: Path) -> None:
    """Only the config says which pins are safe to drive, so it is read by a spare copy of the program's source."""
    sys.path[:0] = map(str, [HOME / "spare", *HOME.glob("lib/*/site-packages")])
    from device.config.load import load_config
    from device.hardware.first_light import FirstLight

    pins = load_config(config).pins
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that no lamp is left on
    for lit_seconds, dark_seconds in _FLASHES * _FLASHING_ROUNDS:
        with closing(FirstLight(pins)):
            time.sleep(lit_seconds)
        time.sleep(dark_seconds)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["seal"]:
            seal()
        case ["recover", exit_status, config]:
            recover(exit_status, Path(config))
        case ["compile"]:
            compile_system()
        case _:
            sys.exit("usage: rescue.py seal | compile | recover EXIT_STATUS CONFIG")
