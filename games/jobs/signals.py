from django.dispatch import Signal

# Sent with `lane` once a job that is due has been committed, so the loop need not wait to poll.
job_due = Signal()

# Sent with `began` and `ended` once for each time that no loop ran, before any overdue job runs.
outage_ended = Signal()
