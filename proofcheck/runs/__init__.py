"""What a statement means on a run."""
