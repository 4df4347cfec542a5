"""Sharper bounds: no condition on γ, and √T regret for a constant β₁.

The √T bound for constant β₁, and the way of splitting g_t that gives it, are due to Alacaoglu,
Malitsky, Mertikopoulos and Cevher (2020, arXiv:2003.09729). Nothing here is claimed as new.
"""
