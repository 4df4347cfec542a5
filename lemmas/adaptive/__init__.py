"""One regret bound for every optimiser that divides its momentum by a weight, whatever the weights.

It is the argument of Alacaoglu, Malitsky, Mertikopoulos and Cevher (2020, arXiv:2003.09729), with
one change: the weights may fall, and the bound charges for their rises. Nothing is claimed as new.
"""
