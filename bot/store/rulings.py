"""The floor's rulings. Players and staff are named by their wallets."""

from typing import Literal, TypeAlias

from bot.store.database import Db

Kind: TypeAlias = Literal["void", "slip", "adjust", "free-seat", "bar", "unbar", "disqualify"]


def add(
    db: Db,
    guild: int,
    at: float,
    kind: Kind,
    staff: int,
    player: int | None,
    round_: int | None,
    amount: int | None,
    reason: str,
) -> int:
    [(number,)] = db.execute(
        """INSERT INTO rulings
           VALUES (?1, coalesce((SELECT max(number) FROM rulings WHERE guild = ?1), 0) + 1, ?, ?, ?, ?, ?, ?, ?)
           RETURNING number""",
        (guild, int(at), kind, staff, player, round_, amount, reason),
    )
    return int(number)
