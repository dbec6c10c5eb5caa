from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from operations.coiled import asking, keepsakes, names, prose, search, sheets, titles
from operations.coiled import events as ev
from operations.coiled.actions import (
    EnterAnomaly,
    Harvest,
    Jump,
    Manoeuvre,
    Move,
    Scan,
    Station,
    Store,
    Transfer,
    VoyageStart,
    Writing,
)
from operations.coiled.autopilot import sensible_voyage
from operations.coiled.book import Book, SideQuestion
from operations.coiled.game import VOYAGE
from operations.coiled.harvest import attempt
from operations.coiled.keepsakes import Keep
from operations.coiled.pack import PACK, NameKind, built_in, shortened
from operations.coiled.prose import Paragraph, RollLine, Style
from operations.coiled.wording import DUTIES, life_phase, tell
from operations.core.dice import Die
from operations.core.record import Note
from operations.core.rules import Mark
from operations.storage import saves
from tests.operations.coiled.voyages import EEB, arrived, enrolled, jump_dice, play
from tests.released import REPLAYS, STORED
from tests.tools.repeats import long_sentences, share_repeated

WIN, LOSE = (8, 50, 12, 20), (1, 10, 1, 1)
ROLL = Harvest(1, (Die.D8,), boost=True)
ERRAND = STORED / "scenes-1" / "errand.voyage"
RELEASED_PACK = STORED / "coiled-pack-1.toml"


def scanned(**settings):
    record = arrived(enrolled(**settings), eebs=((2, 5),) * 4)
    play(record, Scan(1), EEB)
    return record


def asked(book, scene=None, tried=None):
    book.follow()
    return [each.topic for each in asking.questions(book, scene or book.at_hand, tried)]


def write(book, text):
    book.follow()
    book.record.keep(book.as_note(book.at_hand, "", prose.parse(text)))


def written(book):
    """The writing in the scenes, and then on the loose leaves."""
    book.follow()
    return [
        [prose.plain(filter(prose.is_own, book.text(s))) for s in scenes if book.has_writing(s)]
        for scenes in (book.scenes, book.loose_leaves())
    ]


def test_a_jump_an_encounter_and_an_eeb_are_one_scene_each_and_the_ledger_is_in_none():
    record = arrived(eebs=((2, 6),) * 4, rogue=(8, 6))
    play(record, Transfer("partial"), Move(Manoeuvre.STEP, 6), Scan(1), EEB, ROLL, WIN, Store())
    book = Book(record)
    kinds = [ev.Briefed, ev.Issued, ev.Enrolled, ev.SystemReached, ev.MetRogue, ev.Scanned]
    assert [type(scene.event) for scene in book.scenes] == kinds
    assert [book.text(scene) for scene in book.scenes] == [[]] * 5 + [[RollLine(1)]]
    assert book.at_hand.rolls[0].roll_line(book.names) == "90 against 42: harvested 70"
    assert [type(fact.event) for fact in book.scenes[3].setting] == [ev.SystemReached, ev.Befell]


def test_a_scan_asks_the_books_questions_and_one_of_ours_and_a_roll_puts_its_own_first():
    book = Book(record := scanned())
    marks = {each.topic: each.mark for each in asking.questions(book, book.at_hand)}
    ours, *published = marks
    assert published == ["appearance-1", "location-1", "obstruction-1", "plan-1-0"]
    assert (marks[ours], {marks[topic] for topic in published}) == (Mark.HOUSE, {Mark.BOOK})
    assert asked(book, tried=attempt(record.state, ROLL))[0] == "earned-1-d8"
    play(record, ROLL, LOSE)
    assert asked(book)[:2] == ["outcome-1", "salvage-1"]


def test_a_released_pack_asks_what_it_always_did():
    book = Book(scanned(pack=PACK.read(RELEASED_PACK)))
    topics = [topic for scene in book.scenes for topic in asked(book, scene)]
    assert topics == ["describe-vessel", "describe-harvester", "arrival-1", "source-1", "plan-1-0"]
    assert asking.questions(book, book.at_hand)[-1].text == book.start.pack.prompts.plan
    assert book.at_hand.opening.remarks == ()
    assert book.scenes[0].opening.remarks == (built_in().prompts.premise,)


def test_the_jumps_record_notes_the_d4_and_the_d8():
    step = next(s for s in arrived(cloud=(2, 6), rogue=(8, 3)).steps if s.state.system)
    told = tell(step.events[0], step.state)
    assert "d4 shows 2: interstellar cloud, in VI" in told and "d8 shows 8: teapot, in III" in told


def test_the_lost_log_book_has_a_page_for_each_vessel_harvester_and_system():
    book = Book(scanned(writing=Writing.LOST_LOG_BOOK))
    assert [type(page.event) for page in book.pages[1:]] == [
        ev.Issued,
        ev.Enrolled,
        ev.SystemReached,
    ]


def test_going_dark_keeps_only_attributes_the_crews_anomalies_and_coils():
    record = scanned(writing=Writing.GOING_DARK)
    play(record, Jump(own_anomaly=True), *jump_dice(), EnterAnomaly(vessel=1))
    kept = [type(f.event) for scene in Book(record).scenes for f in scene.facts if f.written]
    assert kept == [ev.Briefed, ev.Issued, ev.Enrolled, ev.CoilsChanged, ev.Befell]


def test_each_of_a_crew_is_asked_for_a_plan_and_has_their_roles_logged():
    book = Book(scanned(crew=2))
    plans = [each.text for each in asking.questions(book, book.at_hand) if "plan" in each.topic]
    assert [text.partition(":")[0] for text in plans] == ["Ada", "Bo"]
    ada, bo = (scene.opening.story(book.names) for scene in book.scenes[2:4])
    assert [DUTIES[role] in ada for role in Station] == [True, False, True, False]
    assert [DUTIES[role] in bo for role in Station] == [False, True, False, True]


def test_writing_outlives_its_move_and_returns_only_to_what_it_was_about():
    write(book := Book(record := scanned()), "Knock.")
    before = len(record.steps) - 2
    record.rewind(before)
    play(record, Scan(1), (1, *EEB[1:]))
    assert written(book) == [[], ["Knock."]]
    record.rewind(before)
    play(record, Transfer("partial"), Scan(2), EEB, Scan(1), EEB)
    assert written(book) == [["Knock."], []]


@pytest.mark.parametrize(
    ("faces", "where"), [(WIN, [["Triumph."], []]), (LOSE, [[], ["Triumph."]])]
)
def test_a_released_answer_about_a_success_never_appears_under_a_failure(faces, where):
    record = scanned()
    record.keep(Note("1/outcome-1/1", "Triumph.", built_in().prompts.success))
    play(record, ROLL, faces)
    assert written(Book(record)) == where


def test_a_released_answer_that_earns_a_die_is_in_its_scene_before_the_roll():
    (record := scanned()).keep(Note("1/earned-1-d8/1~3.3.3.3.60.5.6", "A robot.", "How?"))
    assert written(Book(record)) == [["A robot."], []]
    play(record := arrived(cloud=(4, 6)), Move(Manoeuvre.STEP, 6))
    record.keep(Note("1/earned-0-d4/1~5.10.10.1", "A song.", "How?"))
    assert written(Book(record)) == [["A song."], []]
    play(record, Harvest(earned=(Die.D4,)), (1, 1, 1))
    assert written(Book(record)) == [["A song."], []]


@pytest.mark.parametrize(
    "path", sorted({*STORED.rglob("*.voyage")} - {ERRAND}), ids=lambda path: path.stem
)
def test_a_stored_voyage_has_every_answer_in_its_own_scene_in_order_under_its_question(path):
    book = Book(saves.load(path, VOYAGE).record)
    notes = [
        n for key in book.record.notes if (n := book.note(key)) and not key.startswith(names.PREFIX)
    ]
    scenes = (*book.scenes, *book.loose_leaves())
    assert Counter(note for scene in scenes for note in book.answers(scene)) == Counter(notes)
    for scene in scenes:
        rest = book.text(scene)
        for note in book.answers(scene):
            blocks = [*prose.read(note)]
            at = next(
                n
                for n in range(len(rest))
                if rest[n : n + len(blocks)] == blocks
                and (
                    not note.heading
                    or rest[n - 1] == Paragraph((prose.Run(note.heading),), Style.QUESTION)
                )
            )
            rest = rest[at + len(blocks) :]
            eeb = note.key.split("/")[1].split("-")
            if scene.opening and eeb[0] in ("appearance", "location", "plan", "outcome", "source"):
                assert (scene.opening.state.jumps, scene.event.eeb.number) == (
                    int(note.key.split("/")[0]),
                    int(eeb[1]),
                )
    loose = {note.key for leaf in book.loose_leaves() for note in book.answers(leaf)}
    assert len(loose) <= 1  # each was stored with one at most


def test_the_stored_voyage_in_scenes_opens_whole():
    opened = saves.load(ERRAND, VOYAGE)
    book = Book(opened.record)
    assert (opened.damage, opened.warnings, book.loose_leaves()) == (None, [], [])
    assert [book.has_writing(scene) for scene in book.scenes].count(True) == 19
    whale = next(s for s in book.scenes if titles.of_scene(book, s).name == "The Beloved")
    kinds = [Paragraph, prose.Illustration, Paragraph, RollLine, Paragraph]
    assert [*map(type, book.text(whale))] == kinds
    assert (keepsakes.cast(book)[-1].text, len(keepsakes.open_threads(book))) == ("Perpetua", 1)


def test_a_name_is_used_by_scenes_that_came_before_it():
    book, state = Book(record := scanned()), record.state
    things = (
        names.of_voyage(state.start),
        names.of_vessel(1),
        names.of_harvester(state.crew[0]),
        names.of_system(1),
        names.of_eeb(1, state.eebs[0]),
    )
    for thing in things:
        record.keep(Note(thing.key, f"My {thing.kind}"))
    assert [titles.of_scene(book, scene).name for scene in book.scenes] == [
        f"My {k}" for k in NameKind
    ]
    told = " ".join(scene.opening.story(book.names) for scene in book.scenes)
    assert ("Ada" in told, "EEB A" in told, book.loose_leaves()) == (False, False, [])


def test_a_name_from_the_right_is_isolated_in_its_sentence():
    record = enrolled()
    record.keep(Note(names.of_harvester(record.state.crew[0]).key, "שרה"))
    book = Book(record)
    assert book.at_hand.opening.story(book.names).startswith("\u2067שרה\u2069")


@pytest.mark.parametrize("kind", NameKind)
def test_any_pack_can_roll_a_name(kind):
    pack, chance = PACK.read(RELEASED_PACK), Random(1)
    assert len({names.rolled_name(pack, kind, chance) for _ in range(20)}) > 10


def test_the_one_who_ages_does_so_at_each_jump():
    record = enrolled(harvester=(2, 2, 2, 2, 60, 12, 4))
    phases = [life_phase(record.state, record.state.crew[0])]
    for _ in range(4):
        phases.append(life_phase(arrived(record).state, record.state.crew[0]))
    assert phases == ["baby", "teen", "adult", "aged", "baby"]
    assert sheets.aboard(Book(record))[0].phase == "baby"


def test_no_wording_is_used_twice_until_all_have_been_and_the_same_dice_give_another_place():
    record = enrolled()
    for _ in range(2):
        arrived(record, eebs=((2, 5),) * 4)
        play(record, *(each for eeb in range(1, 5) for each in (Scan(eeb), EEB)))
    book = Book(record)
    scans = [scene for scene in book.scenes if isinstance(scene.event, ev.Scanned)]
    remarks, details = zip(*(scene.opening.remarks for scene in scans), strict=True)
    assert sorted(remarks[:4]) == sorted(remarks[4:]) == sorted(book.variety.remarks_on("deserted"))
    plans = {
        p.question
        for s in scans
        for p in s.parts
        if isinstance(p, SideQuestion) and "plan" in p.key
    }
    assert len(set(details)) == len(plans) == 8


def test_an_anomaly_that_comes_again_is_told_another_way_unless_the_player_has_replaced_it():
    def told(pack):
        record = enrolled(pack=pack)
        for _ in range(2):
            play(record, Jump(), *jump_dice(), (1, 1))
        book = Book(record)
        return [scene.setting[1].story(book.names) for scene in book.scenes[-2:]]

    orchids, *others = built_in().jump_anomalies
    own = replace(built_in(), jump_anomalies=(replace(orchids, text="Bees."), *others))
    assert (told(built_in()), told(own)) == ([orchids.text, orchids.again], ["Bees."] * 2)


def test_few_of_a_voyages_long_sentences_are_repeats():
    books = [Book(sensible_voyage(seed)) for seed in range(5)]
    assert max(share_repeated(long_sentences(book)) for book in books) < 0.06
    assert share_repeated(["a", "b", "a", "a"]) == 0.5


def test_every_remark_and_wording_of_the_built_in_pack_is_about_something():
    pack = built_in()
    tables = [
        rows for name in pack.__struct_fields__ if isinstance(rows := getattr(pack, name), tuple)
    ]
    entries = {row.name for rows in tables for row in rows if hasattr(row, "face")}
    remarks = Counter(each.about for each in pack.remarks)
    assert min(remarks[name] for name in entries) >= 2
    assert remarks.keys() - entries == {
        "a loss",
        "a wreck",
        "a collapse",
        "coming home",
        "going out",
    }
    assert {each.about for each in pack.details} - entries == {""}


def test_what_is_marked_carries_on_into_later_questions_the_sheet_and_the_reckoning():
    book = Book(record := scanned())
    for kind, text in ((Keep.THREAD, "Who sent it?"), (Keep.MEMORY, "I knew a robot.")):
        record.keep(keepsakes.marked(book, kind, text, book.at_hand))
    assert keepsakes.marked(book, Keep.THREAD, " Who  sent it? ", book.at_hand) is None
    assert "callback" not in asked(book)
    play(record, Scan(2), EEB)
    book.follow()
    assert "Who sent it?" in asking.questions(book, book.at_hand)[-1].text
    assert sheets.aboard(book)[0].memories == ("I knew a robot.",)
    record.keep(Note(keepsakes.about_key("thread/1"), "Tied off"))
    assert "callback" not in asked(book)


def test_all_who_are_marked_are_asked_about_before_anyone_is_again():
    book = Book(record := scanned())
    for number, name in enumerate(("Oswin", "Pim", "Ixa"), 2):
        record.keep(keepsakes.marked(book, Keep.CAST, name, book.at_hand))
        play(record, Scan(number), EEB)
        book.follow()
        assert name in asking.questions(book, book.at_hand)[-1].text


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("I saw Od", "ile Marrow"),
        ("Odile M", "arrow"),
        ("O", ""),
        ("Th", ""),
        ("The Ho", "se"),
        ("mOd", ""),
    ],
)
def test_a_name_completes_once_it_could_be_little_else(typed, rest):
    assert keepsakes.completion(["Odile Marrow", "The Hose"], typed) == rest


def test_the_roll_call_has_everyone_who_served():
    book = Book(saves.load(REPLAYS / "collapse.voyage", VOYAGE).record)
    state, kinds = book.record.state, [sheet.subject.kind for sheet in sheets.roll_call(book)]
    assert kinds == [NameKind.HARVESTER] * state.harvesters + [NameKind.VESSEL] * state.vessels


@pytest.mark.parametrize("words", ["cafe", "pilot's", "CAFÉ PILOT"])
def test_search_ignores_accents_and_the_kind_of_quote(words):
    write(book := Book(enrolled()), "The pilot’s café.")
    assert [*search.scenes(book, words)] == [book.at_hand]
    assert search.matches("To Æther!", "aether") == [(3, 8)]
    assert search.matches("It is. I ran, I ran", "i ran") == [(7, 12), (14, 19)]
    assert search.matches("It is, he ran", "i ran") == [(10, 13)]


def test_a_short_voyage_comes_home_with_fewer_coils_to_a_reckoning():
    book = Book(record := sensible_voyage(4, VoyageStart(pack=shortened(built_in()))))
    *_, home, epilogue = book.scenes
    taken = dict(sheets.reckoning(book, home))["Taken"]
    most = max(
        e.energy for s in record.steps for e in s.events if isinstance(e, ev.Harvested) and e.won
    )
    assert (record.state.coils, taken.startswith(f"{most} from")) == (800, True)
    assert asked(book, epilogue) == ["epilogue"]


def test_a_system_that_collapses_on_arrival_stays_on_show_until_a_successor_comes():
    play(record := enrolled(), Jump(), *jump_dice(star=16, stability=1))
    book = Book(record)
    assert (sheets.on_show(book).system.star, titles.of_scene(book, book.at_hand).name) == (
        16,
        "Ada",
    )
    assert [sheet.status.split(".")[0] for sheet in sheets.aboard(book)] == [
        "Lost in service",
        "Lost with its system",
    ]
