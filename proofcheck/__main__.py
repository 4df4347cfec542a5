import sys
from pathlib import Path

# `python -m` puts the current folder first, where a user's lemmas.py or sympy.py would stand in for ours.
if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parents[1]:
    del sys.path[0]

if __name__ == "__main__":
    from proofcheck.cli import main

    raise SystemExit(main())
