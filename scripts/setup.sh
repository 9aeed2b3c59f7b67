#!/bin/sh
# Creates .venv and installs whatever is missing. With "dev", also what the tests need.
set -eu
cd "$(dirname "$0")/.."

extra=${1:-}
python=${PYTHON:-python3}
# A copy of pyproject.toml as it was when last installed.
stamp=.venv/installed${extra:+-$extra}.toml

have() { command -v "$1" >/dev/null 2>&1; }
python_can() { "$python" -c "$1" >/dev/null 2>&1; }
fail() { printf '%s\n' "$@" >&2; exit 1; }
run() { echo "+ $*" >&2; "$@"; }

manager=
for candidate in apt-get dnf pacman zypper apk brew; do
    if have "$candidate"; then manager=$candidate; break; fi
done

# Adds to $missing the package that this system's manager has for a need.
missing=
need() {
    case $manager:$1 in
        apt-get:venv) package=python$version-venv ;;
        apt-get:python-headers) package=python$version-dev ;;
        apt-get:compiler) package=build-essential ;;
        apt-get:cairo) package=libcairo2-dev ;;
        apt-get:pango) package=libpango1.0-dev ;;
        apt-get:chinese-font) package=fonts-wqy-microhei ;;
        dnf:chinese-font | zypper:chinese-font) package=wqy-microhei-fonts ;;
        pacman:chinese-font) package=wqy-microhei ;;
        apk:chinese-font) package=font-wqy-zenhei ;;
        dnf:cairo | dnf:pango | zypper:cairo | zypper:pango) package=$1-devel ;;
        dnf:python-headers | zypper:python-headers) package=python3-devel ;;
        apk:cairo | apk:pango) package=$1-dev ;;
        apk:python-headers) package=python3-dev ;;
        apk:compiler) package=build-base ;;
        pacman:pkg-config | apk:pkg-config) package=pkgconf ;;
        *:venv | *:python-headers) package=python3 ;;
        *:compiler) package=gcc ;;
        *) package=$1 ;;
    esac
    case "$missing " in *" $package "*) ;; *) missing="$missing $package" ;; esac
}

# pycairo and ManimPango have no wheels for Linux, so pip compiles them.
find_missing_build_tools() {
    python_can 'import sys; assert sys.version_info >= (3, 11)' ||
        fail "kmeans-clips needs Python 3.11 or later, and '$python' is missing or older." \
            "Name another, as in: make demo PYTHON=python3.12"
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    [ -x .venv/bin/pip ] || python_can 'import ensurepip, venv' || need venv
    python_can 'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' ||
        need python-headers
    echo '#include <stdlib.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 || need compiler
    have pkg-config || need pkg-config
    pkg-config --exists cairo 2>/dev/null || need cairo
    pkg-config --exists pangocairo 2>/dev/null || need pango
}

# shellcheck disable=SC2086  # $sudo and $missing are lists of words.
install_missing() {
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    case $manager in
        apt-get)
            [ -z "$sudo" ] || have sudo ||
                fail "Some system packages are missing. Run this as root, then make again:" \
                    "  apt-get update && apt-get install$missing"
            # One unreachable source fails the update, but need not stop the install.
            run $sudo apt-get update || true
            run $sudo env DEBIAN_FRONTEND=noninteractive \
                apt-get install -y --no-install-recommends $missing
            return ;;
        dnf | zypper) line="${sudo:+sudo }$manager install" ;;
        pacman) line="${sudo:+sudo }pacman -S --needed" ;;
        apk) line="${sudo:+sudo }apk add" ;;
        brew) line="brew install" ;;
        *) fail "Install these with their development headers, then run make again:" " $missing" ;;
    esac
    fail "Some system packages are missing. Run this, then make again:" "  $line$missing"
}

is_installed() { [ -x .venv/bin/python ] && cmp -s pyproject.toml "$stamp"; }

[ ! -x .venv/bin/pip ] || [ ! -x .venv/bin/python ] || python=.venv/bin/python
is_installed || find_missing_build_tools
if [ "$extra" = dev ]; then
    have chromium || have chromium-browser || [ -d /Applications/Chromium.app ] || need chromium
    # macOS comes with one.
    [ -d /System/Library/Fonts ] || fc-list :lang=zh 2>/dev/null | grep -q . || need chinese-font
fi
[ -z "$missing" ] || install_missing

if ! is_installed; then
    [ "$python" = .venv/bin/python ] || run "$python" -m venv .venv
    run .venv/bin/python -m pip install --disable-pip-version-check -e ".${extra:+[$extra]}"
    cp pyproject.toml .venv/installed.toml
    cp pyproject.toml "$stamp"
fi
