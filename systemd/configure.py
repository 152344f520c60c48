"""The system's files that install.sh and sd_card.py read or edit: the boot settings, Wi-Fi profiles and the command.

It runs before anything is installed, and on the builder's computer, so it has only Python 3.9's standard library.
"""

import os
import re
import sys
import uuid
from pathlib import Path

HOOK = [
    "systemd.run=/boot/firmware/farkle/systemd/first_boot.sh",
    "systemd.run_success_action=none",
    "systemd.run_failure_action=none",
    "systemd.unit=multi-user.target",
    "systemd.wants=kernel-command-line.service",
]
"""Runs first_boot.sh as part of an ordinary boot, so that whatever is meant for a card's first boot still happens."""

_WIFI_FEATURES = "brcmfmac.feature_disable="
_WITHOUT_WPA3 = "0x2282000"
"""Raspberry Pi OS's own 0x282000, and SAE_EXT, which is bit 25 in Linux 6.18 but another bit in its older kernels."""


def write(path: Path, content: bytes, mode: int = 0o755) -> None:
    """A power cut leaves the old file or the new one. NetworkManager ignores the draft, for its leading dot."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    draft.touch(mode)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def missing_boot_settings(boot: Path, wanted: list[str]) -> list[str]:
    """Those that do not end up in force on every model of Pi."""
    in_force: dict[str, str | None] = {}
    on_every_model = True
    for line in boot.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        word = line.partition("#")[0].strip()
        if word.startswith("["):
            on_every_model = word == "[all]"
        elif word.startswith("dtparam="):
            for setting in word.removeprefix("dtparam=").split(","):
                name, _, value = setting.partition("=")
                in_force[name] = f"{name}={value or 'on'}" if on_every_model else None
    return [f"dtparam={setting}" for setting in wanted if setting not in in_force.values()]


def enable_buses(boot: Path, wanted: list[str]) -> list[str]:
    """Returns the lines that it had to add."""
    if missing := missing_boot_settings(boot, wanted):
        if not (original := boot.with_name(f"{boot.name}.before-farkle")).exists():
            write(original, boot.read_bytes())
        lines = ["", "# For the panel of the Farkle console", "[all]", *missing, ""]
        write(boot, boot.read_bytes() + "\n".join(lines).encode())
    return missing


def kernel_words(cmdline: Path) -> list[str]:
    """The firmware reads only the first line."""
    return [os.fsdecode(word) for word in cmdline.read_bytes().partition(b"\n")[0].split()]


def set_kernel_words(cmdline: Path, words: list[str]) -> None:
    write(cmdline, os.fsencode(" ".join(words)) + b"\n" + cmdline.read_bytes().partition(b"\n")[2])


def unhook(cmdline: Path) -> None:
    set_kernel_words(cmdline, " ".join(kernel_words(cmdline)).replace(" ".join(HOOK), "").split())


def suit_mixed_routers(cmdline: Path, kernel: str) -> list[str]:
    """Keeps the radio to WPA2, because it offers WPA3 to a router that has both, fails, and does not fall back.

    Returns the words that it had to add. See raspberrypi/linux, issue 7634.
    """
    words = kernel_words(cmdline)
    if not kernel.startswith("6.18.") or any(word.startswith(_WIFI_FEATURES) for word in words):
        return []
    set_kernel_words(cmdline, [*words, _WIFI_FEATURES + _WITHOUT_WPA3])
    return [_WIFI_FEATURES + _WITHOUT_WPA3]


def keep_wifi(root: Path) -> list[Path]:
    """Copies each Wi-Fi profile that netplan has generated to a file that nothing rewrites.

    The copy is a profile of its own, and second in line. NetworkManager finds it at its next start, so the link that is
    up now is not touched.
    """
    kept = []
    for generated in sorted(root.glob("run/NetworkManager/system-connections/netplan-*.nmconnection")):
        profile = generated.read_bytes()
        if re.search(rb"^type=wifi$", profile, re.M) and not re.search(rb"^mode=ap$", profile, re.M):
            name = generated.stem.replace("netplan", "kept", 1)
            own = f"id={name}\nuuid={uuid.uuid5(uuid.NAMESPACE_URL, name)}\nautoconnect-priority=-1\n"
            profile = re.sub(rb"^(id|uuid|autoconnect-priority)=.*\n", b"", profile, flags=re.M)
            kept.append(root / f"etc/NetworkManager/system-connections/{name}.nmconnection")
            write(kept[-1], profile.replace(b"[connection]\n", f"[connection]\n{own}".encode(), 1), 0o600)
    return kept


def add_launcher(command: Path) -> None:
    """Puts launcher.py in the place of pip's script, under the same first lines, which find the right Python."""
    script, launcher = command.read_text(), Path(__file__).with_name("launcher.py").read_text()
    command.with_name("program").write_text(script)
    command.write_text(re.split(r"^(?:import|from) ", script, flags=re.M)[0] + launcher)


def _main(job: str, path: str, detail: str = "") -> None:
    if job == "buses":
        print(*enable_buses(Path(path), detail.split()))
    elif job == "routers":
        print(*suit_mixed_routers(Path(path), detail))
    elif job == "unhook":
        unhook(Path(path))
    elif job == "wifi":
        for profile in keep_wifi(Path(path)):
            print(f"    kept as {profile}")
    elif job == "launcher":
        add_launcher(Path(path))
    else:
        sys.exit("this is a part of install.sh")


if __name__ == "__main__":
    _main(*sys.argv[1:])
    os.sync()  # pulling the plug is how a console is switched off, and FAT has no journal
