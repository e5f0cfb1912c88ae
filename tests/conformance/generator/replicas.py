"""Many copies of a few pods, for which schedviz reuses work that the real scheduler does afresh."""

import copy

from tests.conformance.generator.objects import name_of


def replicas(c):
    """Runs of copies, with others in between. It comes last in a family, when the pods are complete."""
    models, c.pending = c.rng.sample(c.pending, c.between(2, 4)), []
    while len(c.pending) < 24:
        model = c.pick(models)
        for _ in range(c.pick([1, 1, 2, 3, 6])):
            pod = copy.deepcopy(model)
            pod["metadata"]["name"] = f"{name_of(model)}-{len(c.pending):02}"
            c.pending.append(pod)
