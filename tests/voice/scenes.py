"""Typed plays, spoken."""

from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.rules.typed import judge_line
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.voice import Voice


def spoken(plays, *, every=10.0, players=("Ann", "Bob"), rules=None, output=None, **options):
    """The calls, as `Said`, when the plays come `every` so many seconds."""
    history = History(deal(players, rules or HouseRules()))
    said, now = [], 0.0
    with Voice(Caller(players, **options), output or Output()) as voice:
        for line in plays.split(","):
            now += every
            said += voice.hear(judge_line(history, line), now)
        return said + voice.finish(now)


def words(plays, **options):
    return [said.text for said in spoken(plays, **options)]
