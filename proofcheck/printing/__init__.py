"""Terms as text, LaTeX and SymPy."""
