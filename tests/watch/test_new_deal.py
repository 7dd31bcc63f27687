"""Deals, and what a table does in a break, acted out and watched through the shipped models."""

from dataclasses import replace
from itertools import cycle, islice

import pytest

from datasets.simulator.fidgets import hide, hover, reach_across
from datasets.simulator.motion import Motion, Pose, sliding
from datasets.simulator.stage import BACK
from referee.video.frame import Frame
from referee.watch.new_deal import NewDeal
from tests.acting import CAMERA, Scene

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")


def acted(players=2, fps=20):
    return Scene(NAMES[:players], camera=replace(CAMERA, fps=fps))


def stack(scene, name):
    return scene.stage.sitters[name].stack


def send(scene, start, goals, seconds, pace=0.3):
    """Face-down cards slide one after another from one place to each of the goals in turn."""
    end = scene.t + seconds
    for goal in islice(cycle(goals), round(seconds / pace)):
        card = Motion(Pose(start, scene.stage.rng.gauss(0, 0.5), turned=-1, layer=-scene.t), until=end + 1)
        card.go(scene.t, scene.t + 0.2 + abs(goal - start) / 15, sliding, at=goal)
        scene.stage.cards.append((BACK, card))
        scene.t += pace
    return scene


def push_about(scene, name, places, seconds=0.4):
    """A player's own stack goes from place to place, each a share of the way from the middle to their seat."""
    cards, start = Motion(Pose(stack(scene, name), turned=-1)), 0.5
    for share in places:
        cards.go(start, start := start + seconds, at=stack(scene, name) * share)
    scene.stage.cards.append((BACK, cards))
    scene.t = max(scene.t, start)
    return scene


def dealt_at(scene):
    """When a deal is first seen, or None."""
    new_deal, fps = NewDeal(), scene.film.camera.fps
    for t in (frame / fps for frame in range(round(scene.t * fps))):
        scene.pipeline.see(Frame(scene.film.picture(t), t), scene.history.state.hint())
        if new_deal.see(scene.pipeline.scene):
            return t
    return None


@pytest.mark.parametrize(("players", "fps"), [(2, 20), (6, 15)])
def test_a_deal_from_the_middle_is_seen_within_three_seconds(players, fps):
    scene = acted(players, fps)
    assert dealt_at(send(scene, 0j, [stack(scene, name) for name in NAMES[:players]], 3))


@pytest.mark.parametrize(("players", "seconds"), [(2, 3), (4, 7)])
def test_a_deal_from_the_dealers_own_place_is_seen_by_the_cards_that_cross_the_middle(players, seconds):
    scene = acted(players, 30)
    others = [stack(scene, name) for name in NAMES[1:players]]
    assert dealt_at(send(scene, stack(scene, "Ann"), others, seconds, pace=0.3 * players / len(others)))


def test_cards_that_are_left_in_the_middle_under_passing_hands_and_a_bowl_are_no_deal():
    scene = push_about(acted(), "Ann", [0])
    scene.fidget(hover, "Bob", 1).fidget(reach_across, "Ann").fidget(hide, "Bob").fidget(hover, "Ann", 1)
    assert dealt_at(scene) is None


def test_players_who_all_push_their_cards_about_are_not_dealing():
    scene = acted(3)
    for name in NAMES[:3]:
        push_about(scene, name, [0, 1, 0.3, 0.8] * 3)
    assert dealt_at(scene) is None


def test_a_penalty_that_is_paid_to_each_player_is_no_deal():
    scene = acted(4).flip("Ann", "9H", wait=0.5)
    assert dealt_at(send(scene, 1.2 + 0j, [stack(scene, name) for name in NAMES[1:4]], 3)) is None


def test_a_player_who_counts_their_cards_is_not_dealing():
    scene = acted()
    assert dealt_at(send(scene, 0j, [stack(scene, "Ann")], 4)) is None
