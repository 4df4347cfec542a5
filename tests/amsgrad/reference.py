"""AMSGrad a second time, in mpmath, sharing no arithmetic and no step with the exact optimiser."""

from itertools import combinations

from mpmath import fsum, mpf, sqrt, workdps

from proofcheck.amsgrad import Box


def number(rational):
    return mpf(int(rational.exact.p)) / int(rational.exact.q)


def onto_simplex(y, q):
    """By brute force, for positive weights: the best of the projections onto the faces' planes."""
    d, feasible = len(y), []
    for face in (face for size in range(d) for face in combinations(range(d), size + 1)):
        level = (fsum(y[i] for i in face) - 1) / fsum(1 / q[i] for i in face)
        p = [y[i] - level / q[i] if i in face else mpf(0) for i in range(d)]
        if min(p) >= 0:
            feasible.append(p)
    return min(feasible, key=lambda p: fsum(q[i] * (p[i] - y[i]) ** 2 for i in range(d)))


def iterates(run):
    """x_2, …, x_{T+1}, from the run's inputs alone."""
    alpha, beta2 = number(run.optimiser.alpha), number(run.optimiser.beta2)
    x = list(map(number, run.x[1]))
    m, v, vhat = ([mpf(0)] * run.d for _ in range(3))
    for t in range(1, run.T + 1):
        b = mpf(run.b[t].decimal(120))
        for i, g in enumerate(map(number, run.g[t])):
            m[i] = b * m[i] + (1 - b) * g
            v[i] = beta2 * v[i] + (1 - beta2) * g**2
            vhat[i] = max(vhat[i], v[i])
            if vhat[i] > 0:
                x[i] -= alpha / sqrt(t) * m[i] / sqrt(vhat[i])
        if isinstance(run.domain, Box):
            low, high = run.domain.low, run.domain.high
            x = [min(max(x[i], number(low[i])), number(high[i])) for i in range(run.d)]
        else:
            x = onto_simplex(x, list(map(sqrt, vhat)))
        yield list(x)


def agrees(run):
    """Whether each coordinate of each iterate agrees to 50 digits. Below 1e-60, mpmath has only noise."""
    with workdps(120):
        return all(
            abs(mpf(exact.decimal(55)) - reference) <= mpf("1e-50") * max(abs(reference), mpf("1e-60"))
            for t, x in enumerate(iterates(run), 2)
            for exact, reference in zip(run.x[t], x, strict=True)
        )
