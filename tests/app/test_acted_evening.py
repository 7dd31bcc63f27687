"""Deals and newcomers, acted out and refereed through the shipped models with nobody at the computer."""

from dataclasses import replace

from datasets.simulator.motion import Motion, Pose, sliding
from referee.app import Options, Resources, Session, run_session
from referee.game.archive import past_games
from referee.game.past import past_game
from referee.rules.plays import End, Join, Leave, SetCount
from referee.setup.seating import in_order
from referee.video.frame import Frame
from tests.acting import CAMERA, Scene
from tests.app.stand_ins import ScriptedCamera

FPS = 20


class FilmedCamera(ScriptedCamera):
    def __init__(self, scene, *items):
        super().__init__(*items, fps=FPS)
        self._film = scene.film

    def read(self, timeout=0):
        item = super().read(timeout)
        return Frame(self._film.picture(item.t), item.t) if item else None


def acted(*players):
    return Scene(players, camera=replace(CAMERA, fps=FPS))


def refereed(scene, seated=None, taps=(), page=True, **flags):
    """The events and the last snapshot of the game. Each tap is a time and a correction."""
    resources, table, events, snapshots = Resources(), scene.film.table(), [], []
    options = Options(table=in_order(table, seated or table.names), mute=True, **flags)
    session = Session.playing(options, resources, page=page)
    items = [(frame / FPS, frame / FPS) for frame in range(round((scene.t + 0.3) * FPS))]
    items += [(t, lambda tap=tap: session.in_play().correct(tap)) for t, tap in taps]
    items = [item for _, item in sorted(items, key=lambda each: each[0])]
    resources.open_source = lambda *_: FilmedCamera(scene, *items, session.stop)
    session.listen(events.append)
    session.watch(snapshots.append)
    session.viewers.arrive()
    run_session(session)
    return events, [snapshot for snapshot in snapshots if snapshot.game][-1]


def flips(events):
    return [(event["player"], event["card"][:-1]) for event in events if event["type"] == "flip"]


def deal(scene):
    before, start = len(scene.stage.cards), scene.t
    scene.t = scene.stage.deal(scene.stage.deal(start)) + 0.3
    for _, card in scene.stage.cards[before:]:
        card.since = start
    return scene


def show_in_passing(scene, card):
    """A card of the last game slides through the zone face up."""
    motion = Motion(Pose(-2.5 + 0j, 0.2), since=scene.t, until=scene.t + 1.2)
    motion.go(scene.t, scene.t + 0.5, sliding, at=0j)
    motion.go(scene.t + 0.6, scene.t + 1.2, at=5 + 0j)
    scene.stage.cards.append((card, motion))
    scene.t += 1.5
    return scene


def test_the_first_flip_after_the_deal_starts_the_game_and_is_counted():
    scene = deal(show_in_passing(acted("Ann", "Bob"), "KD")).flip("Ann", "9H").flip("Bob", "4C", wait=0.3)
    events, last = refereed(scene)
    assert flips(events) == [("Ann", "9"), ("Bob", "4")]
    assert (last.game.view.state.counts, last.game.view.paused) == ({"Ann": 25, "Bob": 25}, False)
    assert not {"correction", "slap", "pile_won"} & {event["type"] for event in events}


def test_a_deal_after_the_end_starts_the_next_game_with_the_same_people_and_rules():
    scene = acted("Ann", "Bob").flip("Ann", "9H")
    ended = scene.t
    scene.collect("Ann").t += 1.5
    deal(scene).flip("Bob", "4C", wait=0.2).flip("Ann", "QS", wait=0.4)
    events, last = refereed(scene, taps=[(ended, End())], rules="simple")
    assert flips(events) == [("Ann", "9"), ("Bob", "4"), ("Ann", "Q")]
    second, first = (past_game(folder).state for folder in past_games())
    assert (first.over, second.names, second.rules, second.pile.size) == (True, ("Bob", "Ann"), first.rules, 2)
    assert abs([event for event in events if event["type"] == "flip"][-1]["t"] - scene.landed) < 0.3
    assert last.games == 2


def test_a_new_deal_ends_a_game_that_is_nearly_over_and_begins_the_next():
    scene = acted("Ann", "Bob").flip("Ann", "JH", wait=0.5).flip("Bob", "4C").collect("Ann")
    scene.t = dealt_from = scene.t + 1
    for _ in range(2):
        deal(scene)
    scene.flip("Bob", "9C", wait=0.2).flip("Ann", "5S", wait=0.4)
    events, last = refereed(scene, taps=[(0.2, SetCount("Ann", 49))])
    [end] = [event for event in events if event["type"] == "game_over"]
    assert end["winners"] == ["Ann"]
    assert dealt_from < end["decided"] < dealt_from + 3
    assert (last.games, flips(events)[-2:]) == (2, [("Bob", "9"), ("Ann", "5")])


def test_a_card_that_fell_face_up_in_the_deal_is_no_start_once_it_is_taken_back():
    scene = acted("Ann", "Bob").flip("Bob", "9H").slap("Bob", after=0.8).collect("Bob")
    scene.t += 1
    scene.flip("Ann", "4C")
    events, last = refereed(scene)
    assert (last.game.view.state.counts, last.game.view.paused) == ({"Ann": 25, "Bob": 26}, False)
    assert not {"slap", "pile_won"} & {event["type"] for event in events}


def slaps_in():
    scene = acted("Ann", "Cy", "Bob").flip("Ann", "9H", wait=0.3).flip("Bob", "9C")
    return scene.slap("Cy").collect("Cy").flip("Cy", "2S", wait=0.3)


def test_somebody_who_was_named_is_seated_where_their_arm_comes_in():
    scene = slaps_in().flip("Bob", "5D", wait=0.3)
    events, last = refereed(scene, ("Ann", "Bob"), [(0.3, Join("Cy"))], page=False)
    assert flips(events) == [("Ann", "9"), ("Bob", "9"), ("Cy", "2"), ("Bob", "5")]
    assert last.game.view.state.names == last.table.names == ("Ann", "Cy", "Bob")
    assert abs(complex(*last.table.places["Cy"]) - complex(*scene.film.table().places["Cy"])) < 0.15


def test_somebody_who_just_plays_along_gets_a_seat_and_their_plays_back():
    scene = acted("Ann", "Cy", "Bob")
    turns = ["Ann", "Bob", *["Ann", "Cy", "Bob"] * 3]
    for player, card in zip(turns, ["8C", "3D", "9H", "2S", "5D", "10C", "4H", "7S", "2D", "9C", "6H"], strict=True):
        scene.flip(player, card, wait=0.3)
    events, last = refereed(scene, ("Ann", "Bob"), page=False)
    assert last.game.view.state.names == last.table.names == ("Ann", "Player 3", "Bob")
    flippers = [event.player for each in last.game.plays for event in each.events if event.type == "flip"]
    assert flippers == [player.replace("Cy", "Player 3") for player in turns]
    assert "penalty" not in {event["type"] for event in events}


def test_somebody_who_slaps_in_unannounced_ends_up_with_that_pile():
    scene = slaps_in()
    turns = ["Bob", "Ann", "Cy", "Bob", "Ann", "Cy", "Bob"]
    for player, card in zip(turns, ["5D", "10C", "4H", "7S", "2D", "9D", "6H"], strict=True):
        scene.flip(player, card, wait=0.3)
    _, last = refereed(scene, ("Ann", "Bob"), page=False)
    won = [event.player for each in last.game.plays for event in each.events if event.type == "pile_won"]
    assert (won, last.table.names) == (["Player 3"], ("Ann", "Player 3", "Bob"))


def test_somebody_who_flips_from_a_freed_seat_gets_it_with_its_cards():
    scene = acted("Ann", "Bob", "Cy").flip("Ann", "9H", wait=0.3)
    left = scene.t
    scene.flip("Bob", "4C", wait=0.3).flip("Cy", "2S", wait=0.3)
    events, last = refereed(scene, taps=[(left, Leave("Bob")), (left, Join("Zoe"))], page=False)
    assert flips(events) == [("Ann", "9"), ("Zoe", "4"), ("Cy", "2")]
    assert (last.game.view.state.counts, last.table.names) == ({"Ann": 17, "Zoe": 16, "Cy": 16}, ("Ann", "Zoe", "Cy"))


def test_a_stray_arm_is_neither_fined_nor_seated():
    scene = acted("Ann", "Dee", "Bob").flip("Ann", "9H", wait=0.3).flip("Bob", "4C").slap("Dee").lift("Dee")
    scene.t += 0.5
    events, last = refereed(scene, ("Ann", "Bob"), page=False)
    assert [event["verdict"] for event in events if event["type"] == "slap"] == ["ignored"]
    assert last.game.view.state.counts == {"Ann": 25, "Bob": 25}


def test_calls_only_hears_a_bad_slap_from_any_side():
    scene = acted("Ann", "Dee", "Bob").flip("Bob", "9H", wait=0.3).flip("Ann", "4C").slap("Dee").lift("Dee")
    scene.t += 0.5
    events, _ = refereed(scene, page=False, calls_only=True)
    assert [event["text"] for event in events if event["type"] == "say"] == ["Bad slap."]


def test_calls_only_goes_from_deal_to_deal_and_begins_at_the_second_flip_by_anybody():
    scene = acted("Ann", "Bob").flip("Ann", "9H")
    ended = scene.t
    scene.collect("Ann").t += 1.5
    deal(scene).flip("Bob", "4C", wait=0.2).flip("Bob", "9D", wait=0.4).slap("Ann").lift("Ann").t += 0.5
    events, last = refereed(scene, taps=[(ended, End())], calls_only=True)
    assert [event["verdict"] for event in events if event["type"] == "slap"] == ["bad"]
    assert (last.games, last.table.seats, last.game.view.state.pile.size) == (2, (), 2)
