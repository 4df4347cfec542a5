"""The proof that AMSGrad has O(√T) regret: the setting, then one module per step."""
