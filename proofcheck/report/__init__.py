"""Claims and their proofs, laid out for reading."""
