#!/usr/bin/env bash
# Sourced by the scripts that drive a browser. Installs Selenium into the cache.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tools/node.sh
source "$scripts/../../../tools/node.sh"

use_node_packages selenium-webdriver@4.55.0

# install_browser chromium|firefox|webkit: installs it and its WebDriver server.
install_browser() {
    case $1 in
    chromium) install_missing chromium chromium-driver ;;
    firefox)
        install_missing firefox-esr libgl1-mesa-dri libegl-mesa0
        local directory=$cache/geckodriver-0.37.1
        [[ -x $directory/bin/geckodriver ]] || create_conda_environment "$directory" geckodriver=0.37.1
        export GECKODRIVER=$directory/bin/geckodriver
        ;;
    webkit) install_missing webkit2gtk-driver libgl1-mesa-dri libegl-mesa0 ;;
    *)
        echo "Unknown browser \"$1\": expected chromium, firefox or webkit." >&2
        return 1
        ;;
    esac
}
