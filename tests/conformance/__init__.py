"""Evidence that schedviz answers as the real kube-scheduler does. README.md says how it is gathered."""
