"""schedviz prune"""

import click

from schedviz.cli.terminal import printable
from schedviz.cluster.messages import InputError, counted


@click.command("prune")
@click.option("--days", type=int, help="Keep this many days, in place of SCHEDVIZ_RETENTION_DAYS.")
@click.option("--dry-run", is_flag=True, help="List what would be deleted, and delete nothing.")
def command(days: int | None, dry_run: bool) -> None:
    """Delete old snapshots with their runs. What a proposal refers to is kept, as is each cluster's latest."""
    from django.conf import settings
    from django.db import DatabaseError

    from schedviz.web.startup import load_django, start

    load_django()
    days = settings.RETENTION_DAYS if days is None else days
    if days is None:
        raise InputError("Say how much to keep, with --days or SCHEDVIZ_RETENTION_DAYS.")
    if not 1 <= days <= settings.MOST_RETENTION_DAYS:
        raise InputError(f"--days must be from 1 to {settings.MOST_RETENTION_DAYS:,}.")
    start(uses_queue=False)
    from schedviz.web.housekeeping.retention import Retention

    retention = Retention(days)
    counts = {"snapshot": 0, "run": 0}
    try:
        for old in retention.old_snapshots() if dry_run else retention.delete_old_snapshots():
            click.echo(f"{old.created_at:%Y-%m-%d}  {old.id}  {counted(old.runs, 'run'):<8}  {printable(old.name)}")
            counts["snapshot"] += 1
            counts["run"] += old.runs
        if dry_run:
            counts |= {name: rows.count() for name, rows in retention.leftovers().items()}
        else:
            counts |= retention.delete_leftovers()
    except DatabaseError as error:
        raise InputError(f"Cannot use the database: {error}") from error
    total = ", ".join(counted(count, name) for name, count in counts.items() if count) or "nothing"
    click.echo(f"{'Would delete' if dry_run else 'Deleted'} {total}.")
