"""The kubectl commands that make a fix in a cluster. We only print them."""
