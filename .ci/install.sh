# shellcheck shell=bash
# How the scripts of this folder install what they need.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/bouton-ci

# Each argument is COMMAND:PACKAGE or FILE:PACKAGE.
from_debian() {
    local need missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for need; do
        [ -e "${need%:*}" ] || command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs packages of conda-forge into $tools/NAME, which is the first argument.
from_conda() {
    local folder=$tools/$1
    shift
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$*" ] || return 0
    rm -rf "$folder"
    micromamba create -q -y -p "$folder" -c conda-forge "$@" >/dev/null
    echo "$*" >"$folder/installed"
}
