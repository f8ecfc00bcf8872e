#!/usr/bin/env bash
# tests/packages/web_bench.sh [PAGE]: times the page's sliders and its start, in one run with the Python peers.
# shellcheck source=tests/packages/web/browser.sh
source "$(dirname "${BASH_SOURCE[0]}")/web/browser.sh"
root=$(cd "$scripts/../../.." && pwd)
page=$(realpath "${1:-$root/build/BasisLab.html}")

install_browser chromium
install_missing xvfb xauth python3-sklearn python3-matplotlib python3-pyqt6 python3-pyqtgraph
run_with_display() {
    xvfb-run -a -s '-screen 0 1920x1200x24' "$@"
}
draws=$(OPENBLAS_NUM_THREADS=1 run_with_display "$root/tests/bench/peers.py" draws)
if [[ -n ${BASISLAB_BENCH:-} ]]; then
    start=$(run_with_display "$BASISLAB_BENCH" --json program.start-python)
else
    start=$(run_with_display "$root/run" bench --json program.start-python)
fi
node "$scripts/bench.js" "$page" "$draws" "$start"
