"""Why a pod has no node, as an operator would put it: from the filters' own verdicts to the pod or rule at fault."""
