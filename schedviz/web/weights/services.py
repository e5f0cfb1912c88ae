from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from django.db import transaction
from msgspec.structs import asdict, replace

from schedviz.analysis.scenario import parse_scenario
from schedviz.analysis.weights.influence import influence
from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.engine.config import with_weights
from schedviz.engine.config.writing import to_yaml
from schedviz.web.accounts.models import User
from schedviz.web.clusters.models import Config
from schedviz.web.clusters.services import create_config
from schedviz.web.jobs.models import Status
from schedviz.web.jobs.runner import Product, Progress
from schedviz.web.jobs.services import enqueue
from schedviz.web.records import MAX_NAME_LENGTH
from schedviz.web.runs import tables
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import cached_simulation, create_run
from schedviz.web.weights.models import InfluenceJob


class Replay(NamedTuple):
    run: Run
    base: Run


def influence_job(run: Run, asked_by: User) -> InfluenceJob:
    job, is_new = InfluenceJob.objects.get_or_create(run=run, defaults={"created_by": asked_by})
    if is_new:
        enqueue(job)
    return job


def count_influence(job: InfluenceJob, progress: Progress) -> Product:
    simulation = cached_simulation.__wrapped__(job.run)  # A worker would only hold on to the memory.
    result = influence(simulation, tables.DECISIONS.read(job.run), progress.stage(0.1, 0.95))
    return Product(fields={"influence_json": msgspec.json.encode(result)}, rows=[])


def replay_with_weights(
    run: Run, created_by: User, profile: str = DEFAULT_SCHEDULER, weights: Mapping[str, int] | None = None
) -> Replay:
    """Only two replays can be compared fairly, so one with the run's own weights comes with it."""
    config = run.config
    if weights:
        parsed = config.parse() if config else cached_simulation(run).config
        text = to_yaml(with_weights(parsed, profile, weights))
        changes = ", ".join(f"{plugin} {weight or 'off'}" for plugin, weight in weights.items())
        name = f"{config.name if config else profile}, {changes}"[-MAX_NAME_LENGTH:]
        config = Config.objects.filter(name=name, text=text).first() or create_config(
            created_by=created_by, name=name, text=text
        )
    with transaction.atomic():
        return Replay(_replay(run, config, created_by), _replay(run, run.config, created_by))


def _replay(like: Run, config: Config | None, created_by: User) -> Run:
    """Runs repeat exactly, so one that is there already will do."""
    if like.mode == "replay" and like.config == config:
        return like
    options = replace(like.options, mode="replay")
    twins = Run.objects.filter(
        snapshot=like.snapshot, config=config, scenario_json=like.scenario_json, **asdict(options)
    )
    if twin := twins.exclude(status__in=(Status.FAILED, Status.CANCELLED)).first():
        return twin
    scenario = parse_scenario(like.scenario) if like.scenario else None
    return create_run(created_by=created_by, snapshot=like.snapshot, config=config, options=options, scenario=scenario)
