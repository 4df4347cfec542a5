"""The optimisers that people run, each as its source computes it, with its own ε and bias correction.

Their bounds are instances of the one for any weights, and hold with or without a projection. They do
not cover decoupled weight decay, nonconvex losses or rounding. On a short run they can exceed the
trivial bound.
"""

# `proofcheck audit --optimiser` takes a module's name. Each module has
#
#     update      the hypotheses that say what the optimiser does, at any learning rates; its step is last
#     defaults    its source's default parameters, as exact decimals
#     r           its weights, read off the update
#     general     the lemma that is GENERAL at those weights
#
# Its own bounds are the other claims R_T ≤ … whose hypotheses include that step.

GENERAL = "regret-adaptive"
