"""The AMSGrad of the written proof (Reddi, Kale and Kumar), with no bias correction and no ε.

`lemmas.setting` has its update and its weights. Its learning rates are called α_t.
"""

from lemmas.setting import *

update = [momentum_range, *moments, projected_step]
defaults = {"beta1": "0.9", "beta2": "0.999"}
