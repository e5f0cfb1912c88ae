"""Speed and memory, measured against the real kube-scheduler where it can be. Run `make benchmark`."""
