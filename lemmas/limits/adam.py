"""Adam fails for ever: with bias correction, ε and any β₁ < √β₂, its regret can be 2T.

On [−1, 1] the gradient is a spike of 2P in every P-th round and −1 in the others, so the best point
is −1. But a spike enters v as well as m, so however tall it is, no step is longer than Aα_t. K rounds
later both moments have forgotten it, and the small gradients, each worth at least α_t/6, carry the
iterate back to 1 in time for the next one. So Adam meets every spike at the worst point.

This follows Theorem 2 of Reddi, Kale and Kumar (2018), here with bias correction and ε. At
β = (0.1, 0.25), K = 8 and P = 112 will do; at the default (0.9, 0.999), 40,000 and 115,000,000.
"""

from lemmas.adaptive.energy import momentum_bound
from lemmas.adaptive.setting import epsilon
from lemmas.bounded_gradients import second_moment_bound
from lemmas.iterates import beta1_nonnegative
from lemmas.limits.losses import linear_losses, regret_by_coordinate
from lemmas.scales import second_moment_nonnegative
from lemmas.setting import *
from proofcheck.proving.laws.powers import exponent_order

K, P, n, j, k = integers("K P n j k")


@definition()
def A() -> Expr:
    """No step of Adam is longer than A times the step size."""
    return 1 / ((1 - gamma) * sqrt(1 - beta2))


@definition(t, i)
def direction() -> Expr:
    """Adam's step for a step size of 1, with both moments corrected for their bias."""
    return (m(t, i) / (1 - beta1**t)) / (sqrt(v(t, i) / (1 - beta2**t)) + epsilon)


def target(t: Expr) -> Expr:
    """Where the step of round t would end, if it were not clipped."""
    return x(t, i) - alpha_t(t) * direction(t, i)


@hypothesis()
def clipped_step() -> Expr:
    """Adam steps along its direction, with an ε of at most 1, and clips to [−1, 1]."""
    step = Eq(x(t + 1, i), Max(-1, Min(1, target(t))))
    return [0 <= epsilon, epsilon <= 1, ForAll([rounds, coordinates], step)]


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


ranges = [horizon, momentum_range, second_moment_range]
averages = [constant_schedule, first_moment, second_moment]
adam = [*ranges, gamma_below_one, *averages, step_size, clipped_step]
spikes = [rare_spikes, long_period]


# Adam on any gradients


@lemma(step="limits")
def momentum_by_scale(proof: Proof) -> None:
    """The first moment forgets faster than √v, so it never gets far ahead of it."""
    proof.given(ranges, averages, gamma_below_one, (t, 0, T), coordinates)
    proof.claim(m(t, i) <= (1 - beta1) * A * sqrt(v(t, i)))
    signs = proof.have(0 <= beta1, 0 <= gamma, by=[gamma, beta1_nonnegative])
    with proof.induction(t, start=0, base=first_moment) as previous:
        root, old, new = sqrt(v(t, i)), sqrt(beta2) * sqrt(v(t - 1, i)), sqrt(1 - beta2) * g(t, i)
        nonnegative = [second_moment_nonnegative(t=t - 1), second_moment_nonnegative]
        squares = proof.have(Eq(old**2 + new**2, root**2), by=[second_moment, nonnegative])
        parts = [proof.have(a <= root, by=[squares, compare_squares(a=a, b=root)]) for a in (old, new)]
        mean = proof.have(gamma * old + (1 - gamma) * new <= root, by=[parts, signs])
        proof.chain(
            m(t, i),
            eq(beta1 * m(t - 1, i) + (1 - beta1) * g(t, i), by=[first_moment, constant_schedule]),
            le((1 - beta1) * (beta1 * A * sqrt(v(t - 1, i)) + g(t, i)), by=[previous, signs]),
            eq((1 - beta1) * A * (gamma * old + (1 - gamma) * new), by=[A, gamma]),
            le((1 - beta1) * A * root, by=mean),
        )


@lemma(step="limits")
def adam_step_length(proof: Proof) -> None:
    """Bias correction costs the factor 1 − β₁, and ε only shortens the step."""
    proof.given(ranges, averages, gamma_below_one, clipped_step, rounds, coordinates)
    proof.claim(direction(t, i) <= A)
    scale = sqrt(v(t, i) / (1 - beta2**t)) + epsilon
    corrections = proof.have(beta1**t <= beta1, beta2**t <= beta2, by=momentum_range)
    larger = proof.have(v(t, i) <= v(t, i) / (1 - beta2**t), by=[corrections, second_moment_nonnegative])
    rooted = proof.have(sqrt(v(t, i)) <= scale, by=larger)
    bounded = proof.chain(
        m(t, i),
        le((1 - beta1) * A * sqrt(v(t, i)), by=momentum_by_scale),
        le((1 - beta1**t) * A * sqrt(v(t, i)), by=corrections),
        le((1 - beta1**t) * A * scale, by=[rooted, corrections]),
    )
    proof.have(direction(t, i) <= A, by=cases(scale <= 0, direction, bounded, corrections))


@lemma(step="limits")
def clipped_move(proof: Proof) -> None:
    """Clipping lowers an iterate only as far as 1."""
    proof.given(clipped_step, rounds, coordinates, theta <= 1, theta <= target(t))
    proof.claim(theta <= x(t + 1, i), by=cases(target(t) <= 1, clipped_step))


@lemma(step="limits")
def step_size_within(proof: Proof) -> None:
    """While t at most doubles, the step size falls, but by less than a third."""
    proof.given(step_size, 1 <= s, (t, s, 2 * s), t <= T)
    proof.claim(alpha_t(t) <= alpha_t(s), 2 * alpha_t(s) <= 3 * alpha_t(t))
    roots = proof.have(2 * sqrt(t) <= 3 * sqrt(s), by=compare_squares(a=2 * sqrt(t), b=3 * sqrt(s)))
    inverses = proof.have(
        alpha / sqrt(t) <= alpha / sqrt(s), 2 * alpha / sqrt(s) <= 3 * alpha / sqrt(t), by=roots
    )
    proof.have(
        alpha_t(t) <= alpha_t(s), 2 * alpha_t(s) <= 3 * alpha_t(t), by=[inverses, step_size, step_size(t=s)]
    )


@lemma(step="limits")
def slow_fall(proof: Proof) -> None:
    """From 1 in round s, the iterate falls by at most Aα_s a round."""
    proof.given(adam, 1 <= s, (t, s, 2 * s), t <= T, coordinates, 1 <= x(s, i))
    floor = 1 - (t - s) * A * alpha_t(s)
    proof.claim(floor <= x(t, i))
    with proof.induction(t, start=s) as previous:
        short = proof.chain(
            alpha_t(t - 1) * direction(t - 1, i),
            le(alpha_t(t - 1) * A, by=adam_step_length(t=t - 1)),
            le(alpha_t(s) * A, by=step_size_within(t=t - 1)),
        )
        proof.have(floor <= x(t, i), by=[previous, short, clipped_move(t=t - 1, theta=floor)])


# Adam on the spikes. The j-th comes in round jP, so round jP + k is k rounds after it.


@lemma(step="limits")
def periodic_gradients(proof: Proof) -> None:
    """Every period repeats the first."""
    proof.given(rare_spikes, 0 <= j, (k, 1, P), j * P + k <= T, coordinates)
    proof.claim(k <= j * P + k, Eq(g(j * P + k, i), g(k, i)))
    with proof.suppose((t, P + 1, T)):
        repeats = proof.have(Eq(g(t, i), g(t - P, i)), by=rare_spikes)
    with proof.induction(j, start=0) as previous:
        proof.have(k <= j * P + k, Eq(g(j * P + k, i), g(k, i)), by=[previous, repeats(t=j * P + k)])


@lemma(step="limits")
def spike_height(proof: Proof) -> None:
    """No gradient is larger than a spike."""
    proof.given(rare_spikes, 1 <= P, (k, 0, T), coordinates)
    proof.claim(ForAll([(t, 1, k)], Abs(g(t, i)) <= 2 * P))
    with proof.induction(k, start=0) as previous, proof.suppose((t, 1, k)):
        proof.have(Abs(g(t, i)) <= 2 * P, by=cases(Eq(t, P), rare_spikes, previous(t=t - P)))


@lemma(step="limits")
def adam_forgets(proof: Proof) -> None:
    """After a spike, the moments tend geometrically to −1 and 1."""
    proof.given(ranges, averages, rare_spikes, 0 <= j, (k, 0, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    first, second = m(now, i) + 1 <= beta1**k * (2 * P + 1), v(now, i) - 1 <= beta2**k * (2 * P) ** 2
    proof.claim(first, second)
    at_spike = [bound(G=2 * P, t=j * P) for bound in (momentum_bound, second_moment_bound)]
    with proof.induction(k, start=0, base=[at_spike, spike_height(k=T)]) as previous:
        calm = proof.have(1 <= now, Eq(g(now, i), -1), by=[periodic_gradients, rare_spikes(t=k)])
        average = [calm, first_moment(t=now), constant_schedule(t=now)]
        decay = proof.have(Eq(m(now, i) + 1, beta1 * (m(now - 1, i) + 1)), by=average)
        proof.have(first, by=[previous, decay, beta1_nonnegative])
        decay = proof.have(Eq(v(now, i) - 1, beta2 * (v(now - 1, i) - 1)), by=[calm, second_moment(t=now)])
        proof.have(second, by=[previous, decay])


@lemma(step="limits")
def spike_forgotten(proof: Proof) -> None:
    """After K rounds, the direction's numerator is at most −1/2, and its denominator at most 3."""
    proof.given(ranges, averages, clipped_step, spikes, 0 <= j, (k, K, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    proof.claim(6 * direction(now, i) <= -1)
    calm = proof.have(k <= now, Eq(g(now, i), -1), by=[periodic_gradients, rare_spikes(t=k)])
    faded = proof.have(
        beta1**k * (2 * P + 1) <= beta1**K * (2 * P + 1),
        beta2**k * (2 * P) ** 2 <= beta2**K * (2 * P) ** 2,
        by=[beta1_nonnegative, *(exponent_order(a=beta, m=K, n=k) for beta in (beta1, beta2))],
    )
    moments = proof.have(2 * m(now, i) <= -1, v(now, i) <= 2, by=[adam_forgets, faded])
    positive = proof.have(
        0 < v(now, i), by=[calm, second_moment(t=now), second_moment_nonnegative(t=now - 1)]
    )
    small = proof.have(2 * beta2**K <= 1, by=proof.have(1 <= P**2))
    corrections = [
        proof.have(0 <= beta1**now, beta1**now < 1, by=[calm, beta1_nonnegative]),
        proof.have(
            0 <= beta2**now, 2 * beta2**now <= 1, by=[calm, small, exponent_order(a=beta2, m=K, n=now)]
        ),
    ]
    first, second = m(now, i) / (1 - beta1**now), v(now, i) / (1 - beta2**now)
    corrected = proof.have(2 * first <= -1, 0 < second, second <= 4, by=[moments, positive, corrections])
    root = proof.have(
        0 < sqrt(second), sqrt(second) <= 2, by=[corrected, compare_squares(a=sqrt(second), b=2)]
    )
    proof.have(6 * direction(now, i) <= -1, by=[direction, corrected, root])


@lemma(step="limits")
def steady_rise(proof: Proof) -> None:
    """The K rounds from a spike lose less than the others regain, at α_{jP}/9 each."""
    proof.given(adam, spikes, 1 <= j, (k, K, P), j * P + P <= T, coordinates, 1 <= x(j * P, i))
    rate, now = alpha_t(j * P), j * P + k
    floor = 1 - (P - k) * rate / 9
    proof.claim(floor <= x(now, i))
    late = proof.have(P <= j * P)
    positive = proof.have(0 < rate, by=[late, step_size(t=j * P)])
    bottom = proof.chain(
        1 - (P - K) * rate / 9,
        le(1 - K * A * rate, by=positive),
        le(x(j * P + K, i), by=[late, slow_fall(s=j * P, t=j * P + K)]),
    )
    with proof.induction(k, start=K, base=bottom) as previous:
        gain = proof.chain(
            alpha_t(now - 1) * direction(now - 1, i),
            le(-alpha_t(now - 1) / 6, by=[late, spike_forgotten(k=k - 1)]),
            le(-rate / 9, by=[late, step_size_within(s=j * P, t=now - 1)]),
        )
        low = proof.have(floor <= 1, by=positive)
        proof.have(floor <= x(now, i), by=[late, previous, gain, low, clipped_move(t=now - 1, theta=floor)])


@lemma(step="limits")
def before_first_spike(proof: Proof) -> None:
    """Before the first spike every step is upward, so the iterate stays at 1."""
    proof.given(momentum_range, first_moment, step_size, clipped_step, opposite_ends, rare_spikes)
    proof.given((t, 1, P), t <= T, coordinates)
    proof.claim(m(t - 1, i) <= 0, 1 <= x(t, i))
    with proof.induction(t, start=1, base=[first_moment, opposite_ends]) as previous:
        negative = proof.have(m(t - 1, i) <= 0, by=[previous, first_moment(t=t - 1), rare_spikes(t=t - 1)])
        upward = proof.have(direction(t - 1, i) <= 0, by=[direction, negative, momentum_range])
        step = proof.have(alpha_t(t - 1) * direction(t - 1, i) <= 0, by=upward)
        proof.have(1 <= x(t, i), by=[previous, step, clipped_move(t=t - 1, theta=1)])


@lemma(step="limits")
def adam_returns(proof: Proof) -> None:
    """So Adam meets every spike at 1."""
    proof.given(adam, opposite_ends, spikes, 1 <= j, j * P <= T, coordinates)
    proof.claim(1 <= x(j * P, i))
    long = proof.have(K < P)
    with proof.induction(j, start=1, base=[long, before_first_spike(t=P)]) as previous:
        proof.have(1 <= x(j * P, i), by=[long, previous, steady_rise(j=j - 1, k=P)])


# The regret


def cost(last: Expr) -> Expr:
    """The regret up to this round."""
    return Sum(g(t, i) * (x(t, i) - u(i)), (t, 1, last))


@lemma(step="limits")
def calm_cost(proof: Proof) -> None:
    """A round with no spike wins back at most 2."""
    proof.given(clipped_step, opposite_ends, rare_spikes, 0 <= j, (k, 0, P - 1), j * P + k <= T, coordinates)
    now = j * P + k
    proof.claim(cost(j * P) - 2 * k <= cost(now))
    with proof.suppose(rounds):
        clipped = cases(-1 <= Min(1, target(t - 1)), clipped_step(t=t - 1))
        near = proof.have(x(t, i) - u(i) <= 2, by=cases(Eq(t, 1), opposite_ends, clipped))
    with proof.induction(k, start=0) as previous:
        calm = proof.have(1 <= now, Eq(g(now, i), -1), by=[periodic_gradients, rare_spikes(t=k)])
        proof.chain(
            cost(j * P) - 2 * k,
            le(cost(now - 1) - 2, by=previous),
            le(cost(now - 1) + g(now, i) * (x(now, i) - u(i)), by=[calm, near(t=now)]),
            eq(cost(now), by=calm),
        )


@lemma(step="limits")
def period_cost(proof: Proof) -> None:
    """A spike costs 4P, and the rounds before it win back less than half of that."""
    proof.given(adam, opposite_ends, spikes, 0 <= j, j * P <= T, coordinates)
    proof.claim(2 * j * P <= cost(j * P))
    long = proof.have(K < P)
    with proof.induction(j, start=0) as previous:
        late = [long, proof.have(P <= j * P, by=long)]
        spike = proof.have(
            Eq(g(j * P, i), 2 * P), by=[late, periodic_gradients(j=j - 1, k=P), rare_spikes(t=P)]
        )
        far = proof.have(2 <= x(j * P, i) - u(i), by=[adam_returns, opposite_ends])
        proof.chain(
            2 * j * P,
            le(cost(j * P - 1) + 4 * P, by=[late, previous, calm_cost(j=j - 1, k=P - 1)]),
            le(cost(j * P - 1) + g(j * P, i) * (x(j * P, i) - u(i)), by=[late, spike, far]),
            eq(cost(j * P), by=late),
        )


@lemma(step="limits")
def adam_linear_regret(proof: Proof) -> None:
    """After any number of periods, the regret is at least 2 a round."""
    proof.given(adam, opposite_ends, linear_losses, spikes, whole_periods)
    proof.claim(R_T >= 2 * T)
    with proof.suppose(coordinates):
        each = proof.chain(2 * T, eq(2 * n * P), le(cost(n * P), by=period_cost(j=n)), eq(cost(T)))
    proof.chain(
        2 * T,
        eq(Sum(2 * T, coordinates)),
        le(Sum(cost(T), coordinates), by=termwise(each)),
        eq(R_T, by=regret_by_coordinate),
    )
