from django.dispatch import Signal

# `xmas demo` has made its `population`, and other features may add to it, using its `dice`.
demo_filling = Signal()
