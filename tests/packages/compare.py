#!/usr/bin/python3
"""Compare the program for Windows with that for Linux: the points of a seed, and the time that they compute.

    ./compare.py LINUX WINDOWS

Times are processor time, less that of a start, and the least of several runs taken in turns. They are
reported, and fail nothing.
"""
import csv
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET_RATIO = 1.5
RUNS = 3
# The C libraries round sines and logarithms differently in the last bit.
TOLERANCE = 1e-14
START = "--view=weights"
STUDIES = [
    "--view=bias-variance-order --points=300 --datasets=2000",
    "--view=errors-order --points=100000 --order=30",
    "--view=bias-variance-width --basis=gaussian --order=24 --points=100 --datasets=1000",
    "--view=bias-variance-lambda --fit=penalized --q=1 --points=25 --datasets=500",
    "--view=errors-length-scale --fit=gp --kernel=rbf --points=600",
]


def export_view(program: str, options: str) -> tuple[list[dict[str, str]], float]:
    """The rows of the view, and the seconds that they took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([program, "export", *options.split(), "-o", "out.csv"], cwd=directory, check=True)
        lines = Path(directory, "out.csv").read_text(encoding="utf-8-sig").splitlines()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return list(csv.DictReader(line for line in lines if not line.startswith("#"))), seconds


def generate_points(program: str, seed: int) -> list[float]:
    rows, _ = export_view(program, f"--seed={seed} --points=1000 --spacing=random")
    return [float(row[name]) for row in rows for name in ("point_x", "point_t") if row[name]]


def have_equal_points(linux: str, windows: str) -> bool:
    gaps = [abs(a - b) for seed in (0, 9, 2**32 - 1)
            for a, b in zip(generate_points(linux, seed), generate_points(windows, seed))]
    print(f"Of {len(gaps)} coordinates, {sum(gap > 0 for gap in gaps)} differ, by at most {max(gaps):.1e}")
    return len(gaps) == 6000 and max(gaps) <= TOLERANCE


def measure_min_times(linux: str, windows: str, options: str) -> tuple[float, float]:
    runs = [(export_view(linux, options)[1], export_view(windows, options)[1]) for _ in range(RUNS)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


def report_times(linux: str, windows: str) -> None:
    starts = measure_min_times(linux, windows, START)
    print(f"Linux  Windows  ratio  (a start takes {starts[0]:.2f} s and {starts[1]:.2f} s)")
    ratios = []
    for options in STUDIES:
        times = measure_min_times(linux, windows, options)
        on_linux, on_windows = (time - start for time, start in zip(times, starts))
        ratios.append(on_windows / on_linux)
        print(f"{on_linux:4.2f} s  {on_windows:4.2f} s  {ratios[-1]:5.2f}  {options}", flush=True)
    print(f"{sum(ratio > TARGET_RATIO for ratio in ratios)} of {len(ratios)} miss the target of {TARGET_RATIO}")


if __name__ == "__main__":
    report_times(*sys.argv[1:])
    sys.exit(not have_equal_points(*sys.argv[1:]))
