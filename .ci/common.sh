# shellcheck shell=bash
# Shared by the scripts in this folder. Each works from the top of the checkout, with a scratch
# folder that is removed when it ends.
set -Eeuo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
server=
trap 'stop_server; rm -rf "$scratch"' EXIT
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR

step() { printf '\n== %s\n' "$*"; }

has() { command -v "$1" >/dev/null; }

fail() {
    echo "$*" >&2
    exit 1
}

# Only a CI machine is changed without asking.
install_debian() {
    [[ ${CI:-} == true ]] || fail "Install these Debian packages or their like first: $*"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

need_uv() {
    has uv && return
    python3 -c 'import ensurepip' 2>/dev/null || install_debian ca-certificates python3-venv
    python3 -m venv "$scratch/uv"
    "$scratch/uv/bin/pip" install -q uv
    mkdir "$scratch/bin"
    ln -s "$scratch/uv/bin/uv" "$scratch/bin/uv"
    PATH=$scratch/bin:$PATH
}

need_browser() {
    has "${CHROMIUM:-chromium}" || install_debian chromium
    [[ -n $(fc-list :lang=ja 2>/dev/null) ]] || install_debian fontconfig fonts-noto-cjk
    has firefox-esr || has firefox || install_debian firefox-esr
    { has WebKitWebDriver && has Xvfb; } || install_debian webkit2gtk-driver xvfb
    has npm || install_debian npm
}

create_conda_environment() {
    has micromamba || fail "Install micromamba first."
    micromamba create -q -y -p "$scratch/env" -f "$1"
    PATH=$scratch/env/bin:$PATH
    python --version
}

browser_tests() {
    need_browser
    pytest -m browser
}

# Starts a command that serves JupyterLab on loopback, and sets $address.
start_server() {
    has curl || install_debian curl
    local port
    port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    token=$(python -c 'import secrets; print(secrets.token_hex())')
    address=http://127.0.0.1:$port
    JUPYTER_TOKEN=$token "$@" --no-browser --allow-root --ip 127.0.0.1 --port "$port" \
        --ServerApp.port_retries=0 >"$scratch/server.log" 2>&1 &
    server=$!
    for _ in {1..240}; do
        curl --silent --noproxy '*' --output /dev/null "$address" && return
        kill -0 "$server" 2>/dev/null || break
        sleep 0.5
    done
    fail "JupyterLab did not start: $(cat "$scratch/server.log")"
}

stop_server() {
    [[ -n $server ]] || return 0
    kill "$server" 2>/dev/null || true
    wait "$server" || true
    server=
}

# The server at $address$1 sends a newcomer to the notebook $2, has it, and cleans saved lessons.
expect_start_page() {
    local get=(curl --silent --show-error --fail --noproxy '*' --output /dev/null) landing
    landing=$("${get[@]}" --write-out '%{redirect_url}' "$address$1")
    [[ $landing == "$address${1}lab/tree/$2"* ]] || fail "JupyterLab opens on $landing, not on $2"
    "${get[@]}" --header "Authorization: token $token" "$address${1}api/contents/$2"
    grep -q "metricslib.saving | extension was successfully loaded" "$scratch/server.log" ||
        fail "The hook for saving is not loaded: $(cat "$scratch/server.log")"
    echo "JupyterLab opens on $2"
}
