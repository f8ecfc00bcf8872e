#!/usr/bin/env bash
# tests/packages/web.sh PAGE PROGRAM [NODE_OPTION...]: tests the page in each of $BASISLAB_BROWSERS, and compares it
# with the Linux program.
# shellcheck source=tests/packages/web/browser.sh
source "$(dirname "${BASH_SOURCE[0]}")/web/browser.sh"
BASISLAB_WEB_PAGE=$(realpath "$1")
BASISLAB=$(realpath "$2")
export BASISLAB_WEB_PAGE BASISLAB

install_missing xvfb xauth openbox xclip xdotool x11-xkb-utils
status=0
for browser in ${BASISLAB_BROWSERS:-chromium firefox webkit}; do
    install_browser "$browser"
    echo "Testing the page in $browser"
    BASISLAB_BROWSER=$browser xvfb-run -a -s '-screen 0 1400x1050x24' \
        node --test-reporter=spec "${@:3}" "$scripts/suite.js" || status=1
done
exit "$status"
