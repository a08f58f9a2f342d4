"""Most faults lie where two features meet. For other walks than the usual one, set WALK_SEEDS, as in "2 3 4"."""

import os
from contextlib import closing

import pytest

from bot.store.connections import connect_to_read
from tests.walk.checks import Inspector
from tests.walk.scenes import DAY, scenes
from tests.walk.walker import Walker

STEPS_A_DAY = 75
# Chance alone would seldom set these scenes. Each starts a day, and the walk may undo it at any step.
OPENINGS = [
    [("shopkeeper add", {"role": "Gold", "price": "50", "days": 1}), ("casino settings", {"challenge_amount": "100"})],
    [("casino rules", {"preset": "german"}), ("casino settings", {"floor_role": "Floor"})],
    [("tournament create", {"name": "Fast", "buy_in": "25", "hands": 5, "stack": "20", "reentry": True})],
    [
        ("casino rules", {"preset": "czech"}),
        ("casino more-rules", {"charlie": 5}),
        ("league create", {"name": "Winter", "start": "in 5 minutes", "hands": 2}),
    ],
    [("casino rules", {"preset": "spanish"}), ("tournament create", {"name": "Open", "format": "open", "hands": 2})],
    [
        ("casino rules", {"preset": "free-double"}),
        ("tournament create", {"name": "Slow", "pace": "in-turn", "hands": 4, "weekly": True}),
    ],
]


@pytest.fixture
def db(club):
    with closing(connect_to_read(club.config.database)) as db:
        yield db


@pytest.fixture(autouse=True)
def no_queue(monkeypatch):
    """After a restart, tables queue for their redraw. SimCord's time stands still then, so that would never end."""
    monkeypatch.setattr("bot.delivery.requests.PER_SECOND", 1000)


def days(walker):
    for opening in OPENINGS:
        walker.slow = not walker.slow
        yield walker.wait(DAY)
        for command, options in [("casino settings", {"clear": "channels", "own_tables": True}), *opening]:
            yield walker.slash(walker.boss, command, **{key: walker.named(value) for key, value in options.items()})
        if "create" in opening[-1][0]:
            yield from walker.enter_and_start()
        for _ in range(STEPS_A_DAY):
            yield walker.step()
        yield walker.restart()
    while walker.to_type:
        yield walker.command()


async def walk(walker, db, steps):
    inspector = Inspector(walker, db)
    await walker.boss.slash("help")
    for step in steps:
        try:
            await step
            await inspector.check()
        except Exception as error:
            error.add_note("\n".join(walker.trail[-25:]))
            raise
    return inspector


async def test_every_button_works_on_a_slow_host(club, db):
    """Other tests press them on one that keeps up."""
    walker = Walker(club, seed=1)
    walker.slow = True
    inspector = await walk(walker, db, scenes(walker))
    assert walker.pressed.keys() ^ club.bot.routes.keys() == set()
    assert inspector.rewards.named


@pytest.mark.parametrize("seed", [int(seed) for seed in os.environ.get("WALK_SEEDS", "1").split()])
async def test_balances_rewards_bars_screens_and_the_audit_hold_after_every_step(club, db, seed):
    walker = Walker(club, seed)
    inspector = await walk(walker, db, days(walker))
    # A walk that got nowhere would pass too.
    [(at_tables, in_tournaments)] = db.execute("SELECT sum(tournament IS NULL), count(tournament) FROM rounds")
    assert min(at_tables, in_tournaments, inspector.steps_with_someone_locked_out) >= 5
    assert inspector.rewards.named
