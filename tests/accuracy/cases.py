"""Seeded cases for check.py: typical classroom problems, and ill-conditioned ones."""
import math
import random
from typing import Any, Iterator, Union

from reference import Case

BASES = ("polynomial", "gaussian", "sigmoid", "fourier", "legendre", "spline", "haar")
UNIT, THOUSAND, DECADE, CENTURY = (0.0, 1.0), (0.0, 1000.0), (2011.0, 2020.0), (1896.0, 2020.0)
# In these groups the program may omit a fit, if the reference finds that it needs nearly 64 digits or more.
ILL_CONDITIONED_GROUPS = ("extreme", "large x", "narrow", "penalized", "robust", "kernel")


class CaseGenerator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def draw_log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.random.uniform(math.log(low), math.log(high)))

    def make_case(self, group: str, x: Union[int, list[float]], basis: str, order: int,
                  domain: tuple[float, float] = UNIT, **options: Any) -> Case:
        low, high = domain
        x = [self.random.uniform(low, high) for _ in range(x)] if isinstance(x, int) else x
        t = [math.sin(2 * math.pi * (v - low) / (high - low)) + self.random.gauss(0, 0.3) for v in x]
        defaults = {"alpha": self.draw_log_uniform(1e-10, 1e3), "beta": self.draw_log_uniform(0.1, 1e4),
                    "width": (high - low) / 10}
        return Case(group, x, t, basis, order, domain=domain, **(defaults | options))

    def make_random_size_case(self, group: str, basis: str, domain: tuple[float, float],
                              max_order: int, **options: Any) -> Case:
        """Return a case with a random order and point count, which may be below the weight count."""
        order, point_count = self.random.randint(1, max_order), self.random.randint(2, 30)
        return self.make_case(group, point_count, basis, order, domain, **options)

    def generate_settings(self) -> Iterator[tuple[str, tuple[float, float], dict[str, float]]]:
        """Yield each basis on a random domain, polynomials on large x, and local bases with a small width."""
        for basis in BASES:
            yield basis, self.random.choice((UNIT, THOUSAND, CENTURY)), {}
        for domain in (THOUSAND, DECADE, CENTURY):
            yield "polynomial", domain, {}
        for basis in ("gaussian", "sigmoid"):
            yield basis, UNIT, {"width": self.draw_log_uniform(0.002, 0.03)}


def generate_classroom_cases(generator: CaseGenerator) -> Iterator[Case]:
    for order in (0, 1, 3, 5, 9):
        for point_count in (10, 15, 100):
            yield generator.make_case("textbook", point_count, "polynomial", order)
    for order in (9, 12, 15, 18, 21, 24):
        yield generator.make_case("interpolating", order + 1, "polynomial", order)
        yield generator.make_case("interpolating", [k / order for k in range(order + 1)], "polynomial", order)
    for order in (12, 16, 20, 25, 30):
        yield generator.make_case("high order", 2 * order, "polynomial", order)
        yield generator.make_case("high order", 150, "polynomial", order)
    for point_count, order in ((1, 0), (1, 9), (2, 9), (4, 9), (10, 15), (10, 30), (15, 20), (20, 30)):
        yield generator.make_case("few points", point_count, "polynomial", order)
    for point_count, order, domain in ((3, 30, (0.0, 100.0)), (5, 30, (-3.0, 7.0)), (10, 20, (0.0, 100.0)),
                                       (10, 20, (-100.0, 100.0)), (5, 20, (0.0, 1e-3))):
        yield generator.make_case("few points in other units", point_count, "polynomial", order, domain)
    for distinct_count, order in ((1, 1), (2, 2), (3, 9), (6, 4), (8, 12)):
        distinct_x = [generator.random.random() for _ in range(distinct_count)]
        yield generator.make_case("repeated x", distinct_x * generator.random.randint(2, 9), "polynomial", order)
    for order in (1, 3, 5, 7, 9):
        yield generator.make_case("years", [float(y) for y in range(1896, 2024, 4)], "polynomial", order,
                                  (1896.0, 2020.0))
    for point_count in (1, 2, 4, 25, 100):
        yield generator.make_case("local bases", point_count, "gaussian", 9)
        yield generator.make_case("local bases", point_count, "sigmoid", 9)
    for basis, order, width in (("gaussian", 24, 0.05), ("gaussian", 24, 0.1), ("gaussian", 12, 0.5),
                                ("sigmoid", 20, 0.1), ("sigmoid", 12, 0.3)):
        for point_count in (25, 60):
            yield generator.make_case("local bases", point_count, basis, order, width=width)
    for point_count, order in ((3, 6), (10, 4), (21, 20), (25, 30), (60, 30)):
        yield generator.make_case("fourier", point_count, "fourier", order)
    for order, domain in ((9, (0.0, 1.0)), (30, (0.0, 1.0)), (14, (1896.0, 2020.0))):
        yield generator.make_case("many points", 400, "polynomial", order, domain)
    for basis, width, point_count in (("gaussian", 1.0, 40), ("sigmoid", 1.0, 40),
                                      ("gaussian", 0.005, 12), ("polynomial", 1, 31)):
        yield generator.make_case("extreme", point_count, basis, 30, width=width)
    for basis in ("legendre", "spline", "haar"):
        for point_count, order in ((3, 2), (6, 12), (30, 9), (25, 24)):
            yield generator.make_case("other bases", point_count, basis, order,
                                      generator.random.choice((UNIT, THOUSAND, CENTURY)))


def generate_ill_conditioned_cases(generator: CaseGenerator) -> Iterator[Case]:
    for domain in (THOUSAND, DECADE, CENTURY) * 3:
        yield generator.make_random_size_case("large x", "polynomial", domain, 30)
    for basis in ("gaussian", "gaussian", "sigmoid") * 2:
        yield generator.make_random_size_case("narrow", basis, UNIT, 12, width=generator.draw_log_uniform(0.002, 0.03))
    for basis, domain, width in generator.generate_settings():
        for q in (1, generator.random.choice((0.5, 0.8, 2.5, 4)), round(generator.random.uniform(1.05, 1.95), 2)):
            yield generator.make_random_size_case("penalized", basis, domain, 18, extra_options={"q": q}, **width)
        order = generator.random.randint(0, 12)
        yield generator.make_case("robust", order + generator.random.randint(2, 15), basis, order, domain, **width,
                                  beta=generator.draw_log_uniform(0.1, 100),
                                  extra_options={"noise-model": generator.random.choice(("laplace", "student"))})
        yield generator.make_random_size_case("kernel", basis, domain, 20,
                                              extra_options={"probe": generator.random.random()}, **width)
    for kernel in ("rbf", "matern32"):
        for domain in (UNIT, THOUSAND, DECADE, CENTURY):
            extra_options = {"kernel": kernel, "amplitude": generator.draw_log_uniform(0.1, 100),
                             "length-scale": generator.draw_log_uniform(0.002, 2) * (domain[1] - domain[0])}
            beta = generator.draw_log_uniform(0.1, 1e4 if domain == UNIT else 1e30)
            yield generator.make_random_size_case("process", "legendre", domain, 1, beta=beta, alpha=beta,
                                                  extra_options=extra_options)


def generate_precision_limit_cases(generator: CaseGenerator) -> Iterator[Case]:
    """Yield cases in which ML needs more than 64 digits, and the regularized fits nearly 64."""
    years = [2001.0 + k for k in range(20)]
    yield generator.make_case("large x", years, "polynomial", 25, (2001.0, 2020.0), alpha=5e-3, beta=11.1)
    for extra_options in ({"q": 1}, {"q": 4}, {"noise-model": "laplace"}):
        yield generator.make_case("large x", 17, "polynomial", generator.random.randint(9, 15), (1e6, 1e6 + 10),
                                  extra_options=extra_options)


def generate_cases(seed: int) -> list[Case]:
    generator = CaseGenerator(seed)
    return [*generate_classroom_cases(generator), *generate_ill_conditioned_cases(generator),
            *generate_precision_limit_cases(generator)]
