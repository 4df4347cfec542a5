"""AMSGrad in exact arithmetic.

>>> from proofcheck.amsgrad import AMSGrad, Box, Geometric
>>> optimiser = AMSGrad(alpha="0.001", beta1="0.9", beta2="0.999", schedule=Geometric("0.001"))
>>> run = optimiser.run(Box(-1, 1), start=1, losses=[1010, -10])
>>> print(run.x[3][0], run.regret())
0.99705690349412910253 2000.0316227766016838
"""

from proofcheck.amsgrad.domains import Box, Domain, Simplex, Space
from proofcheck.amsgrad.losses import Linear, Loss, PiecewiseLinear
from proofcheck.amsgrad.model import RunModel
from proofcheck.amsgrad.optimiser import Adam, AMSGrad, Run
from proofcheck.amsgrad.schedules import Arbitrary, Constant, Geometric, Reciprocal, Schedule

__all__ = [
    "AMSGrad",
    "Adam",
    "Arbitrary",
    "Box",
    "Constant",
    "Domain",
    "Geometric",
    "Linear",
    "Loss",
    "PiecewiseLinear",
    "Reciprocal",
    "Run",
    "RunModel",
    "Schedule",
    "Simplex",
    "Space",
]
