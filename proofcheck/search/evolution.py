"""Differential evolution on the unit cube, a whole generation at a time."""

from collections.abc import Callable

import numpy as np

from .arrays import Array

Fitness = Callable[[Array], Array]  # one score for each column of genes


class Population:
    def __init__(self, fitness: Fitness, genome: int, size: int, random: np.random.Generator) -> None:
        self.fitness, self.random = fitness, random
        self.genes = random.random((genome, size))
        self.scores = fitness(self.genes)

    @property
    def best(self) -> Array:
        return self.genes[:, self.scores.argmax()]

    def breed(self) -> None:
        """Each moves toward a leader and along the difference of two others, and keeps a gain."""
        genes, random, size = self.genes, self.random, len(self.scores)
        leaders = np.argsort(-self.scores, kind="stable")[random.integers(size // 5, size=size)]
        first, second = random.integers(size, size=(2, size))
        pull = genes[:, leaders] - genes + genes[:, first] - genes[:, second]
        crossing = random.random(genes.shape) < random.uniform(0.3, 1, size)
        trial = np.clip(genes + crossing * random.uniform(0.3, 1, size) * pull, 0, 1)
        scores = self.fitness(trial)
        self.genes, self.scores = (
            np.where(scores >= self.scores, trial, genes),
            np.maximum(scores, self.scores),
        )
