"""The trusted core. Read it in this order: terms, axioms, identity, rules, gate."""
