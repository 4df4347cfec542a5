"""Claims that look right and are false, each with an exact run that breaks it.

Unless a witness says otherwise, F = [−1, 1], the losses are linear, and u is the best comparator.
"""
