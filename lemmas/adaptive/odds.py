"""The recurrence of m, solved for the gradient, has one coefficient. It falls when b_t does."""

from lemmas.setting import *


@definition(t)
def c() -> Expr:
    """The odds of the first-moment weight. With them, g_t = m_t + c_t (m_t − m_{t−1})."""
    return b(t) / (1 - b(t))


odds = c  # beside the constant c, which bounds them


@lemma(step="adaptive")
def odds_monotone(proof: Proof) -> None:
    """The odds fall with b."""
    proof.given(momentum_range, monotone_schedule, later_rounds)
    proof.claim(c(t) <= c(t - 1), by=[c, monotone_schedule(t=t - 1)])
