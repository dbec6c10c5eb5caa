"""Puzzles and missions, played in the window, and the progress that they make."""

import shutil
from datetime import date

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from desktop.documents import recovery
from desktop.documents.progress import Achievements
from desktop.pages.packs.outline import Outline
from desktop.settings import settings
from operations.aetherium.learn.campaign import built_in_campaign
from operations.aetherium.learn.course import solved_count
from operations.aetherium.learn.puzzles import Theme, daily, puzzles
from operations.aetherium.play import legal, turns
from operations.aetherium.play.actions import Capture, Move
from operations.aetherium.play.seats import resignation
from operations.storage import saves
from tests.desktop.hands import click, command, find, press, settle, words
from tests.operations.aetherium.learn.test_campaign import OWN, PACK_TEXT
from tests.operations.aetherium.play.test_stored import STORED
from tests.tools import mission_wins

FIRST, SECOND, *_ = built_in_campaign().sorties


@pytest.fixture
def page(window):
    settings().animation = False
    press(window, "Learn to play")
    return window.learn


def solve(page, *, strayed=False):
    for hint in ("the piece", "the idea", "the line"):
        press(page, f"Hint: {hint}")
    if strayed:
        press(page, "Go back to play it")
    for _ in page.challenge.solution:
        press(page, "Play the next step")


def test_the_days_puzzle_is_failed_hinted_solved_and_sent_to_a_friend(window, page):
    press(page, "Puzzles")
    page.menu.puzzles.today.click()
    puzzle = daily(date.today())
    assert page.challenge is puzzle
    press(page, "End activation")
    assert find(page, "Try again")
    assert puzzle.id not in page.done
    solve(page, strayed=True)
    assert {puzzle.id, f"daily/{date.today()}"} <= Achievements().done()
    press(page, "Send to a friend")
    press(page, "Next puzzle")
    assert page.challenge is not puzzle
    command(window, "home")
    assert "1 puzzle" in words(window.welcome)
    command(window, "paste-code")
    assert (window.current, page.challenge.id) == (page, puzzle.id)
    assert page.document.state == puzzle.record().state


def test_a_rescue_says_who_could_still_hit(page):
    page.begin(puzzle := next(each for each in puzzles() if each.listed_as[0] is Theme.RESCUE))
    press(page, "End activation")
    assert puzzle.dangers(page.document.state)[0].attacker.name in page.banner.hint.text()


def test_a_bad_code_changes_nothing(window, page):
    page.begin(puzzles()[0])
    QApplication.clipboard().setText("AETHPUZZLE1-ABCDEFGHIJ")
    command(window, "paste-code")
    assert page.challenge is puzzles()[0]
    assert "Copy the whole code" in words(window)


def start_first(page):
    press(page, "Campaign")
    press(page, "Start the mission")
    press(page, "Confirm order")


def test_a_mission_is_kept_as_it_is_played_and_resumed_from_either_place(window, page, qtbot):
    start_first(page)
    qtbot.waitUntil(lambda: bool(find(page, "End activation")), timeout=60_000)
    before = page.document.state
    click(page.view, "G7")
    state, file = page.document.state, page.document.copy.file
    assert page.document.read(file).content.state == state  # as a kill would leave it
    press(page, "Leave")
    press(page, "Resume")
    assert (page.challenge.id, page.document.state) == (FIRST.id, state)
    press(page, "Leave")
    command(window, "home")
    press(window, "Continue First Light")
    assert (window.current, page.document.state) == (page, state)
    command(window, "undo")
    assert page.document.state == page.document.read(file).content.state == before != state


def test_a_win_gives_stars_and_a_recruit_and_a_loss_gives_neither(window, page):
    start_first(page)
    page.document.act(resignation(1))
    assert FIRST.id not in page.done
    press(page, "Try again")
    assert not page.menu.missions.tiles[1].isEnabled()
    start_first(page)
    page.document.act(resignation(2))
    assert FIRST.id in Achievements().done()
    press(page, "Next mission: ")
    briefing = page.menu.missions.briefing
    assert (list(recovery.kept()), briefing.start.isEnabled()) == ([], False)
    recruit = SECOND.mission.recruits[-1]
    briefing.offers[recruit].click()
    press(page, "Start the mission")
    assert page.document.state.table.cards(1)[-1].id == recruit.program
    assert built_in_campaign().collective(Achievements().done()) == [recruit]
    command(window, "home")
    assert "Mission 2" in words(window.welcome)


def test_a_games_result_leads_to_what_is_next(window, start, page):
    page.achieve(FIRST)
    game = start(operation="tutorial").document
    game.act(resignation(1))
    settle()
    press(window.game, "Next up: Mission 2")
    assert page.menu.missions.tiles[1].isChecked()


def test_progress_outlives_a_torn_line_and_a_failing_disk_is_told(page, home):
    (file := home / "progress.txt").write_bytes(f"{FIRST.id}\n\xff\x00missi".encode("latin-1"))
    page.achieve(SECOND)
    assert {FIRST.id, SECOND.id} <= Achievements().done()
    file.unlink()
    file.mkdir()
    page.achieve(puzzles()[0])
    assert "not being kept" in page.document.warning
    file.rmdir()
    page.document.flush()
    assert (page.document.warning, puzzles()[0].id in Achievements().done()) == ("", True)


def test_a_packs_own_campaign_is_offered_and_the_editor_keeps_it(window, page, home):
    (home / "packs").mkdir(exist_ok=True)
    text = PACK_TEXT.replace('name = "Built-in"', 'name = "Mine"') + OWN
    (path := home / "packs" / "mine.toml").write_text(text, encoding="utf-8")
    window.open_path(path)
    document = window.packs.document
    with document.changing() as change:
        change.add((*change.add(("missions",)), "recruits"))
    for route in [("missions",), ("missions", 1), ("missions", 2)]:
        window.packs.findChild(Outline).picked.emit(route)
    assert document.faults == []
    command(window, "save")
    command(window, "learn")
    press(page, "Campaign")
    page.menu.missions.chooser.setCurrentIndex(1)
    page.menu.missions.chooser.activated.emit(1)
    assert "Walk the Bastion home." in words(page)
    assert len(page.menu.missions.tiles) == 3
    press(page, "Start the mission")
    assert page.challenge.id == "mission/mine/escort"


def test_a_puzzle_in_a_saved_game_can_be_played_with_hints(window, page, tmp_path):
    saves.save(puzzles()[0].record(), path := tmp_path / "puzzle-01.aetherium")
    window.open_path(path)
    press(window, "Play it with hints")
    solve(page)
    assert puzzles()[0].id in page.done


def test_a_puzzle_says_when_its_ram_has_gone_and_no_way_is_left(page):
    page.begin(puzzle := puzzles()[0])
    assert "No way is left" not in words(page)
    page.document.act(
        next(s for s in legal.shifts(page.document.state) if s not in puzzle.solution)
    )
    assert "No way is left" in words(page)


def test_a_theme_can_be_picked_out(page):
    press(page, "Puzzles")
    page.menu.puzzles.themes.activated.emit(list(Theme).index(Theme.RESCUE) + 1)
    lit = [
        p for p, tile in zip(puzzles(), page.menu.puzzles.tiles, strict=True) if tile.isEnabled()
    ]
    assert {each.listed_as[0] for each in lit} == {Theme.RESCUE}
    page.begin(lit[0])
    solve(page)
    press(page, "Next puzzle")
    assert page.challenge is lit[1]


def test_no_hint_undoes_the_players_moves_unasked(page):
    page.begin(puzzle := puzzles()[0])
    page.document.act(
        next(s for s in legal.shifts(page.document.state) if s not in puzzle.solution)
    )
    strayed = page.document.state
    for hint in ("the piece", "the idea", "the line"):
        press(page, f"Hint: {hint}")
    assert page.document.state == strayed
    press(page, "Go back to play it")
    assert page.document.state == puzzle.record().state


def test_a_mission_cannot_be_started_short_handed_and_counts_its_goal(page):
    page.achieve(FIRST)
    page.begin(SECOND)
    briefing, recruit = page.menu.missions.briefing, SECOND.mission.recruits[0]
    briefing.offers[recruit].click()
    briefing.members[recruit].click()
    assert not briefing.start.isEnabled()
    briefing.members[recruit].click()
    briefing.start.click()
    state = turns.begin(page.document.state, [])
    assert SECOND.progress(state)[0].endswith("(1 of 3)")
    assert SECOND.progress(state)[2].endswith("(0 of 2, 0 of 6)")


def test_another_try_brings_the_same_programs(window, page):
    first, second, third, *_ = built_in_campaign().sorties
    older, newer = second.mission.recruits[0], third.mission.recruits[0]
    page.achieve(first, second.id, second.recruit_id(older), third.recruit_id(newer))
    page.begin(third)
    page.menu.missions.briefing.members[older].click()
    press(page, "Start the mission")
    command(window, "learn")
    assert page.menu.missions.briefing.members[older].isChecked()


def test_stored_progress_and_a_stored_mission_open(window, home):
    shutil.copytree(STORED / "home-campaign", home, dirs_exist_ok=True)
    command(window, "home")
    press(window, "Continue Three Lamps")
    page, campaign = window.learn, built_in_campaign()
    assert (page.challenge.id, page.document.state.activations) == (SECOND.id, 1)
    assert campaign.stars(page.done) == (2, 36)
    assert [each.program for each in campaign.collective(page.done)] == ["bailiffs"]
    assert solved_count(page.done) == 1  # though the list no longer has it


def test_a_line_that_is_not_the_hinted_one_is_accepted_and_told_apart(page):
    def other_ways(puzzle):
        *start, (state, walk), (_, deed) = puzzle.steps()
        for move in legal.actions(state):
            if isinstance(move, Move) and isinstance(walk, Move) and move.to != walk.to:
                line = *(action for _, action in start), move, replace(deed, model=move.to)
                yield from [line] if replace(puzzle, solution=line).is_sound() else []

    captures = (p for p in puzzles() if isinstance(p.solution[-1], Capture))
    puzzle, line = next((p, line) for p in captures for line in other_ways(p))
    for played, own in ((line, True), (puzzle.solution, False)):
        page.begin(puzzle)
        page.document.act(*played)
        assert ("Your own line works" in words(page), puzzle.id in page.done) == (own, True)


def test_a_mark_for_a_puzzle_that_has_left_the_list_still_counts_and_ticks_no_other(page):
    page.document.achievements.add("puzzle/0123456789ab")
    page.show_menu(puzzles()[0])
    assert "1 puzzle solved from outside this list" in words(page)
    assert not any("solved" in tile.accessibleName() for tile in page.menu.puzzles.tiles)


def test_a_result_says_once_what_decided_it_and_names_the_next_mission(page):
    win = mission_wins.stored(FIRST)[0]
    page.document.open(mission_wins.record_of(FIRST, win))
    settle()
    assert words(page).count("Blue controls a Node") == 1
    assert SECOND.title in find(page, "Next mission").text()


@pytest.mark.parametrize("size", [(892, 424), (1024, 640), (1280, 720)])
def test_no_briefing_cuts_off_a_card(window, page, size):
    window.resize(*size)
    for sortie in built_in_campaign().sorties:
        page.begin(sortie)
        settle()
        briefing = page.menu.missions.briefing
        for card in (*briefing.offers.values(), *briefing.members.values()):
            part = card
            while part is not page.menu.missions and not card.isHidden():
                assert part.parent().rect().contains(part.geometry()), (sortie.title, part)
                part = part.parent()
        page.achieve(sortie, *map(sortie.recruit_id, [*briefing.offers][:1]))
