"""The models of docs/model.md and docs/penalties-and-evidence.md, computed directly in 500-digit arithmetic."""
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Iterable, Optional, Sequence

import mpmath as mp

mp.mp.dps = 500

Vector = list[mp.mpf]
Rows = list[Vector]


@dataclass
class Case:
    group: str
    x: list[float]
    t: list[float]
    basis: str
    order: int
    alpha: float = 5e-3
    beta: float = 11.1
    width: float = 0.1
    domain: tuple[float, float] = (0.0, 1.0)
    extra_options: dict[str, object] = field(default_factory=dict)  # program options, by name

    @property
    def query_points(self) -> list[float]:
        low, high = self.domain
        point_count = 40 if "noise-model" in self.extra_options else 10
        return [low + (high - low) * k / 10 for k in range(11)] + self.x[:point_count]

    def __str__(self) -> str:
        return (f"{self.group}: {self.basis} order {self.order}, N={len(self.x)}, domain={self.domain}, "
                f"width={self.width:.3g}, alpha={self.alpha:.3g}, beta={self.beta:.3g} {self.extra_options or ''}")


def evaluate_splines(u: mp.mpf, order: int) -> Vector:
    """Return B-splines as sums of truncated powers. The end pieces extend beyond the domain."""
    degree = min(order, 3)
    piece_count = order + 1 - degree
    piece_index = min(max(int(mp.floor(u * piece_count)), 0), piece_count - 1)
    return [mp.fsum((-1) ** k * math.comb(degree + 1, k) * (u * piece_count - (j - degree + k)) ** degree
                    for k in range(degree + 2) if j - degree + k <= piece_index <= j) / math.factorial(degree)
            for j in range(1, order + 1)]


def evaluate_haar(u: mp.mpf, j: int) -> mp.mpf:
    cell_count = 2 ** (j.bit_length() - 1)
    half_index = min(max(int(mp.floor((u + 1e-14) * 2 * cell_count)), 0), 2 * cell_count - 1)
    return mp.sqrt(cell_count) * (-1) ** half_index * (half_index // 2 == j - cell_count)


def evaluate_legendre(z: mp.mpf, order: int) -> Vector:
    values = [mp.mpf(1), z]
    for j in range(1, order):
        values.append(((2 * j + 1) * z * values[j] - j * values[j - 1]) / (j + 1))
    return [mp.sqrt(2 * j + 1) * values[j] for j in range(1, order + 1)]


def compute_features(case: Case, x_value: float) -> Vector:
    x, low, high, order = mp.mpf(x_value), mp.mpf(case.domain[0]), mp.mpf(case.domain[1]), case.order
    u, indices = (x - low) / (high - low), range(1, order + 1)
    centres = ((low + high) / 2 if order == 1 else low + (high - low) * j / (order - 1) for j in range(order))
    distances = ((x - centre) / case.width for centre in centres)
    return [mp.mpf(1)] + {
        "polynomial": lambda: [x ** j for j in indices],
        "gaussian": lambda: [mp.exp(-a * a / 2) for a in distances],
        "sigmoid": lambda: [1 / (1 + mp.exp(-a)) for a in distances],
        "fourier": lambda: [(mp.sin if j % 2 else mp.cos)(2 * mp.pi * u * ((j + 1) // 2)) for j in indices],
        "legendre": lambda: evaluate_legendre(2 * u - 1, order),
        "spline": lambda: evaluate_splines(u, order),
        "haar": lambda: [evaluate_haar(u, j) for j in indices],
    }[case.basis]()


def compute_cholesky(gram: Rows, shifts: Sequence[mp.mpf]) -> Rows:
    """Return the rows of the Cholesky factor of gram + diag(shifts)."""
    rows: Rows = []
    for i, gram_row in enumerate(gram):
        row: Vector = []
        for j in range(i):
            row.append((gram_row[j] - mp.fdot(row, rows[j][:j])) / rows[j][j])
        pivot = gram_row[i] + shifts[i] - mp.fdot(row, row)
        if pivot <= 0:
            raise ValueError("not positive definite")
        rows.append(row + [mp.sqrt(pivot)])
    return rows


def substitute_forward(rows: Rows, right_side: Iterable[mp.mpf]) -> Vector:
    solution: Vector = []
    for row, value in zip(rows, right_side):
        solution.append((value - mp.fdot(row[:-1], solution)) / row[-1])
    return solution


def solve_cholesky(rows: Rows, right_side: Iterable[mp.mpf]) -> Vector:
    result = substitute_forward(rows, right_side)
    for i in reversed(range(len(rows))):
        later_indices = range(i + 1, len(rows))
        result[i] = (result[i] - mp.fdot((rows[k][i], result[k]) for k in later_indices)) / rows[i][i]
    return result


class Model:
    """The linear model of one case."""

    def __init__(self, case: Case) -> None:
        self.case, self.weight_count = case, case.order + 1
        self.ridge_lambda = mp.mpf(case.alpha) / case.beta
        rows = {x: compute_features(case, x) for x in {*case.x, *case.query_points}}
        self.phi, self.query_rows = [rows[x] for x in case.x], [rows[x] for x in case.query_points]
        columns = list(zip(*self.phi))
        lower = [[mp.fdot(a, b) for b in columns[:i + 1]] for i, a in enumerate(columns)]
        self.gram = [[lower[max(i, j)][min(i, j)] for j in range(self.weight_count)] for i in range(self.weight_count)]
        self.moment = [mp.fdot(column, case.t) for column in columns]

    @cached_property
    def ridge_factor(self) -> Rows:
        return compute_cholesky(self.gram, [self.ridge_lambda] * self.weight_count)

    @cached_property
    def pseudo_inverse_factor(self) -> Rows:
        """The ridge solution tends to the pseudo-inverse solution as lambda tends to zero."""
        return compute_cholesky(self.gram, [mp.mpf(10) ** int(-0.44 * mp.mp.dps)] * self.weight_count)

    def evaluate_curve(self, weights: Vector) -> list[float]:
        return [float(mp.fdot(query_row, weights)) for query_row in self.query_rows]

    def predict_ml(self) -> list[float]:
        return self.evaluate_curve(solve_cholesky(self.pseudo_inverse_factor, self.moment))

    def compute_posterior(self) -> dict[str, list[float]]:
        alpha, beta = mp.mpf(self.case.alpha), mp.mpf(self.case.beta)
        mean = solve_cholesky(self.ridge_factor, self.moment)
        squared_error = mp.fsum((t - mp.fdot(row, mean)) ** 2 for row, t in zip(self.phi, self.case.t))
        log_evidence = (self.weight_count * mp.log(alpha / beta) + len(self.phi) * mp.log(beta / (2 * mp.pi))
                        - beta * squared_error - alpha * mp.fdot(mean, mean)
                        ) / 2 - mp.log(mp.fprod(row[-1] for row in self.ridge_factor))
        whitened_rows = [substitute_forward(self.ridge_factor, query_row) for query_row in self.query_rows]
        return {"curve": self.evaluate_curve(mean), "log_evidence": [float(log_evidence)],
                "sigma": [float(mp.sqrt((1 + mp.fdot(row, row)) / beta)) for row in whitened_rows]}

    def compute_kernel(self, x: float, other_x: list[float]) -> list[float]:
        weights = solve_cholesky(self.ridge_factor, compute_features(self.case, x))
        return [float(mp.fdot(compute_features(self.case, other), weights)) for other in other_x]

    def count_cancelled_digits(self, rows: Rows) -> float:
        """Return the number of digits that cancel between the columns, given their Cholesky factor `rows`."""
        unit_vectors = ([int(i == j) for i in range(self.weight_count)] for j in range(self.weight_count))
        return float(mp.log10(sum(mp.sqrt(self.gram[j][j]) * mp.norm(substitute_forward(rows, e))
                                  for j, e in enumerate(unit_vectors))))

    def predict_penalized(self, q: float, initial_weights: list[float]) -> list[float]:
        """Run Newton's method from `initial_weights`. Raise ValueError unless it reaches a verified minimum."""
        strength, weights = self.ridge_lambda * q / 2, [mp.mpf(w) for w in initial_weights]

        def compute_penalty_gradient(w: mp.mpf) -> mp.mpf:
            with mp.workdps(30):
                return strength * mp.sign(w) * abs(w) ** (q - 1)

        def invert_penalty_gradient(gradient_term: mp.mpf) -> mp.mpf:
            with mp.workdps(30):
                return mp.sign(gradient_term) * (abs(gradient_term) / strength) ** (1 / mp.mpf(q - 1))

        def compute_negative_gradient() -> Vector:
            return [moment - mp.fdot(gram_row, weights) for moment, gram_row in zip(self.moment, self.gram)]

        def is_stationary(w: mp.mpf, gradient_term: mp.mpf) -> bool:
            if q > 1:
                return abs(invert_penalty_gradient(gradient_term) - w) <= 1e-12 * max(map(abs, weights)) + 1e-190
            return (abs(gradient_term - compute_penalty_gradient(w)) <= 1e-9 * abs(gradient_term) if w
                    else q < 1 or abs(gradient_term) <= strength * (1 + 1e-9))

        negative_gradient = compute_negative_gradient()
        for _ in range(40):
            active_indices = [j for j, w in enumerate(weights) if w]
            curvatures = [(q - 1) * compute_penalty_gradient(weights[j]) / weights[j] for j in active_indices]
            rows = compute_cholesky([[self.gram[i][j] for j in active_indices] for i in active_indices], curvatures)
            previous_weights = list(weights)
            right_side = [negative_gradient[j] - compute_penalty_gradient(weights[j]) for j in active_indices]
            for j, step in zip(active_indices, solve_cholesky(rows, right_side)):
                weights[j] += step
            negative_gradient = compute_negative_gradient()
            if all(map(is_stationary, weights, negative_gradient)):
                return self.evaluate_curve(weights)
            if 1 < q < 2:
                weights = [w if w * previous > 0 else invert_penalty_gradient(gradient_term)
                           for w, previous, gradient_term in zip(weights, previous_weights, negative_gradient)]
                negative_gradient = compute_negative_gradient()
        raise ValueError("the penalized weights are not near a minimum")

    def compute_orthonormal_basis(self) -> mp.matrix:
        """Return orthonormal columns that span those of Φ, by the Gram-Schmidt process."""
        basis: Rows = []
        for column in map(list, zip(*self.phi)):
            column_norm = mp.norm(column)
            for unit_vector in basis:
                projection = mp.fdot(unit_vector, column)
                column = [a - projection * b for a, b in zip(column, unit_vector)]
            if (residual_norm := mp.norm(column)) > column_norm * mp.mpf(10) ** (-mp.mp.dps // 2):
                basis.append([a / residual_norm for a in column])
        return mp.matrix(basis).T


def minimize_absolute_error(q: mp.matrix, t: list[float], initial_fit: list[float]) -> float:
    """Run the simplex method from the points nearest to `initial_fit`, until duality proves the minimum."""
    basic_indices: list[int] = []
    unit_rows: list[mp.matrix] = []
    for n in sorted(range(q.rows), key=lambda n: abs(t[n] - initial_fit[n])):
        row = q[n, :]
        for unit_row in unit_rows:
            row -= mp.fdot(row, unit_row) * unit_row
        if mp.norm(row) > 1e-9:
            basic_indices.append(n)
            unit_rows.append(row / mp.norm(row))
    for _ in range(200):
        tableau = q * mp.matrix([list(q[n, :]) for n in basic_indices]) ** -1
        residuals = mp.matrix(t) - tableau * mp.matrix([t[n] for n in basic_indices])
        multipliers = mp.matrix([0 if n in basic_indices else mp.sign(r) for n, r in enumerate(residuals)]).T * tableau
        k = max(range(q.cols), key=lambda k: abs(multipliers[k]))
        if abs(multipliers[k]) <= 1 + 1e-9:
            return float(mp.norm(residuals, 1))
        rates = tableau[:, k] * mp.sign(multipliers[k])
        basic_indices[k] = min((r / rate, n) for n, (r, rate) in enumerate(zip(residuals, rates))
                               if n not in basic_indices and abs(rate) > 1e-15 and r / rate > 0)[1]
    raise ValueError("the reference simplex did not end")


def find_student_minimum(q: mp.matrix, t: list[float], beta: float, initial_fit: list[float]) -> Optional[list[float]]:
    """Return the fitted values at the local minimum near `initial_fit`, by Newton's method."""
    fitted, columns = q * (q.T * mp.matrix(initial_fit)), [list(q[:, k]) for k in range(q.cols)]
    for _ in range(8):
        residuals = mp.matrix(t) - fitted
        gradient = q.T * mp.matrix([r / (4 + beta * r * r) for r in residuals])
        curvatures = [(4 - beta * r * r) / (4 + beta * r * r) ** 2 for r in residuals]
        hessian = [[mp.fdot(map(mp.fmul, a, curvatures), b) for b in columns] for a in columns]
        # The shift accepts a minimum with a singular Hessian, as between the only two points of a Haar cell.
        step = q * mp.matrix(solve_cholesky(compute_cholesky(hessian, [1e-12] * q.cols), gradient))
        fitted += step
        if mp.norm(step) < 1e-9:
            return list(map(float, fitted))
    return None


def predict_gaussian_process(case: Case) -> dict[str, list[float]]:
    variance, length_scale = mp.mpf(case.extra_options["amplitude"]) ** 2, case.extra_options["length-scale"]

    def compute_covariance(x1: float, x2: float) -> mp.mpf:
        d = abs(mp.mpf(x1) - x2) / length_scale
        return variance * (mp.exp(-d * d / 2) if case.extra_options["kernel"] == "rbf" else
                           (1 + mp.sqrt(3) * d) * mp.exp(-mp.sqrt(3) * d))

    noise_variance = 1 / mp.mpf(case.beta)
    rows = compute_cholesky([[compute_covariance(a, b) for b in case.x[:i + 1]] for i, a in enumerate(case.x)],
                            [noise_variance] * len(case.x))
    targets = substitute_forward(rows, case.t)
    whitened_rows = [substitute_forward(rows, (compute_covariance(x, a) for a in case.x)) for x in case.query_points]
    return {"curve": [float(mp.fdot(e, targets)) for e in whitened_rows],
            "sigma": [float(mp.sqrt(variance + noise_variance - mp.fdot(e, e))) for e in whitened_rows]}
