"""See why Kubernetes put a pod where it did."""

__version__ = "0.1.0"
