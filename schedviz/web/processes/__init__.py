"""The two halves of the server, and what keeps both running under `schedviz serve`."""
