"""One short league after another, with the check that none skips or repeats a step."""

from bot.store import leagues, tournaments
from bot.store.connections import reading
from tests.rig.players import Field, click, order, read, slash
from tests.rig.shoppers import add_role, owner

WEEKS = 2


class Leagues(Field):
    """Make it before the bot starts. Its organiser starts each week at once."""

    def __init__(self, discord, place, size):
        super().__init__(discord, place, size)
        self.role, self.bot, self.starts_another = add_role(discord, place, "Champion"), None, True

    def _stored(self):
        guild = self.place.guild
        with reading(self.bot.database) as db:
            found = [leagues.load(db, guild, number) for number, *_ in leagues.names(db, guild)]
            return found, {event.number: event for event in tournaments.every(db, guild) if event.league}

    def is_over(self):
        """A kill can leave its last post and its role waiting to be sent."""
        unfinished = """SELECT 1 FROM leagues WHERE busy UNION SELECT 1 FROM outbox WHERE kind = 'league'
                        UNION SELECT 1 FROM role_grants WHERE role = ? AND due IS NOT NULL"""
        return self.bot.query(unfinished, int(self.role["id"])) == []

    async def enter(self):
        discord, place = self.discord, self.place
        if self.is_over():
            if self.starts_another:
                terms = {"weeks": WEEKS, "hands": 1, "buy_in": "10", "final_prize": "100", "champion_role": self.role}
                await slash(discord, place, owner(), "league create", name="League", start="in 2 days", **terms)
            return
        with reading(self.bot.database) as db:
            waiting = [event for event in tournaments.unfinished(db, place.guild) if event.league and event.registering]
        if waiting and (lobby := place.messages.get(str(waiting[0].lobby))):
            missing = [each for each in self.people if int(each["id"]) not in waiting[0].entrants]
            for each in missing:
                await click(discord, place, each, read(lobby)[1]["Join"], lobby)
            if not missing:
                await order(discord, place, owner(), "start", tournament=str(waiting[0].number))

    def check(self):
        """Returns how many leagues are finished."""
        found, events = self._stored()
        named = [number for league in found for number in (*league.events, league.final) if number]
        assert sorted(named) == sorted(events), "a league has lost a tournament, or opened one twice"
        assert all(event.status != "cancelled" for event in events.values()), "a league's tournament was cancelled"
        finished = [league for league in found if league.status == "finished"]
        assert all(len(league.events) == WEEKS and events[league.final].over for league in finished)
        champions = {events[league.final].placings[0].player for league in finished}
        role = int(self.role["id"])
        holders = {player for (_, player), roles in self.discord.member_roles.items() if role in roles}
        assert holders <= champions, "someone who is no champion has the role"
        if self.is_over():
            assert holders == champions, "a champion lacks the role"
            shown = [read(message)[0] for message in self.place.messages.values()]
            for news in (f"**Week {WEEKS} of {WEEKS}**", "**Final** <t:", "### 👑"):
                assert sum(news in text for text in shown) == len(finished), f"{news} was lost or posted twice"
        return len(finished)
