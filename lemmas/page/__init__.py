"""What the report says in words of its own. A claim, module or folder that is not named here still appears.

In these texts, $…$ is LaTeX, and `an-id` links to that claim or hypothesis.
"""

TITLE = r"AMSGrad has $O(\sqrt{T})$ regret"
PLAIN_TITLE = "AMSGrad has O(√T) regret"

# The title of each folder of this package, and of each module whose name does not make one.
TITLES = {
    "lemmas": "The proof",
    "lemmas.beyond": "Sharper bounds",
    "lemmas.beyond.any_schedule": "The bound as first printed",
    "lemmas.adaptive": "Any weights",
    "lemmas.optimisers": "The optimisers that people run",
    "lemmas.optimisers.theorem": "The paper's AMSGrad",
    "lemmas.optimisers.pytorch": "PyTorch",
    "lemmas.optimisers.optax": "optax",
    "lemmas.optimisers.adagrad": "AdaGrad",
    "lemmas.optimisers.adamx": "AdamX",
    "lemmas.limits": "The limits",
    "lemmas.limits.adam": "Adam's regret is linear",
    "lemmas.refuted": "Refuted steps",
    "lemmas.refuted.amsgrad": "AMSGrad",
}

# What leads up to the formula of each theorem on the front page.
THEOREMS = {
    "regret-bound": r"""
        Let $F$ be a convex set, at most $D$ wide in each of its $d$ coordinates. Run AMSGrad on it for $T$
        rounds, on losses $\ell_t$ with subgradients $g_t$. Take step sizes $\alpha_t = \alpha/\sqrt{t}$
        with $\alpha > 0$, any momentum weights $0 \le b_t \le \beta_1 < 1$, and the weight
        $0 < \beta_2 < 1$ for the second moment, whose running maximum is $\hat{v}_t$.
        If $\gamma = \beta_1/\sqrt{\beta_2} < 1$, then the regret against any $u \in F$ satisfies""",
    "rate-geometric": r"""
        This is $O(\sqrt{T})$ if each coordinate of each gradient is at most $G$ in size, and $b_t$ decays.
        For $b_t = \beta_1\lambda^{t-1}$ with $0 \le \lambda < 1$,""",
    "rate-reciprocal": r"Likewise, for $b_t = \beta_1/t$,",
}

# What the other results say, in a line each.
RESULTS = {
    "regret-monotone": r"AMSGrad has $O(\sqrt{T})$ regret if $b_t$ never rises, whatever $\gamma$ is.",
    "regret-sharp": r"If $b_t$ never rises, the first term needs no factor $1/(1 - \beta_1)$.",
    "regret-2018": "The bound as printed in 2018 is true, although its proof was not.",
    "regret-adaptive": "One bound for every optimiser that divides its momentum by a weight.",
    "regret-pytorch": r"PyTorch's AMSGrad, with bias correction, $\epsilon$ and rates that never rise.",
    "regret-keras": "Keras's AMSGrad, likewise.",
    "regret-optax": "optax's AMSGrad, likewise.",
    "regret-adagrad": "AdaGrad at a constant rate, with or without momentum.",
    "regret-adamx": "AdamX, with the bound of `regret-sharp`.",
    "adam-linear-regret": r"Adam's regret can be linear, also at its default $\beta_1$ and $\beta_2$.",
    "regret-lower-bound": r"No algorithm has a better rate than $\sqrt{T}$.",
}

# The variables that mean the same throughout, by name and sort. Definitions have their docstrings.
SYMBOLS = {
    "T": r"The number of rounds, $t = 1, \ldots, T$.",
    "d": r"The number of coordinates, $i = 1, \ldots, d$.",
    "F": "The feasible set: see `convex-domain`.",
    "D": "A bound on distances in each coordinate, such as the width of $F$.",
    "x": r"The iterate of round $t$. Its $i$-th coordinate is $x_{t,i}$.",
    "u": "The comparator: the fixed point that the regret is measured against.",
    "ell": "The loss of round $t$ at the point $p$.",
    "g": "The subgradient of the loss at the iterate: see `subgradient`.",
    "G": "A bound on the size of each coordinate of each gradient.",
    "mix": "The point a fraction $z$ of the way from $p$ to $p_2$.",
    "alpha": "The constant of the step sizes.",
    "alpha_t": "The step size of round $t$: see `step-size`.",
    "b": r"The momentum weight of round $t$, which the papers call $\beta_{1,t}$.",
    "beta1": "A bound on the momentum weights: see `momentum-range`.",
    "beta2": "The weight of the second moment: see `second-moment-range`.",
    "lam": "The ratio of a geometric series, as in `geometric-schedule`.",
    "m": "The momentum, or first moment: see `first-moment`.",
    "v": "The second moment: see `second-moment`.",
    "vhat": "What the step is scaled by. For AMSGrad, see `running-maximum`.",
    "eta": "The learning rate of round $t$.",
    "epsilon": "What an implementation adds to the denominator of its step.",
    "M": "A bound on the size of the momentum: see `bounded-momentum`.",
}

_LAWS = "A law of finite sums, order, powers or induction."
_BEST = "Proved, in Coq: `proofcheck verify --coq` checks it, in `lemmas/coq/Existence.v`."

# The facts that the written proof cites.
FACTS = {
    "F1": "The algorithm: `first-moment`, `second-moment`, `running-maximum` and `projected-step`.",
    "F2": "Where the scale is 0, so are the gradient and the momentum: `zero-scale`.",
    "F3": "The inequality for one round: `one-step`.",
    "F4": "The gradients bound the total energy: `momentum-energy`.",
    "F5": "The subgradient inequality: the hypothesis `subgradient`.",
    "F6": _LAWS,
    "F7": "The scales never shrink: `scale-monotone`.",
    "F8": _LAWS,
    "F9": f"A continuous function attains its minimum on a nonempty, closed, bounded set. {_BEST}",
    "F10": f"{_LAWS} It gives `geometric-series`.",
    "F11": _LAWS,
    "F12": f"The total loss is continuous, so by [F9] a best comparator exists. {_BEST}",
}

# Authors, title, and where to find it.
REFERENCES = [
    ("Reddi, Kale and Kumar", "On the Convergence of Adam and Beyond", "ICLR 2018, arXiv:1904.09237"),
    ("Tran and Le", "On the Convergence Proof of AMSGrad and a New Version", "2019, arXiv:1904.03590"),
    (
        "Alacaoglu, Malitsky, Mertikopoulos and Cevher",
        "A New Regret Analysis for Adam-type Algorithms",
        "2020, arXiv:2003.09729",
    ),
    ("Kingma and Ba", "Adam: A Method for Stochastic Optimization", "2014, arXiv:1412.6980"),
    ("Akrout and Tweed", "On a Conjecture Regarding the Adam Optimizer", "2021, arXiv:2111.08162"),
    (
        "Duchi, Hazan and Singer",
        "Adaptive Subgradient Methods for Online Learning and Stochastic Optimization",
        "Journal of Machine Learning Research 12, 2011",
    ),
]

# As in CITATION.cff.
CITED_AS = r"proofcheck: a machine-checked proof of {AMSGrad}'s {$O(\sqrt{T})$} regret bound"
AUTHOR = "The proofcheck contributors"
