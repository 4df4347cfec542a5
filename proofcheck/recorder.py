"""Record a PyTorch training run for `proofcheck audit run.npz`.

    with record(optimiser, "run.npz"):
        train()

It only reads the optimiser, through its step hooks, and never imports PyTorch.
"""

from __future__ import annotations

import json
import os
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np

from proofcheck.errors import InputError

VERSION = 1
HEADER = "proofcheck"  # the array that holds the version, the settings and the notes, as JSON
LIMIT = 10**7  # gradient entries; `audit` reads no more
PATIENCE = 30  # seconds between saves, which is the most that a killed process loses


@contextmanager
def record(
    optimiser: Any, path: str | os.PathLike[str], coordinates: int = 1000, group: int | None = None
) -> Iterator[None]:
    """Write the gradients, iterates, rates and settings of Adam, AdamW or Adagrad to `path`.

    Of a larger model, that many `coordinates` are kept: the same ones on every run. `group` picks one
    parameter group. What cannot be recorded raises `InputError` here, or ends the recording with a warning
    if it comes up later.
    """
    recording = _Recording(optimiser, Path(path), coordinates, group)
    hooks = [
        optimiser.register_step_pre_hook(recording.before),
        optimiser.register_step_post_hook(recording.after),
    ]
    try:
        yield
    finally:
        for hook in hooks:
            hook.remove()
        recording.close()


class _Recording:
    def __init__(self, optimiser: Any, path: Path, coordinates: int, group: int | None) -> None:
        self.optimiser, self.path, self.coordinates, self.group = optimiser, path, coordinates, group
        self.settings = self._settings()
        if not 0 < coordinates <= LIMIT:
            raise InputError(f"coordinates must be from 1 to {LIMIT:,}")
        if path.suffix != ".npz" or not path.parent.is_dir():
            raise InputError(f"{path}: the name must end in .npz, in a folder that exists")
        if path.exists() and not _is_recording(path):
            raise InputError(f"{path} exists and is not a recording, so it is left alone")
        if any(self._count(p) for _, p in self._parameters()):
            raise InputError("the optimiser has already taken steps: a recording must begin with the first")
        self.kept: list[tuple[int, Any, Any]] = []  # a group's number, a parameter, and indices into it
        self.skipped: set[int] = set()  # those among them that missed a step
        self.iterates: list[Any] = []
        self.gradients: list[Any] = []
        self.rates: list[float] = []
        self.notes: dict[str, str] = {}
        self.stopped, self.saved = False, monotonic()

    def _groups(self) -> dict[int, dict[str, Any]]:
        return {n: g for n, g in enumerate(self.optimiser.param_groups) if self.group in (None, n)}

    def _parameters(self) -> list[tuple[int, Any]]:
        return [(n, p) for n, group in self._groups().items() for p in group["params"]]

    def _count(self, parameter: Any) -> int:
        return int(self.optimiser.state.get(parameter, {}).get("step", 0))

    def _settings(self) -> dict[str, str]:
        """Those that the groups share, and that must not change."""
        kind, groups = type(self.optimiser).__name__, self._groups().values()
        if kind not in ("Adam", "AdamW", "Adagrad"):
            raise InputError(f"{kind} cannot be recorded: only PyTorch's Adam, AdamW and Adagrad can")
        if not groups:
            raise InputError(f"the optimiser has no parameter group {self.group}")
        first, *others = groups
        for name in "lr", "betas", "eps", "amsgrad", "lr_decay":
            if any(other.get(name) != first.get(name) for other in others):
                raise InputError(
                    f"the parameter groups differ in {name}: record one of them, as with group=0"
                )
        if any(group.get("initial_accumulator_value") for group in groups):
            raise InputError("initial_accumulator_value cannot be recorded, unless it is 0")
        if (types := {str(p.dtype) for _, p in self._parameters()}) not in (
            {"torch.float32"},
            {"torch.float64"},
        ):
            raise InputError(
                f"parameters of {' and '.join(sorted(types))} cannot be recorded: use float32 or float64"
            )
        name = "adagrad" if kind == "Adagrad" else "pytorch" if first["amsgrad"] else "adam"
        numbers = {
            "epsilon": first["eps"],
            **dict(zip(("beta1", "beta2"), first.get("betas", ()), strict=False)),
        }
        settings = {"optimiser": name, **{key: repr(float(value)) for key, value in numbers.items()}}
        if any(self._is_decoupled(group) and group["weight_decay"] for group in groups):
            settings["uncovered"] = "it was recorded from AdamW, whose decoupled weight decay no bound covers"
        return settings

    def _is_decoupled(self, group: dict[str, Any]) -> bool:
        return bool(group.get("decoupled_weight_decay", type(self.optimiser).__name__ == "AdamW"))

    def _sample(self) -> None:
        parameters = self._parameters()
        ends = np.cumsum([0, *(p.numel() if p.requires_grad else 0 for _, p in parameters)])
        count = min(self.coordinates, ends[-1])
        chosen = np.sort(np.random.default_rng(0).choice(ends[-1], count, replace=False))
        for (n, p), start, end in zip(parameters, ends, ends[1:], strict=False):
            if len(indices := chosen[(start <= chosen) & (chosen < end)] - start):
                self.kept.append((n, p, indices))
        if count < ends[-1]:
            self.notes["sample"] = (
                f"the recording keeps a random sample of {count:,} of {ends[-1]:,} coordinates"
            )

    def _read(self) -> list[Any]:
        return [_take(p, indices) for _, p, indices in self.kept]

    def before(self, *_: object) -> None:
        """x_t is read as the step begins, so that it includes any projection after the last one."""
        if self.stopped:
            return
        if not self.kept:
            self._sample()
        self.x, T = self._read(), len(self.gradients)
        self.iterates[T:] = [_joined(self.x)]
        if T and (T.bit_count() == 1 or monotonic() > self.saved + PATIENCE):
            self._save()

    def after(self, *_: object) -> None:
        """The gradient is read as the step ends, since a closure computes it on the way."""
        try:
            if not self.stopped:
                self._step(len(self.gradients) + 1)
        except InputError as error:
            self.stopped = True
            self.notes["end"] = f"the recording stops after round {len(self.gradients)}: {error}"
            warnings.warn(self.notes["end"], stacklevel=2)

    def _step(self, t: int) -> None:
        if changed := sorted({name for name, _ in self._settings().items() ^ self.settings.items()}):
            raise InputError(f"{' and '.join(changed)} changed")
        if t * len(self.iterates[0]) > LIMIT:
            raise InputError(f"it has reached {LIMIT:,} entries; keep fewer coordinates for more rounds")
        counts, groups = [self._count(p) for _, p, _ in self.kept], self._groups()
        if max(counts, default=0) < t:
            if max(counts, default=0) == t - 1:
                return  # no step was taken, as when a gradient scaler finds an overflow
            raise InputError("the optimiser's state was reset")
        skipped = self.skipped | {
            k for k, (_, p, _) in enumerate(self.kept) if counts[k] != t or p.grad is None
        }
        if len(skipped) == len(counts):
            raise InputError("every parameter has had a gradient of None")
        row = []
        for k, ((n, p, indices), x) in enumerate(zip(self.kept, self.x, strict=True)):
            if k not in skipped and p.grad.is_sparse:
                raise InputError("sparse gradients cannot be recorded")
            g = x if k in skipped else _take(p.grad, indices) * (-1 if groups[n]["maximize"] else 1)
            if groups[n]["weight_decay"] and not self._is_decoupled(groups[n]):
                g = g.add(x, alpha=groups[n]["weight_decay"])
                self.notes["decay"] = "the gradients include the L2 term of weight_decay"
            row.append(g)
        group, self.skipped = next(iter(groups.values())), skipped
        self.rates.append(float(group["lr"]) / (1 + (t - 1) * group.get("lr_decay", 0)))
        self.gradients.append(_joined(row))

    def close(self) -> None:
        if not self.gradients:
            warnings.warn(f"no step was recorded, so {self.path} was not written", stacklevel=2)
            return
        try:
            if len(self.iterates) == len(self.gradients):
                self.iterates.append(_joined(self._read()))
        finally:  # a device that has failed cannot be read
            self._save()

    def _save(self) -> None:
        """All at once or not at all. A parameter that missed a step keeps its own time, so it is left out."""
        T, notes = len(self.iterates) - 1, [*self.notes.values()]
        kept = np.repeat(
            [k not in self.skipped for k in range(len(self.kept))], [len(z[2]) for z in self.kept]
        )
        if self.skipped:
            notes.append(
                f"{(~kept).sum():,} coordinates are left out, since their gradient was None in some round"
            )
        arrays: dict[str, Any] = {
            HEADER: json.dumps({"version": VERSION, **self.settings, "notes": notes}),
            "gradients": np.array(self.gradients[:T]).compress(kept, axis=1),
            "iterates": np.array(self.iterates).compress(kept, axis=1),
            "rates": self.rates[:T],
        }
        draft, self.saved = self.path.with_name(f".{self.path.name}.{os.getpid()}.npz"), monotonic()
        try:
            np.savez(draft, **arrays)
            draft.replace(self.path)
        except OSError as error:  # a full disk must not end the training
            draft.unlink(missing_ok=True)
            warnings.warn(f"{self.path} was not saved: {error}", stacklevel=2)


def _take(tensor: Any, indices: Any) -> Any:
    return tensor.detach().reshape(-1)[indices]


def _joined(tensors: list[Any]) -> Any:
    return np.concatenate([z.cpu().numpy() for z in tensors] or [[]])


def _is_recording(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return f"{HEADER}.npy" in archive.namelist()
