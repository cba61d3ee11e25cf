from django.dispatch import Signal

# `xmas demo` has made its `population`, and other features may add to it, using its `dice`.
# Games that they finish count among the `games` that were asked for.
demo_filling = Signal()
