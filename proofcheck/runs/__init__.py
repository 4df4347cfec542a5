"""An optimiser is stated once, as hypotheses. Its runs come from them.

>>> from lemmas.setting import amsgrad, constant_schedule
>>> from proofcheck.amsgrad import Box
>>> run = play([amsgrad, constant_schedule], Box(-1, 1), 1, [2, 0], alpha=1, beta1=0, beta2="3/4")
>>> run.x[2], run.value("vhat", 2, 1)
((-1,), 1)
"""

from .derived import Derived
from .given import play
from .system import Obstacle

__all__ = ["Derived", "Obstacle", "play"]
