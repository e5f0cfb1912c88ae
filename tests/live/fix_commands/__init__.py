"""A shell runs each kind of command on a real API server. It must change what the fix says, and nothing else."""
