"""The sample games of Christmas Rush that `xmas demo` generates."""

from datetime import timedelta

from games.demo.play import Sample
from games.rush.demo_moves import play_out

SAMPLE = Sample(
    play_out,
    share=1,
    sizes=(3, 3, 4, 4, 5, 6),
    length=timedelta(minutes=5),
    bot="steady",
    bot_skill=0.3,
)
