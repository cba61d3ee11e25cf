from django.dispatch import Signal

# Sent with `lane` once a job that is due has been committed, so the loop need not wait to poll.
job_due = Signal()

# Sent with `began` and `ended` after each period in which no loop ran, before overdue jobs run.
outage_ended = Signal()

# Sent with `by`, inside a transaction, when the system's clock has been set back by that much.
clock_set_back = Signal()
