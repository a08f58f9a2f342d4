"""Saying no, in words that can be translated."""

from pydantic import ValidationError

LONGEST_FACT = 250


class Refusal(Exception):
    """Something that may not be done. Nothing has changed.

    `message` is an English template and the key of its translations. `facts` fill it in.
    """

    def __init__(self, message: str, /, **facts: object) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts

    def __str__(self) -> str:
        return self.message.format(**{name: _short(fact) for name, fact in self.facts.items()})

    @staticmethod
    def of(error: ValidationError) -> "Refusal":
        """The first thing wrong with a document, in one line."""
        fault = error.errors()[0]
        cause = fault.get("ctx", {}).get("error")
        if isinstance(cause, Refusal):
            return cause
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            return Refusal("Unknown key {key}. Check its spelling, or remove it.", key=key)
        if fault["type"] == "less_than_equal":
            return Refusal("{key} can be {most} at most.", key=key, most=fault["ctx"]["le"])
        if fault["type"] == "greater_than_equal":
            return Refusal("{key} must be at least {least}.", key=key, least=fault["ctx"]["ge"])
        if fault["type"] == "string_too_long":
            return Refusal(
                "{key} is too long. Shorten it to {most} characters.", key=key, most=fault["ctx"]["max_length"]
            )
        if not key:
            return Refusal("That cannot be read: {cause}.", cause=fault["msg"])
        return Refusal("Bad value for {key}: {cause}.", key=key, cause=fault["msg"])


def _short(fact: object) -> str:
    """On one line, however much of a bad input it quotes."""
    text = str(fact)
    if len(text) > LONGEST_FACT and not isinstance(fact, Refusal):
        text = f"{text[: LONGEST_FACT // 2]}…{text[-LONGEST_FACT // 2 :]}"
    return " ".join(text.splitlines())


class Invalid(Refusal, ValueError):
    """A refusal raised inside a pydantic validator."""


class Stale(Refusal):
    """A click that answers a question which the table no longer asks."""

    def __init__(self) -> None:
        super().__init__(N_("The table has moved on since that button was shown. Nothing was changed."))


def N_(message: str) -> str:
    """Marks text for the catalogues, to be translated where it is shown."""
    return message
