"""The proof that AMSGrad has O(√T) regret: the setting, then one module per step."""

# The results that the rest is there for. The first is the theorem of the written proof.
HEADLINES = ["regret-bound", "rate-geometric", "rate-reciprocal", "regret-monotone", "regret-sharp"]

# The order of reading. A module that is not listed is still checked, after these.
CONTENTS = [
    "setting",
    "scales",
    "iterates",
    "projection",
    "one_step",
    "momentum_energy",
    "summed_one_step",
    "bounded_gradients",
    "energy_terms",
    "potential_telescoping",
    "potential_terms",
    "regret_bound",
    "geometric_series",
    "weighted_geometric",
    "rates",
    "beyond.energy",
    "beyond.regret",
    "beyond.comparison",
    "refuted.amsgrad",
    "refuted.adam",
]
