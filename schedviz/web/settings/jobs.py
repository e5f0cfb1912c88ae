import os
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from schedviz.web.settings.environment import env, read_count, read_url
from schedviz.web.settings.storage import DATA_DIR


def _read_positive(variable: str, default: int) -> int:
    count = read_count(variable)
    if count == 0:
        raise ImproperlyConfigured(f"{variable} must be at least 1")
    return count or default


WORKER_CONCURRENCY = _read_positive("SCHEDVIZ_WORKER_CONCURRENCY", 2)
JOB_LEASE_SECONDS = _read_positive("SCHEDVIZ_JOB_LEASE_SECONDS", 30)
MAX_JOB_SECONDS = _read_positive("SCHEDVIZ_MAX_JOB_SECONDS", 3600)
MAX_JOB_MEMORY_MIB = _read_positive("SCHEDVIZ_MAX_JOB_MEMORY_MIB", 8192)
MAX_QUEUED_JOBS = _read_positive("SCHEDVIZ_MAX_QUEUED_JOBS", 20)

REDIS_URL = read_url("REDIS_URL", "redis", "rediss")
SQLITE_QUEUE = None if REDIS_URL else DATA_DIR / "queue.sqlite3"
CELERY_BROKER_URL = REDIS_URL or "sqlite://"
# A request does not wait for a broker that is down, since its job will be sent again later. A worker does wait.
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"max_retries": 0}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
if SQLITE_QUEUE:
    CELERY_BROKER_TRANSPORT = "schedviz.web.jobs.sqlite_queue:Transport"
else:
    # Longer than the second for which a slot waits on Redis for a message.
    CELERY_BROKER_TRANSPORT_OPTIONS |= {"socket_timeout": 3, "socket_connect_timeout": 3}
# A slot reads no message while it works, so it needs no limit, and a limit would make it pause between jobs.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Concerns none of our tasks, but warns if unset.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_DB_REUSE_MAX = 1000  # Or Celery would connect anew for each job, which costs PostgreSQL more than a small job.

WEBHOOK_URL = read_url("SCHEDVIZ_WEBHOOK_URL", "https", "http")
WEBHOOK_SECRET = os.environ.get("SCHEDVIZ_WEBHOOK_SECRET", "")  # `env` would take a leading $ for a variable's name.

ALLOWED_EXTENDERS = tuple(env.str("SCHEDVIZ_ALLOWED_EXTENDERS", "").replace(",", " ").split())
