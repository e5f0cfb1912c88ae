"""The server: Django for the API, Celery for the work."""
