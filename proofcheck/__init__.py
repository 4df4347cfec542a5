"""The machinery that checks the proof. The mathematics is in the package `lemmas`."""
