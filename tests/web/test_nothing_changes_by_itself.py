"""Through any run of evenings, nothing that a person made changes unless a person changed it.

The machine keeps its own account of what people chose, and holds the files and every new game to it.
`REFEREE_EVENINGS=500 pytest THIS_FILE` tries that many new sequences, in place of the same few.
"""

import os
import tempfile
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from referee.errors import UnusableInput
from referee.files.folders import HOME_VARIABLE, agreement_file, demo_file, games_folder, settings_file, table_file
from referee.files.settings import Settings, save_settings
from referee.game.agreement import Agreement, load_agreement, save_agreement
from referee.game.archive import deleted_folder, find_game
from referee.game.record.reading import RECORD_NAME
from referee.rules.house import PRESETS, HouseRules
from referee.rules.own import OwnCombination
from referee.rulesfile import earlier_rules, saved_rules
from referee.season.spellings import names_file
from referee.table import Zone, default_table, load_table, save_table
from referee.web.past_taps import OF_A_GAME, OF_THE_SEASON
from tests.web.household import DEMO, Referee

EVENINGS = int(os.environ.get("REFEREE_EVENINGS", 0))
NOTE = "# Grandma wrote this.\n"
SLIP = "penalty = two\n"
FLAGS = ({}, {"rules": "kids"}, {"players": ("Xi", "Yan", "Zed")}, {"hints": False}, {"calls_only": True}, DEMO)

running = precondition(lambda self: self.referee)


def their_files():
    return table_file(), agreement_file(), settings_file(), names_file()


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.now, self.numbers = datetime(2026, 12, 24, 19, 0), count(1)
        self.patch.setenv(HOME_VARIABLE, self.home.name)
        self.patch.setattr("referee.game.archive.datetime", type("Clock", (), {"now": lambda: self.now}))
        self.patch.setattr("referee.setup.calibrating.Calibration.see", lambda *_: None)
        self.referee, self.flags = None, {}
        # What people have made:
        self.table = replace(default_table(("Ann", "Bob", "Cy")), camera="Overhead", slant=30)
        self.agreed = Agreement(HouseRules(penalty=3))
        self.named, self.replaced, self.records, self.slipped = {}, [], {}, False
        save_table(self.table, table_file())
        save_agreement(self.agreed)
        save_settings(Settings(keep_clips_mb=0))
        names_file().write_text('[[merge]]\nname = "Bobby"\ninto = "Bob"\n')
        for file in their_files():
            file.write_text(NOTE + file.read_text())
        self.they_changed_it()

    def teardown(self):
        self.quit()
        self.patch.undo()
        self.home.cleanup()

    # What people make

    @rule(penalty=st.integers(0, 5), elsewhere=st.booleans())
    def set_a_rule(self, penalty, elsewhere):
        self.agree(elsewhere, "rule", {"key": "penalty", "value": penalty}, penalty=penalty)

    @rule(elsewhere=st.booleans())
    def make_a_combination(self, elsewhere):
        own = OwnCombination(f"Ours {next(self.numbers)}", ("9", "A"))
        values = {"name": own.name, "cards": "9 A", "either_order": False}
        self.agree(elsewhere, "own-combination", values, combination=(*self.agreed.rules.combination, own))

    @rule(name=st.sampled_from(["kids", "slapjack"]))
    def choose_a_preset(self, name):
        if not self.slipped:
            self.replaced.append(self.agreed.rules)
        self.agree(False, "preset", {"name": name}, **asdict(PRESETS[name]))

    @rule()
    def save_the_rules(self):
        referee, name = self.before_the_deal(), f"Set {next(self.numbers)}"
        referee.tap("save-rules", name=name)
        self.named[name] = referee.shown.agreement.rules

    @rule(choice=st.sampled_from(["hints", "say_cards", "calls_only"]), on=st.booleans())
    def choose_the_calls(self, choice, on):
        self.before_the_deal().tap(choice, on=on)
        if not self.slipped:
            self.agreed = replace(self.agreed, **{choice: on})
            self.they_changed_it()

    @rule(seat=st.integers(0, 1))
    def rename(self, seat):
        referee = self.before_the_deal()
        old, new = referee.shown.table.names[seat], f"Name {next(self.numbers)}"
        referee.tap("rename", names={old: new})
        if self.flags is not DEMO:
            seats = (replace(each, name=new) if each.name == old else each for each in self.table.seats)
            self.table = replace(self.table, seats=tuple(seats))
            self.they_changed_it()

    @rule(source=st.sampled_from(["Built-in", "Overhead", str(demo_file("mp4"))]), x=st.sampled_from([0.1, 0.2, 0.3]))
    def set_up(self, source, x):
        with Referee() as referee:
            zone, name = Zone(x, 0.2, 0.5, 0.6), referee.shown.table.names[0]
            referee.set_up(source, asdict(zone), {name: (0.3 + x, 1)})
            camera = self.table.camera if source.endswith(".mp4") else source
            self.table = replace(referee.shown.table, zone=zone, camera=camera)
        self.they_changed_it()

    @rule()
    def slip_in_the_file_or_mend_it(self):
        text = agreement_file().read_text()
        agreement_file().write_text(text.removeprefix(SLIP) if self.slipped else SLIP + text)
        self.slipped = not self.slipped
        self.quit()  # What was set on its page in the meantime held only for that run.
        self.they_changed_it()

    # What must change none of that

    @rule(flags=st.sampled_from(FLAGS))
    def play(self, flags):
        self.quit()
        if self.slipped and "rules" not in flags:
            return
        self.referee, self.flags = Referee(flags), flags
        shown = self.referee.shown
        if flags is not DEMO:
            assert shown.game.view.state.rules == PRESETS.get(flags.get("rules"), self.agreed.rules)
            assert shown.table.zone == self.table.zone
        if not flags:
            assert shown.agreement == self.agreed
            assert shown.game.view.state.names == (() if self.agreed.calls_only else self.table.names)
        self.referee.flip("7H 4C")

    @rule()
    def deal(self):
        referee = self.before_the_deal()
        referee.begin("deal")
        if "rules" not in self.flags and not self.slipped:
            assert referee.room.state.rules == self.agreed.rules
        referee.flip("7H 4C")

    @rule(which=st.integers(0, 9), on_the_page=st.booleans())
    def resume(self, which, on_the_page):
        if on_the_page and self.before_the_deal().shown.unfinished:
            self.referee.begin("resume")
        elif games := self.games_in(games_folder()):
            self.quit()
            self.referee, self.flags = Referee({"resume": True, "game_dir": games[which % len(games)]}), {}

    @precondition(lambda self: self.referee and self.referee.playing)
    @rule(what=st.sampled_from(["nudge", "join", "end", "again", "back"]))
    def in_a_game(self, what):
        referee, room = self.referee, self.referee.room
        if what == "nudge":
            moved = replace(referee.shown.table, zone=Zone(0.4, 0.3, 0.4, 0.4), slant=50)
            room.do(lambda: room.session.in_play().pipeline.placement.place(moved))
            referee.sees_a_frame()
        elif what in ("again", "back"):
            referee.leave_the_game(what)
        elif not room.state.over and (what == "end" or 0 < len(room.state.names) < 5):
            referee.tap(what, player=f"Guest {next(self.numbers)}")

    @rule(which=st.integers(0, 9), back=st.booleans())
    def delete_a_game_or_bring_it_back(self, which, back):
        if not (games := self.games_in(deleted_folder() if back else games_folder())):
            return
        folder = games[which % len(games)]
        open_now = self.referee and self.referee.shown.game and self.referee.shown.game.folder == folder
        if open_now:
            with pytest.raises(UnusableInput):
                OF_A_GAME["delete"](folder)
            return
        self.quit()
        name = (OF_THE_SEASON["restore"](game=folder.name) if back else OF_A_GAME["delete"](folder))["name"]
        self.records[(games_folder() if back else deleted_folder()) / name] = self.records.pop(folder)

    @rule(days=st.sampled_from([-400, -1, 1, 400]))
    def the_clock_jumps(self, days):
        self.now += timedelta(days=days)
        for folder in (Path(self.home.name), *self.records):
            for file in (*folder.glob("*.toml"), *folder.glob(RECORD_NAME)):
                os.utime(file, (self.now.timestamp(),) * 2)

    @running
    @rule()
    def quit(self):
        referee, self.referee, self.flags = self.referee, None, {}
        if referee:
            with referee:
                if game := referee.shown.game:
                    referee.sees_a_frame()
            assert not game or find_game() == game.folder, "the game that was left is the one to resume"

    # What always holds

    @invariant()
    def no_file_changes_by_itself(self):
        assert self.files() == self.written

    @invariant()
    def the_files_hold_what_people_chose(self):
        assert load_table(table_file()) == self.table
        assert self.slipped or load_agreement() == self.agreed
        assert all(NOTE in text for text in self.files().values())
        assert saved_rules() == self.named
        within_reach = [self.agreed.rules, *PRESETS.values(), *self.named.values(), *earlier_rules().values()]
        assert all(rules in within_reach for rules in self.replaced)

    @invariant()
    def records_only_grow(self):
        now = {
            folder: (folder / RECORD_NAME).read_bytes() for folder in self.games_in(games_folder(), deleted_folder())
        }
        assert all(now[folder].startswith(record) for folder, record in self.records.items())
        self.records = now

    # The way to each of those

    def before_the_deal(self):
        if not self.referee:
            self.referee = Referee()
        elif self.referee.playing:
            if not self.referee.room.state.over:
                self.referee.tap("end")
            self.referee.leave_the_game("again")
        self.referee.sees_a_frame()
        return self.referee

    def agree(self, elsewhere, tap, values, **rules):
        """One that is changed `elsewhere` is changed in a second referee, while the first stays open."""
        if elsewhere:
            with Referee() as referee:
                referee.tap(tap, **values)
        else:
            self.before_the_deal().tap(tap, **values)
        if not self.slipped:
            self.agreed = replace(self.agreed, rules=replace(self.agreed.rules, **rules))
            self.they_changed_it()

    def they_changed_it(self):
        self.written = self.files()

    def files(self):
        return {file.name: file.read_text() for file in their_files()}

    def games_in(self, *parents):
        return sorted(record.parent for parent in parents for record in parent.glob(f"*/{RECORD_NAME}"))


Evenings.TestCase.settings = settings(
    max_examples=EVENINGS or 12,
    stateful_step_count=30,
    derandomize=not EVENINGS,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    phases=[Phase.generate],
)
TestEvenings = Evenings.TestCase
