"""The search for the weights and the Fit strategy that do best on one metric."""
