"""`audit` replays what `search` saves."""

import json
import shlex

import pytest

from proofcheck.cli import main
from proofcheck.search import Witness


@pytest.fixture
def report(capsys, tmp_path, monkeypatch):
    def command(*arguments):
        main([*arguments, "--json"])
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    return command


@pytest.mark.parametrize(
    "id, verdict",
    [("rate-geometric", "holds"), ("rate-reciprocal", "holds"), ("naive-telescoping", "violated")],
)
def test_the_printed_command_gives_the_same_run(report, id, verdict):
    found = report("search", id, "--rounds=2", "--effort=0.4", "--beta1=0.5", "--save=log.csv")
    audited = report(*shlex.split(found["replay"])[1:])
    run = Witness(**found["witness"]).run()
    assert audited["claims"][id]["verdict"] == verdict
    assert (audited["regret"], *audited["final_iterate"]) == (
        run.regret().decimal(),
        run.x[run.T + 1][0].decimal(),
    )


def test_a_log_that_could_be_misread_is_not(report, tmp_path):
    witness = Witness(
        3, [["1", "5"], ["2", "7"], ["3", "0"]], ["-0.1", "0"], "1", "0.5", "0.75", radius="0.1"
    )
    (tmp_path / "log.csv").write_text(witness.log())
    audited = report("audit", "log.csv", *witness.options(), "--claims", "regret-bound")
    assert (audited["dimension"], audited["regret"]) == (2, witness.run().regret().decimal())
