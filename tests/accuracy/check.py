#!/usr/bin/python3
"""Compare the program's fits with a 500-digit reference on generated cases.

    ./check.py PATH/TO/basislab [--seed S ...] [--group NAME ...]

The error of each reported value must be at most 1e-6 * max(1, |reference|). The program may omit a fit only in an
ill-conditioned group, and only if the reference finds that many digits cancel. Any seed must pass.
"""
import argparse
import csv
import json
import math
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Iterator, Optional

import mpmath as mp

sys.dont_write_bytecode = True
from cases import ILL_CONDITIONED_GROUPS, generate_cases  # noqa: E402
from reference import Case, Model, predict_gaussian_process, minimize_absolute_error, find_student_minimum  # noqa: E402

TOLERANCE = 1e-6
# Of the program's 64 digits, the result needs 8, and some problems lose the cancelled digits twice.
MAX_CANCELLED_DIGITS = 40


def compare_values(name: str, actual: Optional[list[float]], expected: list[float]) -> Iterator[str]:
    if not isinstance(actual, list) or len(actual) != len(expected) or None in actual:
        yield f"{name} is missing"
    elif errors := [error for a, e in zip(actual, expected) if not (error := abs(a - e) / max(1, abs(e))) <= TOLERANCE]:
        yield f"{name} off by {max(errors):.1e}"


def run_program(binary: str, case: Case, *arguments: str) -> str:
    """Return the content of the program's output file if it writes one, or else its standard output."""
    options = {"basis": case.basis, "order": case.order, "width": case.width, "alpha": case.alpha,
               "beta": case.beta, "domain": "%r,%r" % case.domain, **case.extra_options}
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "points.csv").write_text("x,t\n" + "".join(f"{x!r},{t!r}\n" for x, t in zip(case.x, case.t)))
        process = subprocess.run([binary, arguments[0], "points.csv", *arguments[1:],
                                  *(f"--{key}={value}" for key, value in options.items())],
                                 cwd=directory, capture_output=True, text=True, timeout=120)
        if process.returncode:
            raise ValueError(f"exit {process.returncode}: {process.stderr.strip()}")
        output_path = Path(directory, "out.csv")
        return output_path.read_text(encoding="utf-8-sig") if output_path.exists() else process.stdout


def check_omission(name: str, model: Model, is_regularized: bool) -> Iterator[str]:
    """Yield an error for the omitted fit `name`, unless it needs nearly 64 digits or more."""
    if model.case.group in ILL_CONDITIONED_GROUPS:
        distinct_count = len(set(model.case.x))
        uses_ridge = is_regularized or distinct_count < model.weight_count
        digit_count = model.count_cancelled_digits(model.ridge_factor if uses_ridge else model.pseudo_inverse_factor)
        if not is_regularized and distinct_count < model.weight_count and model.case.basis == "polynomial":
            interpolating_model = Model(replace(model.case, order=distinct_count - 1))
            digit_count = max(digit_count,
                              interpolating_model.count_cancelled_digits(interpolating_model.pseudo_inverse_factor))
        # Least squares must also resolve the tails of narrow basis functions, however small.
        has_tiny_values = not is_regularized and min(abs(value) for row in model.phi for value in row) < 1e-100
        if digit_count > MAX_CANCELLED_DIGITS or (has_tiny_values and model.case.basis in ("gaussian", "sigmoid")):
            return
    yield f"{name} is left out"


def check_linear_fits(report: dict, model: Model) -> Iterator[str]:
    if report["ml"]["exact"]:
        yield from compare_values("ML curve", report["ml"]["curve"], model.predict_ml())
    else:
        yield from check_omission("ML", model, is_regularized=False)
    if posterior := report["posterior"]["exact"] and report["posterior"]:
        posterior["log_evidence"] = [posterior["log_evidence"]]
        for key, expected in model.compute_posterior().items():
            yield from compare_values(f"MAP {key}", posterior[key], expected)
    else:
        yield from check_omission("MAP", model, is_regularized=True)


def check_penalized_fit(fit: dict, model: Model) -> Iterator[str]:
    if fit["converged"]:
        yield from compare_values("penalized curve", fit["curve"],
                                  model.predict_penalized(model.case.extra_options["q"], fit["weights"]))
    else:
        yield from check_omission(f"the penalized fit ({fit['note']})", model, is_regularized=True)


def check_robust_fit(fit: dict, model: Model) -> Iterator[str]:
    if not fit["converged"]:
        yield from check_omission(f"the robust fit ({fit['note']})", model, is_regularized=False)
        return
    t, fitted, q = model.case.t, fit["curve"][-len(model.case.t):], model.compute_orthonormal_basis()
    with mp.workdps(40):
        yield from compare_values("the robust curve's projection", fitted, list(q * (q.T * mp.matrix(fitted))))
        if model.case.extra_options["noise-model"] == "laplace":
            error = math.fsum(abs(a - b) for a, b in zip(t, fitted))
            yield from compare_values("absolute error", [error], [minimize_absolute_error(q, t, fitted)])
        else:
            yield from compare_values("Student curve", fitted,
                                      find_student_minimum(q, t, model.case.beta, fitted) or [])


def check_kernel(binary: str, model: Model) -> Iterator[str]:
    lines = run_program(binary, model.case, "export", "--view=kernel", "-o", "out.csv").splitlines()
    rows = list(csv.DictReader(line for line in lines if not line.startswith("#")))
    if not rows or "kernel" not in rows[0]:
        yield from check_omission("the kernel", model, is_regularized=True)
        return
    low, high = model.case.domain
    probe = low + model.case.extra_options["probe"] * (high - low)
    for x, kernel, sampled_rows in (("point_x", "point_kernel", rows), ("x", "kernel", rows[::len(rows) // 8])):
        x_values, values = ([float(row[name] or "nan") for row in sampled_rows if row[x]] for name in (x, kernel))
        yield from compare_values(kernel, values, model.compute_kernel(probe, x_values))


def check_gaussian_process(fit: dict, case: Case) -> Iterator[str]:
    with mp.workdps(100):
        expected = predict_gaussian_process(case)
    yield from compare_values("process curve", fit["curve"], expected["curve"])
    yield from compare_values("process sigma", [a / e for a, e in zip(fit["sigma"], expected["sigma"])],
                              [1] * len(case.query_points))


def check_case(binary: str, case: Case) -> list[str]:
    # The tails of narrow basis functions are very small, and the normal equations square them.
    mp.mp.dps = 1200 if case.width < 0.04 * (case.domain[1] - case.domain[0]) else 500
    try:
        report = json.loads(run_program(binary, case, "fit", "--json",
                                        "--at=" + ",".join(map(repr, case.query_points))))
        model = Model(case)
        return [*check_linear_fits(report, model),
                *(check_penalized_fit(report["penalized"], model) if "q" in case.extra_options else ()),
                *(check_robust_fit(report["robust"], model) if "noise-model" in case.extra_options else ()),
                *(check_kernel(binary, model) if "probe" in case.extra_options else ()),
                *(check_gaussian_process(report["gp"], case) if "kernel" in case.extra_options else ())]
    except (ValueError, KeyError, TypeError, subprocess.TimeoutExpired) as error:
        return [repr(error)]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("--seed", type=int, nargs="+", default=[1])
    parser.add_argument("--group", nargs="+", help="only the cases of these groups")
    arguments = parser.parse_args()
    seeded_cases = [(seed, case) for seed in arguments.seed for case in generate_cases(seed)
                    if not arguments.group or case.group in arguments.group]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(check_case, arguments.binary), (case for _, case in seeded_cases)))
    failures = [f"seed {seed}, {case}: {'; '.join(errors)}"
                for (seed, case), errors in zip(seeded_cases, results) if errors]
    print(*failures, f"{len(results) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
