"""A round written down: what `croupier replay` reads and the store keeps. See docs/records.md."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from bot.blackjack.chips import CHIP, MOST_CHIPS, Chips
from bot.blackjack.recorded_rules import read_rules, write_rules
from bot.blackjack.round import Phase, Play, Round
from bot.blackjack.rules import Rules
from bot.blackjack.shoe import Cards
from bot.blackjack.side_bets import SideBetKind
from bot.refusal import Invalid, Refusal

_TOO_SMALL_FOR_A_FLOAT = re.compile(r'": *([0-9.]+[eE]-0*[1-9][0-9]{2,})')


def _in_hundredths(chips: Decimal) -> Decimal:
    # Arithmetic would round 1e-999999999 to 0.
    if chips != chips.quantize(Decimal(1) / CHIP):
        raise Invalid("{amount} is finer than a hundredth of a chip.", amount=str(chips))
    return chips * CHIP


# Written in chips, held in hundredths.
Written = Annotated[Decimal, Field(ge=0, le=MOST_CHIPS * 10_000), AfterValidator(_in_hundredths)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Bettor(_Entry):
    box: int
    who: str


class Insured(Bettor):
    take: Literal["even-money"] | Written


class SideStake(_Entry):
    box: int
    kind: SideBetKind
    stake: Written


class Short(_Entry):
    move: int
    who: str


class Record(_Entry):
    rules: Annotated[Rules, BeforeValidator(read_rules)]
    cards: str
    boxes: list[dict[str, Written]]
    moves: str = ""
    insurance: tuple[Insured, ...] = ()
    raise_insurance: tuple[Bettor, ...] = ()
    stay_behind: tuple[str, ...] = ()
    chips: dict[str, Written] | None = None
    side_bets: tuple[SideStake, ...] = ()
    short: tuple[Short, ...] = ()
    timed_out: tuple[int, ...] = ()
    void: bool = False
    name: Any = None
    expect: Any = None

    @staticmethod
    def parse(text: str) -> "Record":
        if tiny := _TOO_SMALL_FOR_A_FLOAT.search(text):
            raise Refusal("{amount} is finer than a hundredth of a chip.", amount=tiny[1])
        try:
            return Record.model_validate_json(text)
        except ValidationError as error:
            raise Refusal.of(error) from None

    @property
    def names(self) -> list[str]:
        """Everyone in the round, from the left. In a replay, a player is an index into this."""
        return list({name: None for box in self.boxes for name in box})


def write_down(round_: Round, cards: Cards) -> dict[str, Any]:
    """The record of a round that is over. Its players are "1", "2"... from the left, never an id."""
    names = {player: str(seat) for seat, player in enumerate(round_.stakes, 1)}
    bets = [(b, bet) for b, box in enumerate(round_.boxes, 1) for bet in box.bets]
    plays = list(enumerate(round_.plays, 1))
    names_box = round_.rules.together and len(round_.boxes) > 1
    optional = {
        "insurance": [
            {"box": b, "who": names[bet.player], "take": "even-money" if bet.even_money else _chips(bet.insurance)}
            for b, bet in bets
            if bet.insurance or bet.even_money
        ],
        "raise_insurance": [{"box": b, "who": names[bet.player]} for b, bet in bets if bet.raised],
        "stay_behind": sorted({names[bet.player] for _, bet in bets if not bet.follows}),
        "side_bets": [
            {"box": b, "kind": side.kind, "stake": _chips(side.stake)} for b, bet in bets for side in bet.side_bets
        ],
        "short": [{"move": n, "who": names[player]} for n, play in plays for player in play.short],
        "timed_out": [n for n, play in plays if play.timed_out],
        "void": round_.phase == Phase.VOID,
    }
    return {
        "rules": write_rules(round_.rules),
        "cards": " ".join(map(cards.card, range(round_.start, round_.position))),
        "boxes": [{names[bet.player]: _chips(bet.stake) for bet in box.bets} for box in round_.boxes],
        "moves": " ".join([_move(play, names_box) for play in round_.plays]),
    } | {field: value for field, value in optional.items() if value}


def _move(play: Play, names_box: bool) -> str:
    move = f"{play.move}:{Chips(play.less)}" if play.less else play.move or "slip"
    return f"{play.at[0] + 1}/{move}" if names_box else move


def _chips(amount: int) -> int | float:
    # Stakes and insurance are whole or half chips, which a float holds exactly.
    return amount / CHIP if amount % CHIP else amount // CHIP
