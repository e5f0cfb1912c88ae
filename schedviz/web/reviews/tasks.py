from schedviz.web.celery import app
from schedviz.web.jobs.runner import run_job
from schedviz.web.reviews.comparing import conclude_revision, measure_trial
from schedviz.web.reviews.models import Delivery, Revision, Trial
from schedviz.web.reviews.webhook import deliver


@app.task(name=Trial.task_name)
def measure(trial_id: str) -> None:
    run_job(Trial, trial_id, measure_trial)


@app.task(name=Revision.task_name)
def conclude(revision_id: str) -> None:
    run_job(Revision, revision_id, conclude_revision)


@app.task(name=Delivery.task_name)
def deliver_webhook(delivery_id: str) -> None:
    run_job(Delivery, delivery_id, deliver)
