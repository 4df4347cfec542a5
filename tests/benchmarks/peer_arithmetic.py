"""The same runs and inequalities, written directly in SymPy's radicals and in mpmath's intervals."""

import sympy
from mpmath import iv


def one_step_in_radicals(gradients, alpha, beta1, beta2, width):
    """Whether `one-step` holds in every round, from 0 against u = (1, …, 1)."""
    alpha, b, beta2 = map(sympy.Rational, (alpha, beta1, beta2))
    d = len(gradients[0])
    x, m, v, vhat = ([sympy.S.Zero] * d for _ in range(4))
    for t, g in enumerate(gradients, 1):
        step, slack = alpha / sympy.sqrt(t), 0
        for i in range(d):
            stale, before = m[i], x[i] - 1
            m[i], v[i] = b * m[i] + (1 - b) * g[i], beta2 * v[i] + (1 - beta2) * g[i] ** 2
            vhat[i] = max(vhat[i], v[i])
            q = sympy.sqrt(vhat[i])
            x[i] = min(max(x[i] - step * m[i] / q, -width), width)
            potentials = q * ((1 + b) * before**2 - (x[i] - 1) ** 2) / step
            slack += (potentials + step * (m[i] ** 2 + b * stale**2) / q) / (2 * (1 - b)) - g[i] * before
        if not (
            slack if beta1 != "0" else sympy.expand(slack)
        ).is_nonnegative:  # expanding pays only at a tie
            return False
    return True


def regret_bound_in_intervals(gradients, alpha):
    """Whether `regret-bound` holds after every round, on [−1, 1] with β₁ = 0.9 and β₂ = 0.999."""
    iv.prec = 128
    alpha, b, beta2, zero = iv.mpf(alpha), iv.mpf("0.9"), iv.mpf("0.999"), iv.mpf(0)
    u = [-1 if total > 0 else 1 for total in gradients.sum(axis=0)]
    x, m, v, vhat = ([zero] * len(u) for _ in range(4))
    regret, S, W = zero, zero, zero
    weight = alpha / ((1 - b) ** 2 * (1 - b / iv.sqrt(beta2)) * iv.sqrt(1 - beta2))
    for t, row in enumerate(gradients.tolist(), 1):
        root, Q = iv.sqrt(t), zero
        for i, g in enumerate(map(iv.mpf, row)):
            regret += g * (x[i] - u[i])
            m[i], v[i] = b * m[i] + (1 - b) * g, beta2 * v[i] + (1 - beta2) * g**2
            vhat[i] = iv.mpf([max(vhat[i].a, v[i].a), max(vhat[i].b, v[i].b)])
            q = iv.sqrt(vhat[i])
            y = x[i] - alpha / root * m[i] / q
            x[i] = iv.mpf([min(max(end, -1), 1) for end in (y.a, y.b)])
            Q, W = Q + q, W + abs(g) / root
        S += b * Q * root / alpha
        if not regret.b <= (2 * root * Q / (alpha * (1 - b)) + 4 * S / (1 - b) ** 2 + weight * W).a:
            return False
    return True
