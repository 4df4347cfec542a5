"""Differential evolution on the unit cube, a whole generation at a time."""

from collections.abc import Callable

import numpy as np

from .arrays import Array

GAIN = 1e-9

Fitness = Callable[[Array], Array]  # one score for each column of genes


class Population:
    def __init__(
        self,
        fitness: Fitness,
        genome: int,
        size: int,
        random: np.random.Generator,
        elders: Array | None = None,
    ) -> None:
        self.fitness, self.random = fitness, random
        self.genes = random.random((genome, size))
        if elders is not None:
            self.genes[:, : elders.shape[1]] = elders
        self.scores = fitness(self.genes)
        self.stalled = 0  # generations since the best score last rose

    @property
    def elders(self) -> Array:
        """The better third, to start another population from."""
        return self.genes[:, np.argsort(-self.scores, kind="stable")[: len(self.scores) // 3]]

    def breed(self) -> None:
        """Each moves toward a leader and along the difference of two others, and keeps a gain."""
        genes, random, size = self.genes, self.random, len(self.scores)
        leaders = np.argsort(-self.scores, kind="stable")[random.integers(size // 5, size=size)]
        first, second = random.integers(size, size=(2, size))
        pull = genes[:, leaders] - genes + genes[:, first] - genes[:, second]
        crossing = random.random(genes.shape) < random.uniform(0.3, 1, size)
        trial = np.clip(genes + crossing * random.uniform(0.3, 1, size) * pull, 0, 1)
        scores = self.fitness(trial)
        self.stalled = 0 if scores.max() > self.scores.max() + GAIN else self.stalled + 1
        self.genes, self.scores = (
            np.where(scores >= self.scores, trial, genes),
            np.maximum(scores, self.scores),
        )
