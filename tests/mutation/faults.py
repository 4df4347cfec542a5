"""Broken optimisers. Most of these faults have been in a real implementation."""

from collections import deque

from proofcheck.amsgrad import AMSGrad
from proofcheck.exact import ONE, ZERO, real

EPSILON = real("1e-8")


class Clocked(AMSGrad):
    """It knows the round, for the bias corrections 1 − β^t."""

    __slots__ = ("t",)  # which keeps it out of the repr

    def step_size(self, t):
        self.t = t
        return super().step_size(t)


class CorrectedBeforeMaximum(Clocked):
    def running_maximum(self, vhat, v):
        return max(vhat, v / (1 - self.beta2**self.t))


class CorrectedAfterMaximum(Clocked):
    def descend(self, x, alpha_t, m, q):
        return super().descend(x, alpha_t, m, q / (1 - self.beta2**self.t).sqrt())


class BiasCorrected(CorrectedAfterMaximum):
    def descend(self, x, alpha_t, m, q):
        return super().descend(x, alpha_t, m / (1 - self.beta1**self.t), q)


class MaximumOfLastTwo(AMSGrad):
    __slots__ = ("previous",)

    def run(self, *args, **settings):
        self.previous = deque()
        return super().run(*args, **settings)

    def second_moment(self, beta2, v, g):
        self.previous.append(v)
        return super().second_moment(beta2, v, g)

    def running_maximum(self, vhat, v):
        return max(self.previous.popleft(), v)


class MaximumNeverStored(AMSGrad):
    def running_maximum(self, vhat, v):
        return max(ZERO, v)


class RootStored(AMSGrad):
    def running_maximum(self, vhat, v):
        return max(vhat.sqrt(), v)


class ZeroOverZero(AMSGrad):
    def descend(self, x, alpha_t, m, q):
        if not q:
            raise ZeroDivisionError("floats would give NaN")
        return super().descend(x, alpha_t, m, q)


class EpsilonUnderRoot(AMSGrad):
    def running_maximum(self, vhat, v):
        return max(vhat, v + EPSILON)


class EpsilonTwice(AMSGrad):
    def descend(self, x, alpha_t, m, q):
        return super().descend(x, alpha_t, m, q + 2 * EPSILON)


class UnweightedProjection(AMSGrad):
    def project(self, domain, y, q):
        return domain.project(y, (ONE,) * len(q))


class StepOverT(AMSGrad):
    def step_size(self, t):
        return self.alpha / t
