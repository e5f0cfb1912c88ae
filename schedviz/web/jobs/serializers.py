JOB_FIELDS = ("status", "progress", "error", "created_at")
