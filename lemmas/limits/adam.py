"""Adam fails for ever: with bias correction, ε and any β₁ < √β₂, its regret can be 2T.

On [−1, 1] the gradient is a spike of 2P in every P-th round and −1 in the others, so the best point
is −1. But a spike enters v as well as m, so however tall it is, no step is longer than Aα_t. K rounds
later both moments have forgotten it, and the small gradients, each worth at least α_t/6, carry the
iterate back to 1 in time for the next one. So Adam meets every spike at the worst point.

This follows Theorem 2 of Reddi, Kale and Kumar (2018), here with bias correction and ε.
"""

from lemmas.limits.losses import linear_losses, linear_regret
from lemmas.scales import second_moment_nonnegative
from lemmas.setting import *

K, P, n, j, k = integers("K P n j k")
epsilon = reals("epsilon")


@definition()
def A() -> Expr:
    """No step of Adam is longer than A times the step size."""
    return 1 / ((1 - gamma) * sqrt(1 - beta2))


@definition(t, i)
def direction() -> Expr:
    """Adam's step for a step size of 1, with both moments corrected for their bias."""
    return (m(t, i) / (1 - beta1**t)) / (sqrt(v(t, i) / (1 - beta2**t)) + epsilon)


@hypothesis()
def clipped_step() -> Expr:
    """Adam steps along its direction, with an ε of at most 1, and clips to [−1, 1]."""
    return [
        0 <= epsilon,
        epsilon <= 1,
        ForAll(
            [rounds, coordinates], Eq(x(t + 1, i), Max(-1, Min(1, x(t, i) - alpha_t(t) * direction(t, i))))
        ),
    ]


@hypothesis()
def opposite_ends() -> Expr:
    """There is one coordinate. The run starts at 1, and the comparator is −1."""
    return [Eq(d, 1), ForAll([coordinates], Eq(x(1, i), 1), Eq(u(i), -1))]


@hypothesis()
def rare_spikes() -> Expr:
    """The gradient is 2P in every P-th round, and −1 in the others."""
    return ForAll(
        [rounds, coordinates],
        Implies(t < P, Eq(g(t, i), -1)),
        Implies(Eq(t, P), Eq(g(t, i), 2 * P)),
        Implies(t > P, Eq(g(t, i), g(t - P, i))),
    )


@hypothesis()
def long_period() -> Expr:
    """K rounds are enough to forget a spike, and the other P − K to undo it."""
    return [
        K >= 1,
        P >= K * (1 + 9 * A),
        beta1**K * (2 * P + 1) <= Rational(1, 2),
        beta2**K * (2 * P) ** 2 <= 1,
    ]


@hypothesis()
def whole_periods() -> Expr:
    """The run lasts n periods."""
    return [n >= 1, Eq(T, n * P)]


weights = [horizon, momentum_range, second_moment_range, gamma_below_one]
averages = [*weights, constant_schedule, first_moment, second_moment]
adam = [*averages, step_size, clipped_step]
spikes = [rare_spikes, long_period]


# Adam on any gradients


@lemma(step="limits")
def power_falls(proof: Proof) -> None:
    """The powers of a weight never rise."""
    proof.given(0 <= theta, theta <= 1, (j, 0, k))
    proof.claim(theta**k <= theta**j)
    with proof.induction(k, start=j) as previous:
        proof.chain(theta**k, le(theta ** (k - 1)), le(theta**j, by=previous))


@lemma(step="limits")
def adam_constants(proof: Proof) -> None:
    """What the weights' ranges say of β₁, γ and A."""
    proof.given(weights)
    proof.claim(0 <= beta1, 0 <= gamma, 0 < A, by=momentum_range(t=1))
    proof.have(0 <= gamma, by=[gamma, momentum_range(t=1)])


@lemma(step="limits")
def momentum_by_scale(proof: Proof) -> None:
    """The first moment forgets faster than √v, so it never gets far ahead of it."""
    proof.given(averages, (t, 0, T), coordinates)
    proof.claim(m(t, i) <= (1 - beta1) * A * sqrt(v(t, i)))
    with proof.induction(t, start=0, base=[first_moment, adam_constants]) as previous:
        root, old = sqrt(v(t, i)), sqrt(beta2) * sqrt(v(t - 1, i))
        new = sqrt(1 - beta2) * g(t, i)
        signs = proof.have(
            0 <= v(t - 1, i), 0 <= v(t, i), by=[second_moment_nonnegative(t=t - 1), second_moment_nonnegative]
        )
        squares = proof.have(Eq(old**2 + new**2, root**2), by=[second_moment, signs])
        stale = proof.have(old <= root, by=[squares, compare_squares(a=old, b=root)])
        fresh = proof.have(new <= root, by=[squares, compare_squares(a=new, b=root)])
        mean = proof.have(gamma * old + (1 - gamma) * new <= root, by=[stale, fresh, adam_constants])
        proof.chain(
            m(t, i),
            eq(beta1 * m(t - 1, i) + (1 - beta1) * g(t, i), by=[first_moment, constant_schedule]),
            le(
                beta1 * (1 - beta1) * A * sqrt(v(t - 1, i)) + (1 - beta1) * g(t, i),
                by=[previous, adam_constants],
            ),
            eq((1 - beta1) * A * (gamma * old + (1 - gamma) * new), by=[A, gamma]),
            le((1 - beta1) * A * root, by=mean),
        )


@lemma(step="limits")
def bias_corrections(proof: Proof) -> None:
    """Both lie in (0, 1], and the first is at least 1 − β₁."""
    proof.given(horizon, momentum_range, second_moment_range, 1 <= t)
    proof.claim(
        0 <= beta1**t,
        beta1**t <= beta1,
        0 <= beta2**t,
        beta2**t <= beta2,
        by=[momentum_range(t=1), power_falls(theta=beta1, j=1, k=t), power_falls(theta=beta2, j=1, k=t)],
    )


@lemma(step="limits")
def short_steps(proof: Proof) -> None:
    """Bias correction and ε leave that bound standing."""
    proof.given(averages, clipped_step, rounds, coordinates)
    proof.claim(direction(t, i) <= A)
    scale = sqrt(v(t, i) / (1 - beta2**t)) + epsilon
    larger = proof.have(v(t, i) <= v(t, i) / (1 - beta2**t), by=[bias_corrections, second_moment_nonnegative])
    rooted = proof.have(sqrt(v(t, i)) <= scale, by=larger)
    bounded = proof.chain(
        m(t, i),
        le((1 - beta1) * A * sqrt(v(t, i)), by=momentum_by_scale),
        le((1 - beta1**t) * A * sqrt(v(t, i)), by=bias_corrections),
        le((1 - beta1**t) * A * scale, by=[rooted, bias_corrections]),
    )
    proof.have(direction(t, i) <= A, by=cases(Eq(scale, 0), direction, bounded, bias_corrections))


@lemma(step="limits")
def steady_steps(proof: Proof) -> None:
    """Once a spike is forgotten, the direction's numerator is at most −1/2, and its denominator at most 3."""
    proof.given(weights[:3], clipped_step, rounds, coordinates)
    proof.given(2 * m(t, i) <= -1, 0 < v(t, i), v(t, i) <= 2, 2 * beta2**t <= 1)
    proof.claim(6 * direction(t, i) <= -1)
    first, second = m(t, i) / (1 - beta1**t), v(t, i) / (1 - beta2**t)
    above = proof.have(2 * first <= -1, by=bias_corrections)
    inside = proof.have(0 < second, second <= 4)
    below = proof.have(0 < sqrt(second), sqrt(second) <= 2, by=[inside, compare_squares(a=sqrt(second), b=2)])
    proof.have(6 * direction(t, i) <= -1, by=[direction, above, below])


@lemma(step="limits")
def clipping(proof: Proof) -> None:
    """Clipping lowers an iterate only as far as 1."""
    proof.given(clipped_step, rounds, coordinates, theta <= 1)
    proof.given(theta <= x(t, i) - alpha_t(t) * direction(t, i))
    proof.claim(theta <= x(t + 1, i), by=[clipped_step, cases(x(t, i) - alpha_t(t) * direction(t, i) <= 1)])


@lemma(step="limits")
def below_one(proof: Proof) -> None:
    """The run starts at 1, and never passes it."""
    proof.given(clipped_step, opposite_ends, (t, 1, T + 1), coordinates)
    proof.claim(x(t, i) <= 1)
    with proof.case(t <= 1):
        proof.have(Eq(t, 1))
        proof.have(x(t, i) <= 1, by=cases(Eq(t, 1), opposite_ends))
    with proof.case(t > 1):
        proof.have(
            x(t, i) <= 1,
            by=cases(-1 <= Min(1, x(t - 1, i) - alpha_t(t - 1) * direction(t - 1, i)), clipped_step(t=t - 1)),
        )


@lemma(step="limits")
def slow_fall(proof: Proof) -> None:
    """From 1 in round s, the iterate falls by at most Aα_s a round."""
    proof.given(adam, 1 <= s, (t, s, T), coordinates, 1 <= x(s, i))
    floor = 1 - (t - s) * A * alpha_t(s)
    proof.claim(floor <= x(t, i))
    with proof.induction(t, start=s) as previous:
        smaller = proof.have(alpha_t(t - 1) <= alpha_t(s), by=[step_size(t=t - 1), step_size(t=s)])
        short = proof.have(
            alpha_t(t - 1) * direction(t - 1, i) <= A * alpha_t(s), by=[smaller, short_steps(t=t - 1)]
        )
        low = proof.have(floor <= 1)
        proof.have(floor <= x(t, i), by=[previous, short, low, clipping(t=t - 1, theta=floor)])


# Adam on the spikes. Period j runs from the spike of round jP to the next.


@lemma(step="limits")
def period_length(proof: Proof) -> None:
    """A period is longer than the time to forget."""
    proof.given(weights, long_period)
    proof.claim(K < P, by=adam_constants)


@lemma(step="limits")
def periodic_gradients(proof: Proof) -> None:
    """Every period repeats the first."""
    proof.given(rare_spikes, 0 <= j, (s, 1, P), j * P + s <= T, coordinates)
    proof.claim(Eq(g(j * P + s, i), g(s, i)))
    with proof.induction(j, start=0) as previous:
        later = proof.have(P <= j * P)
        proof.have(Eq(g(j * P + s, i), g(s, i)), by=[later, previous, rare_spikes(t=j * P + s)])


@lemma(step="limits")
def calm_rounds(proof: Proof) -> None:
    """Between two spikes the gradient is −1."""
    proof.given(rare_spikes, 0 <= j, (t, j * P + 1, j * P + P - 1), t <= T, coordinates)
    proof.claim(Eq(g(t, i), -1))
    late = proof.have(0 <= j * P)
    proof.chain(
        g(t, i),
        eq(g(t - j * P, i), by=periodic_gradients(s=t - j * P)),
        eq(-1, by=[late, rare_spikes(t=t - j * P)]),
    )


@lemma(step="limits")
def spike_height(proof: Proof) -> None:
    """No gradient is larger than a spike."""
    proof.given(rare_spikes, 1 <= P, (k, 0, T), coordinates)
    proof.claim(ForAll([(t, 1, k)], Abs(g(t, i)) <= 2 * P))
    with proof.induction(k, start=0) as previous, proof.suppose((t, 1, k)):
        proof.have(Abs(g(t, i)) <= 2 * P, by=cases(Eq(t, P), rare_spikes, previous(t=t - P)))


@lemma(step="limits")
def spike_moments(proof: Proof) -> None:
    """Nor is any average of them."""
    proof.given(
        momentum_range,
        second_moment_range,
        first_moment,
        second_moment,
        rare_spikes,
        1 <= P,
        (t, 0, T),
        coordinates,
    )
    proof.claim(m(t, i) <= 2 * P, v(t, i) <= (2 * P) ** 2)
    with proof.induction(t, start=0, base=[first_moment, second_moment]) as previous:
        small = proof.have(g(t, i) <= 2 * P, g(t, i) ** 2 <= (2 * P) ** 2, by=spike_height(k=t))
        proof.have(m(t, i) <= 2 * P, by=[previous, small, first_moment])
        proof.have(v(t, i) <= (2 * P) ** 2, by=[previous, small, second_moment])


@lemma(step="limits")
def adam_forgets(proof: Proof) -> None:
    """In the k-th round after a spike, the moments are geometrically close to −1 and 1."""
    proof.given(constant_schedule, first_moment, second_moment, rare_spikes)
    proof.given(0 <= j, (k, 0, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    first = Eq(m(now, i) + 1, beta1**k * (m(j * P, i) + 1))
    second = Eq(v(now, i) - 1, beta2**k * (v(j * P, i) - 1))
    proof.claim(first, second)
    with proof.induction(k, start=0) as previous:
        calm = proof.have(0 <= j * P, Eq(g(now, i), -1), by=calm_rounds(t=now))
        proof.have(first, by=[previous, calm, first_moment(t=now), constant_schedule(t=now)])
        proof.have(second, by=[previous, calm, second_moment(t=now)])


@lemma(step="limits")
def spike_forgotten(proof: Proof) -> None:
    """From K rounds after a spike until the next, Adam heads for 1."""
    proof.given(averages, clipped_step, spikes, 0 <= j, (k, K, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    proof.claim(6 * direction(now, i) <= -1)
    late = proof.have(0 <= j * P)
    faded = [
        proof.have(beta**k <= beta**K, by=[adam_constants, power_falls(theta=beta, j=K)])
        for beta in (beta1, beta2)
    ]
    spike = [late, spike_moments(t=j * P), adam_constants]
    first = proof.chain(
        m(now, i) + 1,
        eq(beta1**k * (m(j * P, i) + 1), by=adam_forgets),
        le(beta1**k * (2 * P + 1), by=spike),
        le(beta1**K * (2 * P + 1), by=faded[0]),
        le(Rational(1, 2)),
    )
    second = proof.chain(
        v(now, i) - 1,
        eq(beta2**k * (v(j * P, i) - 1), by=adam_forgets),
        le(beta2**k * (2 * P) ** 2, by=spike),
        le(beta2**K * (2 * P) ** 2, by=faded[1]),
        le(1),
    )
    positive = proof.have(
        0 < v(now, i),
        by=[late, second_moment(t=now), second_moment_nonnegative(t=now - 1), calm_rounds(t=now)],
    )
    corrected = proof.chain(
        2 * beta2**now,
        le(2 * beta2**K, by=[late, power_falls(theta=beta2, j=K, k=now)]),
        le(beta2**K * (2 * P) ** 2, by=proof.have(1 <= P**2)),
        le(1),
    )
    proof.have(
        6 * direction(now, i) <= -1, by=[late, first, second, positive, corrected, steady_steps(t=now)]
    )


@lemma(step="limits")
def step_size_holds(proof: Proof) -> None:
    """The step size falls by less than a third while t doubles."""
    proof.given(step_size, 1 <= s, (t, s, 2 * s), t <= T)
    proof.claim(2 * alpha_t(s) <= 3 * alpha_t(t), by=[step_size, step_size(t=s)])
    proof.have(2 * sqrt(t) <= 3 * sqrt(s), by=compare_squares(a=2 * sqrt(t), b=3 * sqrt(s)))


@lemma(step="limits")
def steady_rise(proof: Proof) -> None:
    """The K rounds from a spike lose less than the others regain, at α_{jP}/9 each."""
    proof.given(adam, spikes, 1 <= j, (k, K, P), j * P + P <= T, coordinates, 1 <= x(j * P, i))
    rate, now = alpha_t(j * P), j * P + k
    floor = 1 - (P - k) * rate / 9
    proof.claim(floor <= x(now, i))
    late = proof.have(P <= j * P, 0 < P)
    positive = proof.have(0 < rate, by=[late, step_size(t=j * P)])
    bottom = proof.chain(
        1 - (P - K) * rate / 9,
        le(1 - K * A * rate, by=positive),
        le(x(j * P + K, i), by=[late, slow_fall(s=j * P, t=j * P + K)]),
    )
    with proof.induction(k, start=K, base=bottom) as previous:
        holds = proof.have(2 * rate <= 3 * alpha_t(now - 1), by=[late, step_size_holds(s=j * P, t=now - 1)])
        gain = proof.have(
            9 * alpha_t(now - 1) * direction(now - 1, i) <= -rate,
            by=[holds, positive, spike_forgotten(k=k - 1)],
        )
        low = proof.have(floor <= 1, by=positive)
        proof.have(floor <= x(now, i), by=[late, previous, gain, low, clipping(t=now - 1, theta=floor)])


@lemma(step="limits")
def first_period(proof: Proof) -> None:
    """Before the first spike every step is upward, so the iterate stays at 1."""
    proof.given(adam, opposite_ends, rare_spikes, (t, 1, P), t <= T, coordinates)
    proof.claim(1 <= x(t, i))
    with proof.induction(t, start=1, base=opposite_ends) as previous:
        negative = proof.have(
            m(t - 1, i) <= 0, by=[adam_forgets(j=0, k=t - 1), first_moment, bias_corrections(t=t - 1)]
        )
        upward = proof.have(
            alpha_t(t - 1) * direction(t - 1, i) <= 0, by=[direction, negative, bias_corrections(t=t - 1)]
        )
        proof.have(1 <= x(t, i), by=[previous, upward, clipping(t=t - 1, theta=1)])


@lemma(step="limits")
def adam_returns(proof: Proof) -> None:
    """So Adam meets every spike at 1."""
    proof.given(adam, opposite_ends, spikes, 1 <= j, j * P <= T, coordinates)
    proof.claim(1 <= x(j * P, i))
    with proof.induction(j, start=1, base=[period_length, first_period(t=P)]) as previous:
        proof.have(1 <= x(j * P, i), by=[period_length, previous, steady_rise(j=j - 1, k=P)])


def cost(first: Expr, last: Expr) -> Expr:
    """The regret of these rounds."""
    return Sum(g(t, i) * (x(t, i) - u(i)), (t, first, last))


@lemma(step="limits")
def calm_cost(proof: Proof) -> None:
    """A calm round wins back at most 2."""
    proof.given(clipped_step, opposite_ends, rare_spikes, 0 <= j, (k, 0, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    proof.claim(cost(1, j * P) - 2 * k <= cost(1, now))
    with proof.induction(k, start=0) as previous:
        late = proof.have(0 <= j * P)
        each = proof.have(
            -2 <= g(now, i) * (x(now, i) - u(i)),
            by=[late, calm_rounds(t=now), below_one(t=now), opposite_ends],
        )
        proof.have(cost(1, j * P) - 2 * k <= cost(1, now), by=[late, previous, each])


@lemma(step="limits")
def period_cost(proof: Proof) -> None:
    """A spike costs 4P, and the calm rounds before it win back less than half of that."""
    proof.given(adam, opposite_ends, spikes, 0 <= j, j * P <= T, coordinates)
    proof.claim(2 * j * P <= cost(1, j * P))
    with proof.induction(j, start=0) as previous:
        late = proof.have(K < P, P <= j * P, by=period_length)
        height = proof.have(
            Eq(g(j * P, i), 2 * P), by=[late, periodic_gradients(j=j - 1, s=P), rare_spikes(t=P)]
        )
        spike = proof.have(
            4 * P <= g(j * P, i) * (x(j * P, i) - u(i)), by=[late, height, adam_returns, opposite_ends]
        )
        proof.have(2 * j * P <= cost(1, j * P), by=[late, previous, calm_cost(j=j - 1, k=P - 1), spike])


@lemma(step="limits")
def adam_linear_regret(proof: Proof) -> None:
    """After any number of periods, the regret is at least 2 a round."""
    proof.given(adam, opposite_ends, linear_losses, spikes, whole_periods)
    proof.claim(R_T >= 2 * T)
    with proof.suppose(coordinates):
        each = proof.chain(2 * T, eq(2 * n * P), le(cost(1, n * P), by=period_cost(j=n)), eq(cost(1, T)))
    proof.chain(
        2 * T,
        eq(Sum(2 * T, coordinates)),
        le(Sum(cost(1, T), coordinates), by=termwise(each)),
        eq(R_T, by=linear_regret),
    )
