"""Where a run's time went."""

from collections import defaultdict

from schedviz.analysis.results import StageTime, Timing
from schedviz.engine.scheduler import Scheduler


def timing(scheduler: Scheduler, load_seconds: float, schedule_seconds: float) -> Timing:
    by_stage: dict[tuple[str, str], float] = defaultdict(float)
    for stage in scheduler.stages():
        by_stage[stage.point, stage.plugin.name] += stage.seconds
    stages = [StageTime(point, plugin, seconds) for (point, plugin), seconds in by_stage.items() if seconds]
    per_pod = sorted(scheduler.seconds_per_pod)
    p50, p99 = (per_pod[len(per_pod) * percent // 100] if per_pod else 0.0 for percent in (50, 99))
    return Timing(load_seconds, schedule_seconds, len(per_pod) / schedule_seconds, p50, p99, stages)
