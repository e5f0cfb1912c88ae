"""One module for each kind of step. They are found by being here."""
