#!/bin/bash
# Runs install.sh on a Pi whose card `make sd-card` has prepared, and tells the builder how that went.
#
#   first_boot.sh          from the kernel's command line: enables farkle-card.service, and starts it
#   first_boot.sh enable   from Imager's firstrun.sh, which reboots afterwards
#   first_boot.sh install  from that service, which runs at every boot until it has removed itself
set -euo pipefail

CARD=/boot/firmware/farkle
REPORT=/boot/firmware/farkle-report.txt
WORK=/var/lib/farkle-card
LAMPS=/run/farkle-lamps
UNIT=/etc/systemd/system/farkle-card.service
WANTED=/etc/systemd/system/multi-user.target.wants/farkle-card.service
BOOT_SECONDS=300
FAILURE_SECONDS=60

enable_service() {
    install -D -m 644 "$CARD/systemd/first_boot.sh" "$WORK/first_boot.sh"
    install -m 644 "$CARD/systemd/farkle-card.service" "$UNIT"
    ln -sfn "$UNIT" "$WANTED"
    rm -f "$WORK/installed"
    sync
}

# The lamps need the program before it is installed, and after the card's copy has been removed.
unpack_lamps() {
    local wheel
    install -D "$CARD/systemd/lamps.py" "$LAMPS/lamps.py" || return
    for wheel in "$CARD"/wheels/3.11/{farkle_console,charset_normalizer,platformdirs}-*.whl; do
        python3 -m zipfile --extract "$wheel" "$LAMPS" || return
    done
}

# The lamps and the console need the same pins, so starting either one stops the other. But systemd-run refuses to
# interrupt a console that is still starting, so that is stopped first. The installation goes on even with no lamps.
lamps() {
    systemctl stop farkle farkle-lamps-working 2>/dev/null || true
    systemd-run --quiet --collect --unit "farkle-lamps-$1" --property Conflicts=farkle.service \
        --property Before=farkle.service python3 "$LAMPS/lamps.py" "$1" /etc/farkle/config.toml || true
}

report() {
    printf '%s\n' "$@" >"$REPORT"
    sync
}

final_report() {
    local verdict='The doctor cannot run, because the program is not installed.'
    if [[ -x /usr/local/bin/farkle ]]; then verdict=$(timeout 120 /usr/local/bin/farkle doctor 2>&1) || true; fi
    report "$@" '' 'The doctor says:' "$verdict" '' 'The installer said:' "$(cat "$WORK/log")"
}

# Without its link the service does not run again, so a pulled plug can leave only files that do no harm.
remove_service() {
    rm "$WANTED"
    sync
    rm -rf "$UNIT" "$WORK" "$CARD"
    sync
}

run_installer() {
    local panel='' country='' options=(--offline)
    if [[ ! -s $CARD/options ]]; then
        echo "The folder farkle on the boot partition is missing or incomplete."
        return 1
    fi
    # shellcheck source=/dev/null
    source "$CARD/options"
    # Unless the builder says otherwise, a new console is the reference build, and an old one keeps its panel.
    [[ -n $panel || -e /etc/farkle/config.toml ]] || panel=reference
    [[ -z $panel ]] || options+=("--$panel")
    # Raspberry Pi OS keeps the radio off until it is given a network to join.
    if [[ -n $country || ! -e /opt/farkle/current ]]; then nmcli radio wifi on || true; fi
    bash "$CARD/systemd/install.sh" "${options[@]}"
}

fail() {
    local advice='Put that right, run make sd-card on this card again, and eject the card before you take it out.'
    if [[ -e /opt/farkle/current && ! -e /opt/farkle/unproved && ! -e $WORK/installed ]]; then
        systemctl start farkle || true
        final_report 'FAILED. The upgrade did not succeed. The cause is at the end of this report.' "$advice"
        remove_service
        lamps failed
        sleep "$FAILURE_SECONDS"
        systemctl start farkle
    else
        final_report 'FAILED. The console does not start. The cause is at the end of this report.' "$advice"
        lamps failed
    fi
    exit 1
}

install_console() {
    unpack_lamps || true
    if [[ ! -e $WORK/installed ]]; then
        lamps working
        report 'INSTALLING. If you are reading this, the Pi lost its power too soon. Plug it in, and it starts again.'
        # The first boot enlarges the file system, and cloud-init applies the choices made in Imager. On a card that has
        # no user, the boot never ends, because it waits for a keyboard.
        timeout "$BOOT_SECONDS" systemctl is-system-running --wait || true
        run_installer >"$WORK/log" 2>&1 || fail
        sync
        touch "$WORK/installed"
        if grep -q 'A reboot is needed' "$WORK/log"; then
            systemctl reboot
            exit
        fi
    fi
    if ! systemctl start farkle; then
        journalctl --unit farkle --lines 15 --output cat >>"$WORK/log"
        fail
    fi
    final_report 'INSTALLED. The console is running.'
    remove_service
}

case ${1:-} in
    install) install_console ;;
    enable) enable_service ;;
    *)
        enable_service
        python3 -IS "$CARD/systemd/configure.py" unhook /boot/firmware/cmdline.txt
        systemctl daemon-reload
        systemctl start --no-block farkle-card
        ;;
esac
