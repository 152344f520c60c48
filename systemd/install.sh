#!/usr/bin/env bash
# Installs, upgrades or removes the Farkle console on Raspberry Pi OS.
set -Eeuo pipefail
umask 022

usage() {
    cat <<'TEXT'
usage: sudo systemd/install.sh [--spi] [--dry-run] [--uninstall] [--root DIR]

  --spi        the panel is on SPI, not I2C
  --dry-run    print what would be done, and change nothing
  --uninstall  remove the program and its service; keep the config and the games
  --root DIR   install under DIR, and leave this machine's packages and services alone
TEXT
}

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# pip cannot supply these everywhere: lgpio has no wheel for Python 3.13, and the next three none for 32-bit ARM.
PACKAGES=(python3-lgpio python3-pil python3-numpy python3-cbor2 python3-spidev python3-venv polkitd)
FROM_APT='^(lgpio|pillow|numpy|cbor2)=='

ROOT='' dry_run=false uninstall=false spi=false reboot=false
step_name='starting' release='' previous='' switched=false

fail() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

while (($#)); do
    case $1 in
        --spi) spi=true ;;
        --dry-run) dry_run=true ;;
        --uninstall) uninstall=true ;;
        --root) [[ -d ${2:-} ]] || fail "--root needs a folder that exists" 2; ROOT=$(cd "$2" && pwd); shift ;;
        -h | --help) usage; exit ;;
        *) fail "unknown option $1. See: systemd/install.sh --help" 2 ;;
    esac
    shift
done
[[ $ROOT != / ]] || ROOT=''

OPT=$ROOT/opt/farkle
CONFIG=$ROOT/etc/farkle/config.toml
UNIT=$ROOT/etc/systemd/system/farkle.service
WANTED=$ROOT/etc/systemd/system/multi-user.target.wants/farkle.service
RULE=$ROOT/etc/polkit-1/rules.d/50-farkle.rules
MODULES=$ROOT/etc/modules-load.d/farkle.conf
COMMAND=$ROOT/usr/local/bin/farkle

run() {
    if $dry_run; then echo "    would run: $*"; else "$@"; fi
}

# For commands that act on the running machine. Under --root they are skipped, unless DIR/stand-ins has one to run.
on_machine() {
    if [[ -z $ROOT ]]; then
        run "$@"
    elif [[ -x $ROOT/stand-ins/$1 ]]; then
        run "$ROOT/stand-ins/$1" "${@:2}"
    else
        echo "    skipped under --root: $*"
    fi
}

append() {
    if $dry_run; then echo "    would add to $1: ${*:2}"; else printf '%s\n' "${@:2}" >>"$1"; fi
}

step() {
    step_name=$1
    echo "==> $1"
    "$2"
}

check_machine() {
    $dry_run || [[ -n $ROOT || $EUID == 0 ]] || fail "this needs root. Run: sudo systemd/install.sh"
    # Bookworm keeps a stub at the old place, so the new one comes first.
    for BOOT in "$ROOT/boot/firmware/config.txt" "$ROOT/boot/config.txt"; do
        [[ -f $BOOT ]] && return
    done
    $dry_run || fail "there is no boot config.txt, so this is not Raspberry Pi OS. To play here, run: make play"
    echo "    no boot config.txt: a real run would stop here"
    BOOT=/dev/null
}

install_packages() {
    on_machine apt-get update
    DEBIAN_FRONTEND=noninteractive on_machine apt-get install --yes --no-install-recommends "${PACKAGES[@]}"
}

create_user() {
    local prefix=(${ROOT:+--prefix "$ROOT"}) group
    if [[ -n $ROOT ]]; then
        run mkdir -p "$ROOT/etc"
        run touch "$ROOT/etc/passwd" "$ROOT/etc/group"
    fi
    for group in gpio i2c spi; do # a missing group would stop the service
        grep -qs "^$group:" "$ROOT/etc/group" || run groupadd "${prefix[@]}" --system "$group"
    done
    grep -qs '^farkle:' "$ROOT/etc/passwd" || run useradd "${prefix[@]}" --system --user-group --no-log-init \
        --no-create-home --home-dir /var/lib/farkle --shell /usr/sbin/nologin farkle
}

# Each version is built beside the running one, which is not touched until this one has proved itself.
build_release() {
    previous=$(readlink "$OPT/current" || true)
    release=releases/$(date +%Y%m%d-%H%M%S)-$$
    local home=$OPT/$release pins
    run "${PYTHON:-/usr/bin/python3}" -m venv --system-site-packages "$home"
    mapfile -t pins < <(grep -viE -e "$FROM_APT" -e '^#' "$SOURCE/constraints.txt")
    append "$home/constraints.txt" "${pins[@]}" | cut -c1-160
    # The service cannot write bytecode, and starts twice as slowly without it.
    run "$home/bin/python" -m pip install --quiet --compile --constraint "$home/constraints.txt" "$SOURCE"
    run "$home/bin/farkle" script /dev/null --config /dev/null --players Ann,Hal:expert | sed '/^{/d'
    [[ -n $ROOT ]] || run env --chdir="$home" "$home/bin/python" -c 'from lgpio import gpiochip_open'
}

write_config() {
    if [[ ! -e $CONFIG ]]; then
        run install -D -m 644 "$SOURCE/systemd/config.toml" "$CONFIG"
    fi
    if $spi; then
        run sed -i 's/^# bus = "i2c"$/bus = "spi"/' "$CONFIG"
    fi
    if grep -qsiE '^\s*bus\s*=\s*.spi' "$CONFIG"; then
        spi=true
    elif $spi && ! $dry_run; then
        echo "Set bus = \"spi\" under [display] in $CONFIG" >&2
        false
    fi
    run "$OPT/$release/bin/farkle" rules --config "$CONFIG" --state /nonexistent | sed '/would run/!d'
}

# The value that a dtparam ends up with on every model of Pi.
boot_value() {
    tr -d '\r' <"$BOOT" | awk -v key="dtparam=$1=" '
        /^\[/ { limited = ($1 != "[all]") }
        index($1, key) == 1 { value = limited ? "" : substr($1, length(key) + 1) }
        END { print value }'
}

enable_bus() {
    local wanted=(i2c_arm=on i2c_arm_baudrate=400000) missing=() setting
    if $spi; then wanted=(spi=on); fi
    for setting in "${wanted[@]}"; do
        [[ $(boot_value "${setting%=*}") == "${setting#*=}" ]] || missing+=("dtparam=$setting")
    done
    if ((${#missing[@]})); then
        [[ -e $BOOT.before-farkle ]] || run cp "$BOOT" "$BOOT.before-farkle"
        append "$BOOT" '' '# For the panel of the Farkle console' '[all]' "${missing[@]}"
        reboot=true
    fi
    run mkdir -p "${MODULES%/*}"
    [[ -e $MODULES ]] || append "$MODULES" i2c-dev
    on_machine modprobe i2c-dev || reboot=true
    [[ -n $ROOT || -e /dev/i2c-1 || -e /dev/spidev0.0 ]] || reboot=true
}

# Makes a release the current one. It carries its own unit and rule, so going back restores those too.
switch_to() {
    run install -D -m 644 "$OPT/$1/farkle.service" "$UNIT"
    run install -D -m 644 "$OPT/$1/50-farkle.rules" "$RULE"
    run ln -sfn "$1" "$OPT/next"
    run mv -T "$OPT/next" "$OPT/current"
    run sync "$OPT"
    on_machine systemctl daemon-reload
}

install_service() {
    run cp "$SOURCE/systemd/farkle.service" "$SOURCE/systemd/50-farkle.rules" "$OPT/$release"
    run sync -f "$OPT/$release"
    switched=true
    switch_to "$release"
    run mkdir -p "${COMMAND%/*}" "${WANTED%/*}"
    run ln -sfn ../../../opt/farkle/current/bin/farkle "$COMMAND"
    run ln -sfn /etc/systemd/system/farkle.service "$WANTED"
    on_machine systemctl daemon-reload
}

start_service() {
    # With Type=notify, this fails unless the console really comes up.
    if [[ -n $previous ]] || ! $reboot; then
        on_machine systemctl restart farkle
    fi
}

remove_old_releases() {
    local old
    for old in "$OPT"/releases/*; do
        [[ $old == "$OPT/$release" || ! -e $old ]] || run rm -rf "$old"
    done
}

remove() {
    $dry_run || [[ -n $ROOT || $EUID == 0 ]] || fail "this needs root. Run: sudo systemd/install.sh --uninstall"
    [[ ! -e $UNIT ]] || on_machine systemctl stop farkle
    run rm -rf "$OPT" "$COMMAND" "$WANTED" "$UNIT" "$RULE" "$MODULES"
    on_machine systemctl daemon-reload
}

roll_back() {
    set +e
    if $switched && [[ -z $previous ]]; then
        fail "it is installed, but failed at \"$step_name\". To see why, run: farkle doctor"
    elif $switched; then
        switch_to "$previous"
        on_machine systemctl restart farkle
    fi
    [[ -z $release ]] || run rm -rf "${OPT:?}/$release"
    fail "failed at \"$step_name\"; the cause is above.${previous:+ The old version is still in place.}"
}

if $uninstall; then
    step "Removing the program and its service" remove
    $dry_run || echo "Removed. The games in /var/lib/farkle and the config in /etc/farkle are kept."
    exit
fi

step "Checking this machine" check_machine
trap '[[ $BASH_SUBSHELL != 0 ]] || roll_back' ERR INT TERM HUP
step "Installing packages" install_packages
step "Creating the service user" create_user
step "Building the program" build_release
step "Checking the config" write_config
step "Enabling the panel's bus" enable_bus
step "Installing the service" install_service
step "Starting the console" start_service
trap - ERR INT TERM HUP
step "Removing old versions" remove_old_releases

if $dry_run; then
    echo "Nothing was changed."
elif $reboot; then
    echo "Installed. A reboot is needed to enable the panel. Run: sudo reboot"
else
    echo "Installed and started. If anything is amiss, run: farkle doctor"
fi
