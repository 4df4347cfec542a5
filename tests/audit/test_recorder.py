"""The recorder, against real PyTorch; and its stored format, which needs none."""

import json
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

from proofcheck import recorder
from proofcheck.audit import audit
from proofcheck.cli import main
from proofcheck.errors import InputError
from proofcheck.recorder import record

STORED = Path(__file__).parents[1] / "data/recording.npz"
slow = pytest.mark.slow


def test_a_recording_of_version_1_needs_no_option():
    result = audit(STORED, claims=["regret-adaptive", "regret-pytorch"])
    assert (result.passed, result.iterates.matches, len(result.bounds)) == (True, "pytorch", 2)


def test_a_later_version_is_refused_by_name(tmp_path):
    np.savez(path := tmp_path / "run.npz", proofcheck=json.dumps({"version": 2}))
    with pytest.raises(InputError, match="format version 2"):
        audit(path)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.npz"


def network(torch, dtype=None):
    torch.manual_seed(0)
    return torch.nn.Sequential(torch.nn.Linear(6, 9), torch.nn.Tanh(), torch.nn.Linear(9, 1)).to(dtype)


def train(torch, model, optimiser, rounds=40, each=lambda t: None):
    for t in range(1, rounds + 1):
        batch = torch.randn(8, 7, dtype=model[0].weight.dtype) * (20 if t == 3 else 1)

        def closure(batch=batch, t=t):
            optimiser.zero_grad()
            (model(batch[:, :6]) - batch[:, 6:] / t).square().mean().backward()
            each(t)

        if t % 2:
            optimiser.step(closure)
        else:
            closure()
            optimiser.step()


def audited(path, **options):
    return audit(path, claims=["regret-adaptive"], **options)


@slow
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    ("kind", "settings", "name"),
    [
        ("Adam", {"amsgrad": True}, "pytorch"),
        ("Adam", {"amsgrad": True, "foreach": True, "weight_decay": 0.1, "betas": (0.5, 0.9)}, "pytorch"),
        ("Adam", {"fused": True, "maximize": True, "eps": 1e-4, "weight_decay": 0.1}, "adam"),
        ("AdamW", {"weight_decay": 0}, "adam"),
        ("Adagrad", {"lr_decay": 0.1, "weight_decay": 0.01}, "adagrad"),
    ],
)
def test_training_is_untouched_and_its_audit_passes(torch, path, kind, settings, name, dtype):
    ends = []
    for recording in False, True:
        model = network(torch, getattr(torch, dtype))
        optimiser = getattr(torch.optim, kind)(model.parameters(), lr=0.01, **settings)
        scheduler = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda t: min(1, (t + 1) / 5) * 0.9 ** (t // 9)
        )
        with record(optimiser, path) if recording else nullcontext():
            train(torch, model, optimiser, each=lambda t, s=scheduler: t > 1 and s.step())
        ends.append([*model.parameters(), torch.get_rng_state()])
    assert all(map(torch.equal, *ends))
    result = audited(path)
    assert result.passed and name in result.iterates.candidates and result.iterates.arithmetic == dtype
    assert result.own_regret < result.bounds["regret-adaptive"].value


@slow
def test_a_sample_is_stated_and_the_command_needs_no_option(torch, path, capsys):
    model = network(torch)
    optimiser = torch.optim.Adam(model.parameters(), amsgrad=True)
    with record(optimiser, path, coordinates=5):
        train(torch, model, optimiser)
    assert main(["audit", str(path)]) == 0
    assert "sample of 5 of 73 coordinates" in capsys.readouterr().out


@slow
def test_a_projection_after_the_step_is_recorded(torch, path):
    model = network(torch)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.1, amsgrad=True)
    with record(optimiser, path):
        for _ in range(20):
            train(torch, model, optimiser, 1)
            for p in model.parameters():
                p.data.clamp_(-0.5, 0.5)
    assert audited(path, box=("-0.5", "0.5")).passed and not audited(path).passed


@slow
@pytest.mark.parametrize("decay", [1e-9, 0.05])
def test_adamw_is_never_certified(torch, path, decay):
    model = network(torch)
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.01, weight_decay=decay)
    with record(optimiser, path):
        train(torch, model, optimiser)
    result = audited(path)
    assert not result.passed and not result.bounds
    assert result.iterates.matches == "adamw" or "AdamW" in result.iterates.doubt


@slow
def test_groups_and_missing_gradients(torch, path):
    model = network(torch)
    model[0].bias.requires_grad = False
    groups = [{"params": model[0].parameters(), "weight_decay": 0.1}, {"params": model[2].parameters()}]
    optimiser = torch.optim.Adam(groups, amsgrad=True)
    with record(optimiser, path):
        train(torch, model, optimiser, each=lambda t: t == 7 and setattr(model[2].weight, "grad", None))
    result = audited(path)
    assert result.passed and result.json()["dimension"] == 55
    assert any("9 coordinates are left out" in note for note in result.notes)


@slow
def test_what_cannot_be_recorded_is_refused_by_name(torch, path):
    model = network(torch)
    groups = torch.optim.Adam([{"params": model[0].parameters(), "lr": 1}, {"params": model[2].parameters()}])
    train(torch, model, resumed := torch.optim.Adam(model.parameters()), 1)
    refused = {
        "differ in lr": groups,
        "SGD": torch.optim.SGD(model.parameters()),
        "already taken steps": resumed,
        "bfloat16": torch.optim.Adam(network(torch, torch.bfloat16).parameters()),
    }
    for message, optimiser in refused.items():
        with pytest.raises(InputError, match=message), record(optimiser, path):
            pass
    path.write_text("mine")
    with pytest.raises(InputError, match="left alone"), record(groups, path, group=1):
        pass
    path.unlink()
    with record(groups, path, group=1):
        train(torch, model, groups)
    assert audited(path).passed


@slow
@pytest.mark.parametrize("cause", ["beta1 changed", "entries"])
def test_a_change_on_the_way_ends_the_recording_but_not_the_training(torch, path, cause, monkeypatch):
    model = network(torch)
    optimiser = torch.optim.Adam(model.parameters())
    monkeypatch.setattr(recorder, "LIMIT", 73 * 9 if cause == "entries" else 10**7)
    betas = {"betas": (0.9 if cause == "entries" else 0.8, 0.999)}
    with pytest.warns(UserWarning, match=cause), record(optimiser, path, coordinates=100):
        train(torch, model, optimiser, each=lambda t: t == 10 and optimiser.param_groups[0].update(betas))
    result = audited(path)
    assert result.passed and "stops after round 9" in result.notes[0]


@slow
def test_what_it_has_is_saved_if_training_dies(torch, path):
    model = network(torch)
    optimiser = torch.optim.Adam(model.parameters())
    with pytest.raises(ZeroDivisionError), record(optimiser, path):
        train(torch, model, optimiser, each=lambda t: 1 / (t - 11))
    assert (result := audited(path)).passed and result.json()["rounds"] == 10
    program = f"""
import os, sys
from proofcheck.recorder import record
assert not {{"torch", "sympy", "flint"}} & sys.modules.keys()
import torch
x = torch.ones(3, requires_grad=True)
with record(optimiser := torch.optim.Adam([x]), {str(path)!r}):
    for t in range(20):
        x.grad = torch.randn(3)
        optimiser.step()
    os.kill(os.getpid(), {signal.SIGTERM.value})
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGTERM
    assert (result := audited(path)).passed and result.json()["rounds"] == 16
