"""The runs that the project's claims share, and the rare branches that each claim must meet among them."""

from functools import cached_property
from itertools import pairwise
from operator import eq

from lemmas import setting
from proofcheck import library
from proofcheck.amsgrad import AMSGrad, Arbitrary, Box, Geometric, RunModel, Simplex, Space
from proofcheck.amsgrad.vectors import dot
from proofcheck.exact import real
from proofcheck.runs.attack import Case, Pool
from proofcheck.runs.draws import ADVERSARIES
from proofcheck.runs.generator import REACH
from proofcheck.runs.system import System

PAPER = [
    *(setting.horizon, setting.convex_domain, setting.diameter, setting.subgradient, setting.gradient_bound),
    *(setting.momentum_range, setting.amsgrad),
]
FURTHER = [
    [],
    [setting.gamma_below_one],
    [setting.gamma_below_one, setting.geometric_schedule],
    [setting.gamma_below_one, setting.reciprocal_schedule],
    [setting.monotone_schedule],
    [setting.monotone_schedule, setting.gamma_below_one],
]
WRITTEN = [System.of([PAPER, further]) for further in FURTHER]


def by_hand(run, kind=AMSGrad):
    """The optimiser written by hand, on the inputs of a run that was drawn for the paper's."""
    weights = [run.value("b", t) for t in range(1, run.T + 1)]
    schedule = Geometric(run.value("lam")) if "lam" in run.system.names else Arbitrary(weights)
    optimiser = kind(*map(run.value, ("alpha", "beta1", "beta2")), schedule)
    bounds = {name: run.value(name) for name in "DG"}
    return optimiser.run(run.domain, run.x[1], run.losses.values(), u=run.u, **bounds)


class Branching(Case):
    @cached_property
    def features(self):
        """Read off the run itself, so that the generator cannot claim a branch that it misses."""
        tests = ANY | (BRANCHES | PARAMETERS if self.system in WRITTEN else _practice(self.system))
        return {self.family.adversary, *(name for name, test in tests.items() if test(self.model.run))}


class Corpus(Pool):
    """The written proof is attacked with the optimiser written by hand, and the rest with derived runs."""

    exacting = True

    def __init__(self, tapes, kind=AMSGrad):
        super().__init__(tapes)
        self.hosts, self.kind = [*WRITTEN], kind
        statements = [lemma.statement for lemma in library.claims().values()]
        for statement in sorted(statements, key=lambda statement: -len(statement.hypotheses)):
            system = System.of(statement)
            if (
                system.is_spatial
                and system.hypotheses == statement.hypotheses
                and not self.hosts_of(statement)
            ):
                self.hosts.append(system)

    def case(self, system, family, tape):
        model = super().case(system, family, tape).model
        if system in WRITTEN:
            truths, fraction = model.truths, real(1 + 4 * tape[-1] % 999) / 1000
            model = RunModel(by_hand(model.run, self.kind), [fraction], REACH)
            model.truths = truths  # test_claims.py decides them afresh
        return Branching(system, family, model)

    def hosts_of(self, statement):
        hosts = super().hosts_of(statement)
        return [host for host in hosts if host in WRITTEN] or [h for h in hosts if _is_near(h, statement)]

    def wanted(self, statement):
        system, hosts = System.of(statement), self.hosts_of(statement)
        if any(host in WRITTEN for host in hosts):
            return {*ADVERSARIES, *ANY, *BRANCHES}
        if "g" not in system.names or system.names["g"] in system.equations or not system.is_spatial:
            return set()
        cut = {"a gradient of 1e30"} if system.names["g"] in system.bounds else set()
        return {*ADVERSARIES, *ANY, *_practice(system)} - cut


def _is_near(host, statement):
    """A host that assumes much more would test a claim only in a corner."""
    return len(host.hypotheses) < 1.5 * len(statement.hypotheses)


def steps(run):
    """(v̂_{t−1}, v_t, g_t) for every round and coordinate."""
    return (step for t in run.g for step in zip(run.vhat[t - 1], run.v[t], run.g[t], strict=True))


def projections(run):
    """For each round, whether the projection moved the point."""
    return (run.x[t + 1] != run.aim(t)[0] for t in run.g)


def gamma(run):
    return run.optimiser.beta1 / run.optimiser.beta2.sqrt()


def on_a_kink(run):
    return any(
        sum(dot(g, run.x[t]) + c == loss(run.x[t]) for g, c in getattr(loss, "pieces", ())) > 1
        for t, loss in run.losses.items()
    )


def falls(run):
    """By how much the rate falls in each round."""
    return [a - b for a, b in pairwise(run.value("eta", t) for t in run.g)]


# Every claim about an adversary's gradients meets these.
ANY = {
    "past 200 rounds": lambda run: run.T > 200,
    "a dead coordinate": lambda run: len({any(column) for column in zip(*run.g.values(), strict=True)}) == 2,
    "a gradient of 1e30": lambda run: run.G >= HUGE,
    "a gradient of 1e-30": lambda run: any(g and abs(g) <= TINY for row in run.g.values() for g in row),
}
HUGE, TINY = real("1e30"), real("1e-30")

# So does every step of the written proof.
BRANCHES = {
    "v_t = v̂_{t−1} > 0": lambda run: any(v and v == vhat for vhat, v, _ in steps(run)),
    "v_t < v̂_{t−1}": lambda run: any(v < vhat for vhat, v, _ in steps(run)),
    "q = 0, then q > 0": lambda run: any(
        b and not a for a, b in zip(run.vhat[1], run.vhat[run.T], strict=True)
    ),
    "a step that is projected": lambda run: any(projections(run)),
    "a step that is not": lambda run: not all(projections(run)),
    "a side of zero width": lambda run: (
        isinstance(run.domain, Box) and any(map(eq, run.domain.low, run.domain.high))
    ),
    "a simplex with a weight of 0": lambda run: isinstance(run.domain, Simplex) and 0 in run.vhat[1],
    "a simplex with unequal weights": lambda run: (
        isinstance(run.domain, Simplex) and 0 < min(run.vhat[run.T]) < max(run.vhat[run.T])
    ),
    "an iterate on a kink": on_a_kink,
}

# Some claims' hypotheses rule these out. A claim that allows them all meets them in its 200 runs.
PARAMETERS = {
    "γ just under 1": lambda run: 1 - real("1e-9") < gamma(run) < 1,
    "γ ≥ 1": lambda run: gamma(run) >= 1,
    "β₂ = 0": lambda run: run.optimiser.beta2 == 0,
    "β₁ = 0": lambda run: run.optimiser.beta1 == 0,
    "λ = 0": lambda run: isinstance(schedule := run.optimiser.schedule, Geometric) and schedule.lam == 0,
    "b_t rises": lambda run: any(a < b for a, b in pairwise(run.b.values())),
    "b_t falls": lambda run: any(a > b for a, b in pairwise(run.b.values())),
    "b_t is constant": lambda run: any(0 < a == b for a, b in pairwise(run.b.values())),
}


def _practice(system):
    """What people run, as far as the hypotheses allow it."""
    names, tests = system.names, {}
    if "epsilon" in names:
        tests["ε = 0"] = lambda run: not run.value("epsilon")
        tests["ε above the gradients"] = lambda run: run.value("epsilon") > run.G > 0
    if "F" in names and not system.is_bounded:
        tests["no projection"] = lambda run: isinstance(run.domain, Space)
    if "eta" in names and system.is_free(eta := names["eta"]) and eta in system.bounds:
        tests["a constant rate"] = lambda run: run.T > 2 and not any(falls(run))
        tests["a step rate"] = lambda run: any(b > 0 and not a and not c for a, b, c in _triples(falls(run)))
        tests["a cosine rate"] = lambda run: (
            run.T > 4 and 0 < (fall := falls(run))[0] < fall[1] > fall[-1] > 0
        )
        if not any(eta in rule.reads for rule in system.bounds[eta]):
            tests["a warm-up"] = lambda run: run.T > 3 and (fall := falls(run))[0] == fall[1] < 0 == fall[-1]
    return tests


def _triples(values):
    return zip(values, values[1:], values[2:], strict=False)
