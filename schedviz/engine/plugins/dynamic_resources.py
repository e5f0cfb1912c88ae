"""DynamicResources for pods without resource claims, where all that it does is add to the FailedScheduling message.

Claims are not modelled; the pods that have them get a warning.
"""

from schedviz.engine.framework import PostFilterPlugin, Rescue
from schedviz.engine.verdicts import FailedAttempt


class DynamicResources(PostFilterPlugin):
    name = "DynamicResources"
    reads_only_template = True

    def post_filter(self, attempt: FailedAttempt) -> Rescue:
        if attempt.was_refused:  # Upstream's own PreFilter never ran, so it fails to find its state.
            return Rescue("not found", is_final=True)
        return Rescue("no new claims to deallocate")
