"""Players who act out what a warm-up asks of them, as it asks."""

from collections.abc import Mapping
from dataclasses import replace

from datasets.rng import Rng
from datasets.simulator.reaches import any_reach
from datasets.simulator.stage import Stage
from referee.rules.cards import DECK
from referee.warm_up.steps import Act, Step

FAKED = 0.45, 1.9
"""Card widths above the pile at which somebody stops who has been told to fake: 3 to 12 cm."""


class Actors:
    def __init__(
        self, rng: Rng, stage: Stage, lapses: Mapping[Step, Step | None] | None = None, *, solid: bool = True
    ) -> None:
        """The first time that a step of `lapses` is asked for, the table does the other, or nothing.

        Only `solid` arms show their height, so others fake by stopping short of the pile.
        """
        self._rng, self.stage, self._lapses, self._solid = rng, stage, dict(lapses or {}), solid
        self._deck = [str(card) for card in rng.sample(DECK, len(DECK))]
        self.flipped: list[str] = []
        self._heard: float | None = None

    def follow(self, asked: Step | None, heard: float | None) -> None:
        """Takes the drill's step, and when the last word of its prompt ends, as often as may be."""
        rng = self._rng
        if not asked or heard is None or heard == self._heard:
            return
        self._heard = heard
        if not (step := self._lapses.pop(asked, asked)):
            return
        if step.act is Act.FLIP:
            t = heard + rng.uniform(0.6, 1)
            for _ in range(step.times):
                self.flipped.append(card := self._deck.pop())
                t = self.stage.flip(step.player, card, t, rng.uniform(0.25, 0.45)) + rng.uniform(0.9, 1.4)
        elif step.act is Act.RACE:
            for t, name in sorted((heard + rng.uniform(0.05, 0.35), name) for name in self.stage.sitters):
                self._dash(replace(step, player=name), t)
        else:
            self._dash(step, heard + (rng.uniform(0.4, 0.9) if step.act is Act.FAKE else rng.uniform(0.1, 0.5)))

    def _dash(self, step: Step, t: float) -> None:
        rng, stage, touches = self._rng, self.stage, step.act is not Act.FAKE
        sitter, reach = stage.sitters[step.player], any_reach(rng, touches, short=not (touches or self._solid))
        hand = sitter.other_hand if step.other_hand else sitter.hand
        stage.dash(step.player, hand, t, reach if touches else replace(reach, lowest=rng.scale(*FAKED)))
        if touches:
            stage.jolt(t)
        stage.withdraw(step.player, t + reach.dwell, rng.uniform(0.2, 0.4), hand)
