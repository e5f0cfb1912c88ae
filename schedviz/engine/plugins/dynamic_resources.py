"""DynamicResources for pods without resource claims, where all that it does is add to the FailedScheduling message.

Claims are not modelled; the pods that have them get a warning.
"""

from schedviz.engine.framework import Args, PostFilterPlugin, Rescue
from schedviz.engine.plugins.arg_types import Duration, seconds
from schedviz.engine.verdicts import FailedAttempt


class DynamicResourcesArgs(Args):
    filter_timeout: Duration = "10s"
    binding_timeout: Duration = ""

    def __post_init__(self) -> None:
        if seconds(self.filter_timeout) < 0:
            raise ValueError("`filterTimeout` cannot be negative")
        if self.binding_timeout and seconds(self.binding_timeout) < 1:
            raise ValueError("`bindingTimeout` must be at least 1s")


class DynamicResources(PostFilterPlugin):
    name = "DynamicResources"
    args_type = DynamicResourcesArgs
    reads_only_template = True

    def post_filter(self, attempt: FailedAttempt) -> Rescue:
        if attempt.was_refused:  # Upstream's own PreFilter never ran, so it fails to find its state.
            return Rescue("not found", is_final=True)
        return Rescue("no new claims to deallocate")
