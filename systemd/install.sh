#!/usr/bin/env bash
# Installs, upgrades or removes the Farkle console on Raspberry Pi OS.
set -Eeuo pipefail
umask 022

usage() {
    cat <<'TEXT'
usage: sudo systemd/install.sh [--reference | --spi | --i2c] [--reboot] [--offline] [--dry-run] [--uninstall] [--root DIR]

  --reference  the reference build: an SSD1309 on SPI, with DC on GPIO 2 and RES on GPIO 3
  --spi        an SPI panel with DC on GPIO 24 and RES on GPIO 25, unless the config says otherwise
  --i2c        an I2C panel, as on a breadboard
  --reboot     reboot at the end, if the panel or the Wi-Fi needs that
  --offline    install from the wheels that `make sd-card` has put beside this folder, and download nothing
  --dry-run    print what would be done, and change nothing
  --uninstall  remove the program and its service; keep the config and the games
  --root DIR   install under DIR, and leave this machine's packages and services alone
TEXT
}

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# pip cannot supply these everywhere: lgpio has no wheel for Python 3.13, and the next three none for 32-bit ARM.
PACKAGES=(python3-lgpio python3-pil python3-numpy python3-cbor2 python3-spidev python3-pip polkitd dnsmasq-base)
FROM_APT='^(lgpio|pillow|numpy|cbor2)=='
# Offline, these are all that the wheels do not supply. Raspberry Pi OS Lite comes with them.
IN_LITE=(python3-lgpio python3-spidev python3-venv polkitd dnsmasq-base)
TRIAL_SECONDS=5
CLOCK_SECONDS=90

ROOT='' dry_run=false offline=false uninstall=false panel=same may_reboot=false reboot=false rewired=false
python=${PYTHON:-/usr/bin/python3}
step_name='starting' release='' previous='' buses='' games_copy='' stopped=false switched=false

fail() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

while (($#)); do
    case $1 in
        --reference) panel=reference ;;
        --spi) [[ $panel == reference ]] || panel=spi ;;
        --i2c) panel=i2c ;;
        --reboot) may_reboot=true ;;
        --offline) offline=true ;;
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
UNPROVED=$OPT/unproved
CONFIG=$ROOT/etc/farkle/config.toml
STATE=$ROOT/var/lib/farkle
UNIT=$ROOT/etc/systemd/system/farkle.service
WANTED=$ROOT/etc/systemd/system/multi-user.target.wants/farkle.service
RULE=$ROOT/etc/polkit-1/rules.d/50-farkle.rules
MODULES=$ROOT/etc/modules-load.d/farkle.conf
WIFI=$ROOT/etc/NetworkManager/conf.d/farkle.conf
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

# With no libraries but Python's own, as on a new card, whatever this machine has.
configure() {
    "$python" -IS "$SOURCE/systemd/configure.py" "$@"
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

# A Pi has no clock of its own, and apt and pip refuse what seems to come from the future.
wait_for_clock() {
    local waited
    for ((waited = 0; waited < CLOCK_SECONDS; waited += 2)); do
        [[ $(on_machine timedatectl show 2>&1) == *$'\nNTP=yes\nNTPSynchronized=no'* ]] || return 0
        on_machine sleep 2
    done
    echo "    no time server has answered. Going on, as if it were $(date)"
}

# Nothing here makes NetworkManager join again, because this may be running over that very link.
keep_wifi() {
    local radio
    [[ -d $ROOT/etc/NetworkManager ]] || return 0
    run install -D -m 644 "$SOURCE/systemd/wifi.conf" "$WIFI"
    run configure wifi "$ROOT/"
    # These only spare a wait for the next start.
    on_machine nmcli general reload conf || true
    for radio in "$ROOT"/sys/class/net/*/wireless; do
        [[ ! -e $radio ]] || on_machine iw dev "$(basename "${radio%/*}")" set power_save off || true
    done
}

# The cure turns WPA3 off, so it would cut off a Pi that has joined a network which has nothing else.
suit_mixed_routers() {
    local cmdline=${BOOT%/*}/cmdline.txt added
    [[ -f $cmdline ]] || return 0
    if $dry_run; then
        echo "    would keep the radio to WPA2 in $cmdline, if the kernel is 6.18"
    elif ! grep -qx 'yes:WPA3 *' <<<"$(LC_ALL=C on_machine nmcli -g ACTIVE,SECURITY device wifi list --rescan no || true)"; then
        added=$(configure routers "$cmdline" "$(on_machine uname -r)")
        [[ -z $added ]] || { echo "    added $added to $cmdline"; reboot=true; }
    fi
}

check_packages() {
    local package
    for package in "${IN_LITE[@]}"; do
        on_machine dpkg --status "$package" >/dev/null 2>&1 ||
            echo "    $package is missing. Once the Pi has the internet, run: sudo apt install $package"
    done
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
    for group in gpio i2c spi farkle; do # a missing group would stop the service
        grep -qs "^$group:" "$ROOT/etc/group" || run groupadd "${prefix[@]}" --system "$group"
    done
    grep -qs '^farkle:' "$ROOT/etc/passwd" || run useradd "${prefix[@]}" --system --gid farkle --no-log-init \
        --no-create-home --home-dir /var/lib/farkle --shell /usr/sbin/nologin farkle
}

# The service cannot write bytecode, and starts twice as slowly without it, so both of these compile.
install_from_index() {
    local pins
    mapfile -t pins < <(grep -viE -e "$FROM_APT" -e '^#' "$SOURCE/constraints.txt")
    append "$1/constraints.txt" "${pins[@]}" | cut -c1-160
    run "$1/bin/python" -m pip install --quiet --compile --constraint "$1/constraints.txt" "$SOURCE"
}

# Lite has no pip of its own, but python3-venv brings pip's wheel, which runs as it is.
install_from_wheels() {
    local version pip=(/usr/share/python-wheels/pip-*.whl)
    version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
    if [[ ! -d $SOURCE/wheels/$version ]]; then
        echo "there are no wheels for this system's Python $version. Use Bookworm or Trixie, or install through ssh" >&2
        return 1
    fi
    run "$1/bin/python" "${pip[-1]}/pip" install --quiet --no-compile --no-index --no-deps --ignore-installed \
        "$SOURCE/wheels/$version"/*.whl
    # Half of the source is NumPy's tests and Pygments' lexers, which never run.
    run "$1/bin/python" -m compileall -q -j 0 -x 'site-packages/(numpy/.*tests|pygments/lexers)/' "$1/lib"
}

# Each version is built beside the running one, which is not touched until this one has proved itself.
build_release() {
    previous=$(readlink "$OPT/current" || true)
    release=releases/$(date +%Y%m%d-%H%M%S)-$SRANDOM # with no network, two boots can have the same time
    local home=$OPT/$release
    # The system's pip serves. Unpacking and compiling another takes a Pi longer than all the rest.
    run "$python" -m venv --system-site-packages --without-pip "$home"
    $dry_run || python=$home/bin/python
    if $offline; then install_from_wheels "$home"; else install_from_index "$home"; fi
    run configure launcher "$home/bin/farkle"
    run mkdir "$home/spare"
    run cp -r "$home"/lib/*/site-packages/{device,farkle} "$home/spare"
    run install -m 644 "$SOURCE/systemd/rescue.py" "$home"
    run "$home/bin/python" "$home/rescue.py" seal
    run "$home/bin/farkle" script /dev/null --config /dev/null --players Ann,Hal:expert >/dev/null
    [[ -n $ROOT ]] || run env --chdir="$home" "$home/bin/python" -c 'from lgpio import gpiochip_open'
}

# The config as it is to be. It takes the real one's place only once nothing can send us back to the old version.
draft_config() {
    local draft=$OPT/$release/config.toml
    if $dry_run; then
        echo "    would write $draft, and enable its panel's bus in $BOOT"
    else
        buses=$("$python" -I "$SOURCE/systemd/draft_config.py" "$CONFIG" "$panel" "$draft")
    fi
}

set_up_panel() {
    local added=''
    if ! cmp -s "$OPT/$release/config.toml" "$CONFIG"; then
        run install -D -m 644 "$OPT/$release/config.toml" "$CONFIG.new"
        run sync "$CONFIG.new"
        run mv "$CONFIG.new" "$CONFIG"
        rewired=true
    fi
    run rm "$OPT/$release/config.toml"
    $dry_run || added=$(configure buses "$BOOT" "$buses")
    [[ -z $added ]] || reboot=true
    # Nothing else loads the first. udev would load the rest, but late in the boot.
    run install -D -m 644 /dev/null "$MODULES"
    append "$MODULES" i2c-dev i2c-bcm2835 spi-bcm2835 spidev
    on_machine modprobe i2c-dev || reboot=true
    [[ -n $ROOT || -e /dev/i2c-1 || -e /dev/spidev0.0 ]] || reboot=true
    run sync
}

# The new version may convert the games to a format that the old one cannot read, and fail afterwards.
copy_games() {
    stopped=true
    on_machine systemctl stop farkle
    [[ -d $STATE ]] || return 0
    games_copy=$STATE.before-${release#*/}
    run cp -a "$STATE/." "$games_copy"
    run sync -f "$games_copy"
}

# The games' folder itself may be a link or a mount, so it stays. So does the copy, in case the power fails meanwhile.
put_games_back() {
    [[ -d $STATE ]] || return 0
    run rm -rf "$STATE.failed-upgrade"
    run mkdir "$STATE.failed-upgrade" &&
        run find "$STATE/" -mindepth 1 -maxdepth 1 -exec mv -t "$STATE.failed-upgrade" {} + &&
        { [[ -z $games_copy ]] || run cp -a "$games_copy/." "$STATE"; }
}

# A pulled plug gives no chance to go back, so this note lets the next run do it. Only a card's next run is sure to come
# before anyone has played. After ssh, going back could be weeks later, and would undo those weeks' games.
note_unproved() {
    $offline || return 0
    run rm -f "$UNPROVED.new"
    append "$UNPROVED.new" "$previous" "$games_copy"
    run sync "$UNPROVED.new"
    run mv "$UNPROVED.new" "$UNPROVED"
    run sync "$OPT"
}

forget_unproved() {
    [[ -e $UNPROVED ]] || return 0
    run sync
    run rm "$UNPROVED"
    run sync "$OPT"
}

undo_unproved() {
    local previous games_copy
    { read -r previous && read -r games_copy; } <"$UNPROVED"
    on_machine systemctl stop farkle || true # its unit may not be there yet
    if [[ -n $previous ]]; then
        switch_to "$previous"
        put_games_back || fail "the games could not be put back. They are in $games_copy"
    else
        run rm -f "$OPT/current"
    fi
    forget_unproved
    run rm -rf ${games_copy:+"$games_copy"}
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
    note_unproved
    switched=true
    switch_to "$release"
    run mkdir -p "${COMMAND%/*}" "${WANTED%/*}"
    run ln -sfn ../../../opt/farkle/current/bin/farkle "$COMMAND"
    run ln -sfn /etc/systemd/system/farkle.service "$WANTED"
    on_machine systemctl daemon-reload
}

start_service() {
    local process
    # With Type=notify, this fails unless the console really comes up. Then it has to stay up.
    on_machine systemctl restart farkle
    process=$(on_machine systemctl show --property MainPID --value farkle)
    on_machine sleep "$TRIAL_SECONDS"
    [[ $process != 0 && $process == "$(on_machine systemctl show --property MainPID --value farkle)" ]]
}

remove_old_releases() {
    local old
    [[ -z $games_copy ]] || run rm -rf "$games_copy"
    for old in "$OPT"/releases/*; do
        [[ $old == "$OPT/$release" || ! -e $old ]] || run rm -rf "$old"
    done
}

remove() {
    $dry_run || [[ -n $ROOT || $EUID == 0 ]] || fail "this needs root. Run: sudo systemd/install.sh --uninstall"
    [[ ! -e $UNIT ]] || on_machine systemctl stop farkle
    run rm -rf "$OPT" "$COMMAND" "$WANTED" "$UNIT" "$RULE" "$MODULES" "$WIFI"
    on_machine systemctl daemon-reload
}

roll_back() {
    set +e
    trap - ERR
    trap '' INT TERM HUP PIPE
    if $switched; then
        on_machine journalctl --unit farkle --lines 15 --output cat --no-pager >&2
        [[ -n $previous ]] || fail "it is installed, but failed at \"$step_name\". To see why, run: farkle doctor"
        on_machine systemctl stop farkle
        switch_to "$previous"
        run rm -rf "${OPT:?}/$release" # which makes room for the games
        put_games_back || fail "the old version is back, but stopped. Move the games in $games_copy to $STATE, and reboot"
        run sync
    fi
    forget_unproved
    run rm -rf ${release:+"$OPT/$release"} ${games_copy:+"$games_copy"}
    if $stopped; then on_machine systemctl restart farkle; fi
    fail "failed at \"$step_name\"; the cause is above.${previous:+ The old version is still in place, with its games.}"
}

if $uninstall; then
    step "Removing the program and its service" remove
    $dry_run || echo "Removed. The games in /var/lib/farkle and the config in /etc/farkle are kept."
    exit
fi

step "Checking this machine" check_machine
if [[ -e $UNPROVED ]]; then step "Undoing an installation that was cut short" undo_unproved; fi
trap '[[ $BASH_SUBSHELL != 0 ]] || roll_back' ERR INT TERM HUP
step "Keeping the Wi-Fi" keep_wifi
if $offline; then
    step "Checking the packages" check_packages
else
    step "Waiting for the clock" wait_for_clock
    step "Installing packages" install_packages
fi
step "Creating the service user" create_user
step "Building the program" build_release
step "Checking the config" draft_config
if [[ -n $previous ]]; then
    step "Copying the games" copy_games
    step "Installing the service" install_service
    step "Trying the new version" start_service
    previous='' # it has proved itself, so there is no going back from here
    forget_unproved
else
    step "Installing the service" install_service
    rewired=true
fi
step "Setting up the panel" set_up_panel
step "Allowing for routers that mix WPA2 and WPA3" suit_mixed_routers
if $rewired && ! $reboot; then step "Starting the console" start_service; fi
forget_unproved
trap - ERR INT TERM HUP
step "Removing old versions" remove_old_releases

if $dry_run; then
    echo "Nothing was changed."
elif $reboot && $may_reboot; then
    echo "Installed. Rebooting, so that the boot settings take effect. In two minutes, run: farkle doctor"
    on_machine systemd-run --quiet --on-active=2 --timer-property=AccuracySec=1 systemctl reboot # once ssh has ended
elif $reboot; then
    echo "Installed. A reboot is needed for the boot settings to take effect. Run: sudo reboot"
else
    echo "Installed and started."
    # A part that is not wired yet is no failure of the installer's. Offline, first_boot.sh asks for its report.
    $offline || on_machine farkle doctor || true
fi
