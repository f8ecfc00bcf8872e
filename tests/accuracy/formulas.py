#!/usr/bin/python3
"""Run the NumPy code that `basislab export` writes, and compare it with the predictions of `basislab fit`."""
import csv
import decimal
import json
import runpy
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np

BASES = ("polynomial", "gaussian", "sigmoid", "fourier", "legendre", "spline", "haar")
SETTINGS = (
    "--order=0",
    "--order=1",
    "--order=9",
    "--order=30 --points=31 --spacing=random --width=0.2",
    "--order=20 --points=21 --width=0.4",
    "--order=5 --domain=1990,2020 --truth=(x-2000)^2 --standardize",
    "--order=3 --intercept=none --scale-features=sample",
)
UNARY_FUNCTIONS = "abs acos asin asinh atan atanh cos cosh exp ln log log10 log2 sin sinh sqrt tan tanh".split()
TERM_LISTS = (
    ";".join(f"{name}(0.1+0.8x)" for name in UNARY_FUNCTIONS),
    "acosh(1+x); atan2(x,0.3); avg(x,1,x^3); sum(x,x^2,2); min(x,0.5,2x^2); max(x,0.6); rint(5x); sign(x-0.3)",
    "-x^2; 2^-x^2; 2^x^2; (2^x)^2; e^-2x; x²^2; 1-(x-x³); x/-2/(x+1); 1/(2/(x+1))^3; -(x+π)*+x; 010*.5e1x^4",
    "0.2<x<0.6; (x>0.3)-(x>=0.7); (x<0.4)+(x<=0.8); x==0 || x>0.9 && x!=1; x<0.2 ? 1 : x<0.5 ? x : -x; x ? 1/x : 0",
    "j>0 ? cos(x/j) : 1/(j-1)*x for j=0..M; j^2*x^(j+7) for j=-2..-1",
)
# Python would run these names if an export inserted them unescaped.
TEXT_INPUT = 'shelf"]);raise SystemExit(3)#'
LEVELS = ("Bad\\", 'Good" + str(1/0) + "', "Médium")
TABLE_SETTINGS = (
    *([f"--basis={basis}", "--order=3"] for basis in BASES),
    ["--order=2", "--interactions", "--intercept=free", "--scale-features=population"],
    ["--order=2", "--intercept=none"],
    ["--order=2", "--intercept=none", "--scale-features=sample", "--standardize=off"],
    ["--order=7"],
    ["--basis=fourier", "--order=20", "--standardize=off"],
    [f"--terms=ln(`unit price`); `{TEXT_INPUT}`*(year-2000)", "--scale-features=sample"],
)


def is_reproduced(binary: str, options: list[str], query_option: str, inputs: list) -> bool:
    """Call each function on each of `inputs` in two threads, and check that the Decimal precision is unchanged."""
    expected = json.loads(subprocess.check_output([binary, "fit", "--json", query_option, *options]))
    precision = decimal.getcontext().prec
    with tempfile.TemporaryDirectory() as output_directory:
        subprocess.check_call([binary, "export", "-o", output_directory + "/fit.py", *options])
        module = runpy.run_path(output_directory + "/fit.py")
    with ThreadPoolExecutor(1) as executor:
        curves = [(curve, expected[key]["curve"]) for name, key in (("y_ml", "ml"), ("y_map", "posterior"))
                  for x in inputs for curve in (module[name](x), executor.submit(module[name], x).result())]
    return decimal.getcontext().prec == precision and all(np.allclose(*pair, rtol=1e-6, atol=1e-6) for pair in curves)


def make_generated_case(options: list[str]) -> tuple:
    """Return the arguments of `is_reproduced` for generated points with one input."""
    x = np.linspace(*((1990, 2020) if "--standardize" in options else (0, 1)), 23)
    return options, "--at=" + ",".join(repr(float(value)) for value in x), [x]


def make_table_cases(path: str) -> list[tuple]:
    """Write a table with two numeric inputs and a categorical one to `path`, and return the cases that fit it."""
    generator = np.random.default_rng(1)
    row_count = 60
    columns = {"year": generator.uniform(1990, 2020, row_count).tolist(),
               "unit price": generator.uniform(1, 9, row_count).tolist(),
               TEXT_INPUT: [LEVELS[n % 3] for n in range(row_count)]}
    rows = list(zip(*columns.values()))
    with open(path, "w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([(*columns, "sales"), *((*row, generator.normal(row[1])) for row in rows)])
    return [([path, "--x-column=all", "--t-column=sales", *settings], "--predict=" + path, [rows, columns])
            for settings in TABLE_SETTINGS]


def main() -> bool:
    """Print the failed cases, and return whether there are any."""
    cases = [make_generated_case([f"--basis={basis}", *settings.split()]) for basis in BASES for settings in SETTINGS]
    cases += [make_generated_case([f"--terms={terms}", "--order=2"]) for terms in TERM_LISTS]
    with tempfile.TemporaryDirectory() as table_directory:
        cases += make_table_cases(table_directory + "/sales.csv")
        failures = [" ".join(case[0]) for case in cases if not is_reproduced(sys.argv[1], *case)]
    print(*failures, f"{len(cases) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
