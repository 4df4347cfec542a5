"""The optimisers that people run, one module each. `proofcheck audit --optimiser` takes its name.

Each module has

    update      the hypotheses that say what the optimiser does, whatever its learning rates; its step is last
    defaults    its source's default parameters, as exact decimals
    r           its weights, read off the update
    general     the lemma that is GENERAL at those weights

and its own bounds, which are the other claims R_T ≤ … whose hypotheses include that step.
"""

GENERAL = "regret-adaptive"
