"""The Wi-Fi round a virtual Pi, and the Pi's own settings as Raspberry Pi Imager leaves them."""

import hashlib
import re
import shlex

from tests.virtual_pi.build import HERE
from tests.virtual_pi.debian import TRIXIE

ADDRESS = "192.0.2.7"
HOME, OPEN, ODD = "Home", "Café", '--ask :\\"é<b> '
NETWORKS = {HOME: "home password", OPEN: "", ODD: ' #p:a\\ss"$word '}
WPA3 = "New router"
NETPLAN = "/etc/netplan/90-NM-home.yaml"

_UNIT = """[Unit]
Before=NetworkManager.service wpa_supplicant.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=sh /etc/neighbours.sh
[Install]
WantedBy=NetworkManager.service
"""
_YAML = f"""network:
  version: 2
  wifis:
    wlan0:
      renderer: NetworkManager
      dhcp4: true
      access-points:
        {HOME}:
          password: {NETWORKS[HOME]}
"""
_KEYFILE = f"""[connection]
id=preconfigured
type=wifi
[wifi]
ssid={HOME}
[wifi-security]
key-mgmt=wpa-psk
psk={NETWORKS[HOME]}
"""


def prepare(pi):
    """For the next power-on. The user is `maker`, whose password is `secret`."""
    pi.write("/etc/neighbours.sh", (HERE / "neighbours.sh").read_text())
    pi.write("/etc/systemd/system/neighbours.service", _UNIT)
    pi.write("/etc/router.conf", router_conf(NETWORKS))
    keyfile = "/etc/NetworkManager/system-connections/preconfigured.nmconnection"
    path, profile = (NETPLAN, _YAML) if pi.debian == TRIXIE else (keyfile, _KEYFILE)
    pi.write(path, profile)
    # As a Pi's own radio does, and the simulated one does not.
    pi.write("/usr/lib/NetworkManager/conf.d/dozing.conf", "[connection]\nwifi.powersave=3\n")
    pi.write("/etc/sudoers.d/maker", "maker ALL=(ALL) ALL\n")
    pi.write("/etc/hosts", f"127.0.0.1 localhost raspberrypi\n{ADDRESS} farkle.local\n")
    pi.write("/root/password", "#!/bin/sh\ncase $1 in *password*) echo secret ;; *) echo yes ;; esac\n")
    pi.run(f"chmod 600 {path}; chmod +x /root/password; systemctl enable --no-reload neighbours")
    pi.run("useradd --create-home --shell /bin/bash --groups gpio,i2c,spi maker && echo maker:secret | chpasswd")
    pi.networked = True


def router_conf(networks):
    """From each name and its password."""
    lines = ["hw_mode=g", "channel=6"]
    for index, (name, password) in enumerate(networks.items()):
        lines += [f"bss=bss{index}" if index else "interface=wlan1", "bridge=lan", f"ssid2={name.encode().hex()}"]
        if name == WPA3:
            lines += ["wpa=2", "rsn_pairwise=CCMP", "wpa_key_mgmt=SAE", "ieee80211w=2", f"sae_password={password}"]
        elif password:
            key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32)
            lines += ["wpa=2", "rsn_pairwise=CCMP", f"wpa_psk={key.hex()}"]
    return "".join(f"{line}\n" for line in lines)


def change_the_router(pi, networks):
    """Until the next power-on."""
    pi.write("/run/router.conf", router_conf(networks))
    pi.run("kill $(pidof hostapd); while pidof hostapd; do sleep 1; done; : >/run/hostapd.log")
    pi.run("ip netns exec router hostapd -B -f /run/hostapd.log /run/router.conf")


def from_the_computer(command):
    """The command, as typed in a terminal in the project's folder, on a computer beside the router."""
    terminal = f"ip netns exec router script --quiet --flush --return --command {shlex.quote(command)} /run/screen"
    typist = "until grep -qs 'password for' /run/screen; do sleep 1; done; echo secret" if " sudo " in command else ":"
    passwords = f"({typist}) | SSH_ASKPASS=/root/password SSH_ASKPASS_REQUIRE=force"
    return f"cd /srv/farkle; : >/run/screen; {passwords} {terminal}"


def joined(pi):
    """The network that the console is on, as the kernel has it, once the router can reach it."""
    if "alive" in pi.run(f"ip netns exec router busybox ping -c 1 -W 1 {ADDRESS} >/dev/null && echo alive", None):
        name = re.search(r"SSID: (.*)", pi.run("iw dev wlan0 link"))[1]
        return name.encode().decode("unicode_escape").encode("latin-1").decode()
    return None


def join_with_the_phone(pi, name, password):
    """Returns what the phone says of the link."""
    pi.write("/run/phone.conf", f'ctrl_interface=/run/phone\nnetwork={{\nssid="{name}"\npsk="{password}"\n}}\n')
    pi.write("/root/lease", '#!/bin/sh\n[ "$1" != bound ] || ip address replace "$ip/24" dev wlan2\n')
    pi.run("chmod +x /root/lease; systemctl stop phone; ip -n phone address flush wlan2")
    pi.run("systemd-run --collect --unit phone ip netns exec phone wpa_supplicant -i wlan2 -c /run/phone.conf")
    status = "ip netns exec phone wpa_cli -p /run/phone status"
    pi.until(lambda: "wpa_state=COMPLETED" in pi.run(status, None), 60)
    pi.run("ip netns exec phone busybox udhcpc -i wlan2 -n -q -t 10 -s /root/lease")
    return dict(line.split("=", 1) for line in pi.run(status).splitlines() if "=" in line)


def power_saving(pi):
    return pi.run("iw dev wlan0 get power_save")
