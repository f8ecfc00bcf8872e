#!/usr/bin/env bash
# Sourced by the scripts that run Node.js.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

require_version Node.js "$(node --version 2>/dev/null | tr -d v)" 26 nodejs=26

# use_node_packages NAME@VERSION...: installs them into the cache unless they are there, and puts them on NODE_PATH
# and their programs on PATH.
use_node_packages() {
    local directory=$cache/node/${1/@/-}
    npm ls --prefix "$directory" "$@" &>/dev/null ||
        npm install --silent --no-audit --no-fund --save-exact --prefix "$directory" "$@"
    export NODE_PATH=$directory/node_modules PATH=$directory/node_modules/.bin:$PATH
}
