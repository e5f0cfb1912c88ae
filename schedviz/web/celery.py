import os

from celery import Celery

# Only if this is set when the app is made does Celery close Django's connections around forks and tasks.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "schedviz.web.settings")

app = Celery("schedviz")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
