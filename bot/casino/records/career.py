"""How a player's career moves on: by rounds, by wins in events, and once by their play from before levels."""

from datetime import datetime, timedelta

from bot.blackjack.chips import Player
from bot.casino.calendar import day_of
from bot.casino.operations import transaction
from bot.casino.records import feats
from bot.casino.records.levels import FOR_PLAYING, FOR_PLAYING_WELL, LAST_LEVEL, experience_for, level_of
from bot.casino.settings import Server
from bot.casino.shop.badge_list import Prize
from bot.store import badges, careers, ledger, rewards, statistics
from bot.store.careers import Career, Trophy
from bot.store.database import Db
from bot.store.statistics import ALL_TIME
from bot.strategy.summary import Summary
from bot.table.rewards import Kind

# Past play is counted in slices of about this size: few enough that a click never waits long behind one.
SLICE_PLAYERS, SLICE_ROUNDS = 50, 5000
TROPHY_BADGES = {"tournament": Prize.CUP, "league": Prize.LEAGUE}


def after(career: Career, day: str, played: Summary) -> Career:
    """Only a round on a box of one's own counts, and only once, however many boxes."""
    if not played.dealt:
        return career
    if played.timed_out:
        return career._replace(right_in_a_row=0, wins_in_a_row=0, blackjacks_in_a_row=0)
    # A change of time zone may bring an earlier day back, and that is no new one.
    days, rounds = (career.days + 1, 1) if day > career.day else (career.days, career.day_rounds + 1)
    flawless = played.flawless
    each = FOR_PLAYING + FOR_PLAYING_WELL if flawless else FOR_PLAYING
    result, wins = sum([hand.paid for hand in played.hands if hand.own]), career.wins_in_a_row
    if result:
        wins = wins + 1 if result > 0 else 0
    career = Career(
        experience=career.experience + experience_for(rounds, each) - experience_for(rounds - 1, each),
        feats=career.feats,
        days=days,
        day=max(day, career.day),
        day_rounds=rounds,
        right_in_a_row=career.right_in_a_row + played.moves if flawless else 0,
        wins_in_a_row=wins,
        blackjacks_in_a_row=career.blackjacks_in_a_row + 1 if played.has_blackjack else 0,
        past_rounds=career.past_rounds,
    )
    return with_feats(career, feats.shown(played, career))


def with_feats(career: Career, names: list[str]) -> Career:
    if not names:
        return career
    return career._replace(feats=" ".join(dict.fromkeys([*career.feats.split(), *names])))


def save(db: Db, guild: int, wallet: int, before: Career, career: Career) -> None:
    """Any new level or feat waits for the player's next result."""
    careers.save(db, guild, wallet, career)
    earned: list[tuple[Kind, str]] = [("feat", name) for name in career.feats.removeprefix(before.feats).split()]
    if (level := level_of(career.experience)) > level_of(before.experience):
        rewards.drop_waiting(db, guild, wallet, "level")
        earned.append(("level", str(level)))
    for kind, name in earned:
        rewards.add(db, guild, wallet, kind, name)
        _award_badge(db, guild, wallet, badge_for(kind, name))


def badge_for(kind: Kind, name: str) -> Prize | None:
    """The one that comes with a level or a feat."""
    if kind == "feat":
        return feats.FEATS[name].badge
    return Prize.TOP_LEVEL if (kind, name) == ("level", str(LAST_LEVEL)) else None


def _award_badge(db: Db, guild: int, wallet: int, badge: Prize | None) -> None:
    if badge and (player := ledger.owner_of(db, guild, wallet)):
        badges.add(db, guild, player, badge)


def crown(db: Db, guild: int, player: Player, trophy: Trophy, from_last_place: bool = False) -> None:
    """Call it in the transaction that ends an event, for each who won it against at least one rival."""
    if wallet := ledger.find(db, guild, "wallet", player):
        careers.add_trophy(db, guild, wallet.id, trophy)
        _award_badge(db, guild, wallet.id, TROPHY_BADGES.get(trophy))
        before = careers.load(db, guild, wallet.id)
        earned = ["champion", "comeback"] if from_last_place else ["champion"]
        save(db, guild, wallet.id, before, with_feats(before, earned))


@transaction
def count_past_play(db: Db, server: Server, now: float) -> bool:
    """One slice of it. Returns whether there may be more."""
    counted = 0
    for wallet, rounds in careers.uncounted(db, server.id, SLICE_PLAYERS):
        before = careers.load(db, server.id, wallet)
        save(db, server.id, wallet, before, _with_past(db, server, now, wallet, before))
        if (counted := counted + rounds) >= SLICE_ROUNDS:
            break
    return counted > 0


def _with_past(db: Db, server: Server, now: float, wallet: int, career: Career) -> Career:
    """Old rounds are not replayed, so the player's share of right moves stands for how well each was played."""
    totals = statistics.totals(db, server.id, ALL_TIME, wallet)
    right = 1 - totals.wrong_moves / totals.moves if totals.moves else 1
    offset = datetime.fromtimestamp(now, server.settings.zone).utcoffset() or timedelta()
    days = careers.rounds_by_day(db, server.id, wallet, career.past_rounds, int(offset.total_seconds()))
    experience = sum([experience_for(rounds, FOR_PLAYING + round(FOR_PLAYING_WELL * right)) for _, rounds in days])
    career = career._replace(experience=career.experience + experience, days=career.days + len(days), past_rounds=0)
    if days and not career.day:
        last, rounds = max(days)
        career = career._replace(day=day_of(server, last), day_rounds=rounds)
    for trophy in (won := careers.trophies(db, server.id, wallet)):
        _award_badge(db, server.id, wallet, TROPHY_BADGES.get(trophy))
    on_record = {
        "natural": totals.blackjacks > 0,
        "wins-5": totals.best_streak >= 5,
        "wins-10": totals.best_streak >= 10,
        "days-30": career.days >= 30,
        "champion": bool(won),
    }
    return with_feats(career, [name for name, earned in on_record.items() if earned])
