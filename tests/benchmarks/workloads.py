"""The work that is timed. Each function does its imports and makes its inputs, then returns the job."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import mkdtemp

ROOT = Path(__file__).parents[2]


def one_step(rounds, ties, peer=False):
    """With no momentum and no clipping, every round is an exact tie."""
    random = Random(1)
    gradients = [[random.choice([-1, 1]) * random.randint(1, 20) for _ in range(2)] for _ in range(rounds)]
    alpha, beta1, beta2, width = "1/10", "0" if ties else "9/10", "999/1000", 10**6 if ties else 1
    if peer:
        from peer_arithmetic import one_step_in_radicals

        return partial(one_step_in_radicals, gradients, alpha, beta1, beta2, width)
    from proofcheck.amsgrad import AMSGrad, Box, RunModel
    from proofcheck.exact import check
    from proofcheck.library import claims
    from proofcheck.statements.statement import Statement

    full = claims()["one-step"].statement
    statement = Statement((), full.given, full.claims)  # like the peer, take the hypotheses as met

    def job():
        run = AMSGrad(alpha, beta1, beta2).run(Box([-width] * 2, [width] * 2), [0, 0], gradients, u=[1, 1])
        verdict = check(statement, RunModel(run))
        return verdict.status == "holds" and (verdict.ties >= rounds) == ties

    return job


def run(rounds, coordinates, peer=False):
    """The paper's AMSGrad, derived from its hypotheses or as written by hand."""
    from lemmas.setting import amsgrad, constant_schedule
    from proofcheck.amsgrad import AMSGrad, Box
    from proofcheck.runs import play

    random, numbers = Random(1), {"alpha": "0.1", "beta1": "0.9", "beta2": "0.999"}
    gradients = [[random.randint(-20, 20) for _ in range(coordinates)] for _ in range(rounds)]
    inputs = Box([-1] * coordinates, [1] * coordinates), [0] * coordinates, gradients
    if peer:
        return partial(AMSGrad(**numbers).run, *inputs)
    return partial(play, [amsgrad, constant_schedule], *inputs, **numbers)


def audit(rounds, coordinates, ids=(), peer=False):
    import numpy as np

    gradients = np.random.default_rng(1).normal(0.1, 1, (rounds, coordinates))
    if peer:
        from peer_arithmetic import regret_bound_in_intervals

        return partial(regret_bound_in_intervals, gradients, "0.1")
    return audit_of(gradients, "--alpha", "0.1", *(["--claims", *ids] if ids else []))


def periodic(rounds):
    """v_t converges, so that its maximum is decided by ever nearer ties."""
    gradients = [[3.0, -1.0, -1.0][t % 3] for t in range(rounds)]
    return audit_of(gradients, "--alpha", "0.5", "--beta1", "0", "--beta2", "0.1")


def recording(rounds, coordinates):
    """PyTorch's AMSGrad in float32, with a cosine rate, stored as the recorder stores it."""
    import numpy as np

    gradients = np.random.default_rng(1).normal(0.01, 0.1, (rounds, coordinates)).astype(np.float32)
    rates, iterates = 1e-3 * (1.1 + np.cos(np.linspace(0, np.pi, rounds))), [0 * gradients[0]]
    m = v = vhat = iterates[0]
    for t, (g, rate) in enumerate(zip(gradients, rates.tolist(), strict=True), 1):
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        vhat = np.maximum(vhat, v)
        iterates.append(iterates[-1] - rate / (1 - 0.9**t) * m / (np.sqrt(vhat / (1 - 0.999**t)) + 1e-8))
    header = json.dumps({"version": 1, "optimiser": "pytorch", "notes": []})
    np.savez(
        log := scratch("run.npz"), proofcheck=header, gradients=gradients, iterates=iterates, rates=rates
    )
    return proofcheck("audit", log)


def audit_of(gradients, *options):
    import numpy as np

    np.save(log := scratch("gradients.npy"), gradients)
    return proofcheck("audit", log, "--box", "-1", "1", *options)


def scratch(name):
    """In the folder that run.py deletes after each job."""
    return Path(mkdtemp()) / name


def eight_steps(peer=False):
    if peer:
        from peer_prover import eight_steps
    else:
        from own_prover import eight_steps
    return lambda: len(list(eight_steps())) == 8


def command(*arguments):
    return lambda: (
        not subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True).returncode
    )


def proofcheck(*arguments):
    return command("proofcheck", *arguments)


BOUND = ["regret-bound"]
# Each row: the work, our job, and the peer's name and job if there is one.
WORK = {
    "verify": (partial(proofcheck, "verify"), "Coq (`verify --coq`)", partial(proofcheck, "verify", "--coq")),
    "pytest": (partial(command, "pytest"),),
    "--help": (partial(proofcheck, "--help"),),
    "show one-step": (partial(proofcheck, "show", "one-step"),),
    "search regret-bound": (partial(proofcheck, "search", "regret-bound"),),
    "report": (lambda: proofcheck("report", scratch("proof.html")),),
    "eight steps of the proof": (eight_steps, "knuckledragger", partial(eight_steps, peer=True)),
    "one-step, T = 16, no ties": (
        partial(one_step, 16, False),
        "SymPy",
        partial(one_step, 16, False, peer=True),
    ),
    "one-step, T = 16, all ties": (
        partial(one_step, 16, True),
        "SymPy",
        partial(one_step, 16, True, peer=True),
    ),
    "one-step, T = 1,024, all ties": (partial(one_step, 1024, True),),
    **{
        f"a derived run, {T:,} × {d}": (partial(run, T, d), "`AMSGrad`", partial(run, T, d, peer=True))
        for T, d in ((2_000, 10), (200, 100), (20_000, 1))
    },
    "audit, every claim, 1,000 × 10": (partial(audit, 1_000, 10),),
    "audit, every claim, 10,000 × 10": (partial(audit, 10_000, 10),),
    "audit, every claim, 1,000 × 100": (partial(audit, 1_000, 100),),
    "audit, every claim, 3, −1, −1 for 10,000 rounds": (partial(periodic, 10_000),),
    "audit, default, 500 × 5,000": (partial(audit, 500, 5_000),),
    "audit, default, wide, 100 × 100,000": (partial(audit, 100, 100_000),),
    "audit, default, long, 1,000,000 × 10": (partial(audit, 1_000_000, 10),),
    "audit, default, a recording of 2,000 × 1,000": (partial(recording, 2_000, 1_000),),
    "audit, regret-bound, 10,000 × 10": (partial(audit, 10_000, 10, BOUND),),
    "audit, regret-bound, 100,000 × 10": (
        partial(audit, 100_000, 10, BOUND),
        "mpmath.iv",
        partial(audit, 100_000, 10, peer=True),
    ),
}
