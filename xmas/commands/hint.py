"""Print a bot's move for the seat to play, for each Christmas Tree record."""

from argparse import ArgumentParser, Namespace

from games.bots.tree import BOTS, choose
from games.rules.errors import RulesError
from games.rules.fields import Json
from games.rules.records import Record
from games.rules.tree import RULES, Score, Take, parse_move, view
from xmas.commands.files import answer_each


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--bot", choices=BOTS, default="santa", help="santa, unless you say")
    parser.add_argument("--seed", type=int, default=0, help="the bot's own seed")
    parser.add_argument("--json", action="store_true", help="print each move as a record writes it")


def run(options: Namespace) -> int:
    def hint(record: Record) -> Json:
        if record.game != RULES.name:
            title = record.rules.words.title
            raise RulesError(f"hints are for Christmas Tree, and this is a game of {title}")
        position = record.end()
        if position.over:
            raise RulesError("the game is over")
        return choose(options.bot, view(position, position.turn), options.seed).as_record()

    return answer_each(options.files, hint, _in_words, options.json)


def take_in_words(move: Take) -> str:
    paid = ", ".join(f"{card} into row {row}" for row, card in enumerate(move.pay, 1))
    return f"take row {move.row}" + (f", paying {paid}" if paid else "")


def _in_words(record: Record, line: Json) -> str:
    move = parse_move(line)
    if isinstance(move, Take):
        words = take_in_words(move)
    elif isinstance(move, Score):
        sets = (
            f"{s.cards} {s.item}" + (f" + {s.santas} santa" * bool(s.santas)) for s in move.sets
        )
        words = f"score {move.vp} VP with {', '.join(sets)}"
    else:
        words = "skip"
    return f"{record.players[move.seat]} should {words}"
