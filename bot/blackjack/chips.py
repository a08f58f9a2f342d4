"""Amounts are integer hundredths of a chip, so that no payout is ever rounded."""

from typing import TypeAlias

CHIP = 100
HALF_CHIP = CHIP // 2
# The largest stake or setting, in whole chips. Far enough below 2^63 for any sum of payouts.
MOST_CHIPS = 10**12

Player: TypeAlias = int


class Chips(int):
    """An amount that is about to be shown: 750 prints as 7.5."""

    def __str__(self) -> str:
        whole, part = divmod(abs(self), CHIP)
        sign = "-" if self < 0 else ""
        return f"{sign}{whole}.{part:02}".rstrip("0") if part else f"{sign}{whole}"
