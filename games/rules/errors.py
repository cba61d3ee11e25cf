"""Why a move or a record was refused."""


def gettext_noop(text: str) -> str:
    """Mark a reason for translation, which the site does when it shows one."""
    return text


class RulesError(Exception):
    """Stores the message's template and values separately, so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class IllegalMoveError(RulesError):
    """A malformed move, or one that the position does not allow."""

    number: int | None = None  # from 1; known when the move came from a list


class BadRecordError(RulesError):
    """A record whose game cannot even be set up."""
