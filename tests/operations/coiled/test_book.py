from random import Random

import pytest

from operations.coiled import events as ev
from operations.coiled import names, sheets
from operations.coiled.actions import (
    Claim,
    EnterAnomaly,
    GoHome,
    Harvest,
    Jump,
    Move,
    Role,
    Scan,
    Store,
    Transfer,
    Way,
    Writing,
)
from operations.coiled.book import PAGE_LENGTH, Book
from operations.coiled.game import VOYAGE
from operations.coiled.harvest import attempt
from operations.coiled.pack import PACK, Kind, built_in
from operations.coiled.passages import Card, Slot, at_hand, chart_of, passages
from operations.coiled.wording import DUTIES, life_phase
from operations.core.dice import Die
from operations.core.record import Note
from operations.storage import saves
from tests.operations.coiled.voyages import EEB, adjusted, arrived, enrolled, jump_dice, keys, play
from tests.released import REPLAYS, STORED

WIN, LOSE = (8, 50, 12, 20), (1, 10, 1, 1)
ROLL = Harvest(1, (Die.D8,), boost=True)


def scanned(**settings):
    record = arrived(enrolled(**settings), eebs=((2, 5),) * 4)
    play(record, Scan(1), EEB)
    return record


def entries(book):
    return [entry for page in book.pages for entry in page.entries]


def asked(some):
    return [entry.prompt.topic for entry in some if entry.prompt]


def answer(book, topic, text):
    book.follow()
    entry = next(e for e in reversed(entries(book)) if e.prompt and e.prompt.topic == topic)
    book.record.keep(Note(entry.key, text, book.words(entry)))
    return entry


def on_the_page(book):
    """The writing on the last page, and then on the loose leaves."""
    book.follow()
    return [
        [
            note.text
            for page in pages
            for each in passages(book, page.entries)
            if isinstance(each, Slot) and (note := book.note(each.key))
        ]
        for pages in (book.pages[-1:], book.loose_pages())
    ]


def test_a_scan_asks_three_questions_about_the_source_and_a_follow_up_that_varies():
    book = Book(scanned())
    assert asked(book.fresh()) == [
        "follow-1",
        "appearance-1",
        "location-1",
        "obstruction-1",
        "plan-1-0",
    ]
    follow_ups = set()
    for stability in range(1, 13):
        record = arrived(eebs=((2, 5),) * 4)
        play(record, Scan(1), (*EEB[:5], stability, EEB[6]))
        follow_ups |= {
            e.prompt.question for e in Book(record).fresh() if e.prompt and e.prompt.follow_up
        }
    assert len(follow_ups) == 5  # one for each attribute, and one for the activity


def test_a_released_pack_asks_what_it_always_did():
    book = Book(scanned(pack=PACK.read(STORED / "coiled-pack-1.toml")))
    assert asked(entries(book)) == [
        "describe-vessel",
        "describe-harvester",
        "arrival-1",
        "source-1",
        "plan-1-0",
    ]
    assert book.words(entries(book)[0]) == built_in().prompts.premise


def test_a_jump_is_one_card_and_its_question_waits_for_its_anomaly():
    record = enrolled()
    play(record, Jump(own_anomaly=True), *jump_dice())
    book = Book(record)
    assert (asked(at_hand(book)), len(passages(book, book.pages[-1].entries))) == ([], 1)
    play(record, EnterAnomaly("Orchids."))
    book.follow()
    card, *slots = passages(book, book.pages[-1].entries)
    assert ("Orchids." in card.lines[-1], {type(slot) for slot in slots}) == (True, {Slot})
    assert asked(at_hand(book))[0] == "arrival-1"


def test_the_lost_log_book_has_a_blank_page_for_each_vessel_harvester_and_system():
    book = Book(scanned(writing=Writing.LOST_LOG_BOOK))
    for page, kind in zip(book.pages[1:], (ev.Issued, ev.Enrolled, ev.Arrived), strict=True):
        card, slot = passages(book, page.entries)
        assert (type(page.opening.event), type(card), slot.blank_page) == (kind, Card, True)


def test_going_dark_keeps_only_attributes_the_crews_anomalies_and_coils():
    record = scanned(writing=Writing.GOING_DARK)
    play(record, Jump(own_anomaly=True), *jump_dice(), EnterAnomaly(vessel=1))
    kept = [type(entry.event) for entry in entries(Book(record)) if not entry.unwritten]
    assert kept == [ev.Briefed, ev.Issued, ev.Enrolled, ev.CoilsChanged, ev.Befell]


@pytest.mark.parametrize("writing", [Writing.LOST_LOG_BOOK, Writing.GOING_DARK])
def test_the_variants_still_show_each_anomaly_encounter_and_question(writing):
    def shown(writing):
        record = arrived(enrolled(writing=writing), eebs=((2, 6),) * 4, rogue=(8, 6), cloud=(2, 6))
        for move in ((), (Move(Way.STEP, 6),), (Scan(1), EEB)):
            play(record, *move)
            now = at_hand(book := Book(record))
            for each in passages(book, now, now):
                yield from (
                    (each.question,) if isinstance(each, Slot) else getattr(each, "lines", ())
                )

    assert [*filter(None, shown(writing))] == [*shown(Writing.PROMPTED)]


def test_each_of_a_crew_is_asked_for_a_plan_and_has_their_roles_logged():
    book = Book(scanned(crew=2))
    assert [e.prompt.who.name for e in book.fresh() if e.prompt and e.prompt.plan] == ["Ada", "Bo"]
    ada, bo = (
        book.words(e) for e in entries(book) if isinstance(e.event, ev.Enrolled) and not e.prompt
    )
    assert [DUTIES[role] in ada for role in Role] == [True, False, True, False]
    assert [DUTIES[role] in bo for role in Role] == [False, True, False, True]


def test_writing_outlives_an_undo_and_returns_only_to_what_it_was_about():
    record = scanned()
    plan = answer(book := Book(record), "plan-1-0", "Knock.")
    record.keep(Note(plan.note_key, "Twice."))
    before = len(record.steps) - 2
    record.rewind(before)
    play(record, Scan(1), (1, *EEB[1:]))
    assert on_the_page(book) == [[], ["Knock.", "Twice."]]
    record.rewind(before)
    play(record, Transfer("partial"), Scan(2), EEB, Scan(1), EEB)
    assert on_the_page(book) == [["Knock.", "Twice."], []]


def test_writing_under_a_success_never_reappears_under_a_failure():
    record = scanned()
    before, book = len(record.steps), Book(record)
    play(record, ROLL, WIN)
    answer(book, "outcome-1", "Triumph.")
    play(record, Store(), Move(Way.STEP, 6))
    book.follow()
    record.keep(Note(entries(book)[-1].note_key, "Rich!"))
    record.rewind(before)
    play(record, ROLL, LOSE, Move(Way.STEP, 6))
    answer(book, "outcome-1", "Disaster.")
    assert on_the_page(book) == on_the_page(Book(record)) == [["Disaster."], ["Triumph.", "Rich!"]]
    record.rewind(before)
    play(record, ROLL, (7, *WIN[1:]))
    assert on_the_page(book)[0] == ["Triumph."]


@pytest.mark.parametrize(
    ("faces", "where"), [(WIN, [["Triumph."], []]), (LOSE, [[], ["Triumph."]])]
)
def test_nor_does_what_the_release_wrote(faces, where):
    record = scanned()
    record.keep(Note("1/outcome-1/1", "Triumph.", built_in().prompts.success))
    play(record, ROLL, faces)
    assert on_the_page(Book(record)) == where


@pytest.mark.parametrize(
    "path",
    [
        STORED / "voyage-1.voyage",
        STORED / "voyage-written.voyage",
        *sorted(REPLAYS.glob("*.voyage")),
    ],
    ids=lambda path: path.stem,
)
def test_a_stored_voyage_has_every_note_under_its_own_entry(path):
    book = Book(saves.load(path, VOYAGE).record)
    slots = [
        each
        for page in book.pages
        for each in passages(book, page.entries)
        if isinstance(each, Slot)
    ]
    shown = {slot.key: slot.question for slot in slots if book.note(slot.key)}
    notes = {
        key: note
        for key, note in book.record.notes.items()
        if book.note(key) and not key.startswith(names.PREFIX)
    }
    loose = {entry.key for page in book.loose_pages() for entry in page.entries}
    assert shown.keys() == notes.keys() - loose
    assert all(key.startswith("99/") for key in loose)  # they were stored with no entry
    for key, question in shown.items():
        # The release called a vessel's builders its species.
        assert question.replace("builders", "species") in (
            "",
            notes[key].heading.replace("builders", "species"),
        )


def test_a_name_is_used_by_entries_that_came_before_it_and_outlives_an_undo():
    record = scanned()
    play(record, ROLL, WIN)
    book, state = Book(record), record.state
    things = (
        names.of_voyage(state.start),
        names.of_vessel(1),
        names.of_harvester(state.crew[0]),
        names.of_system(1),
        names.of_eeb(1, state.eebs[0]),
    )
    for thing in things:
        record.keep(Note(thing.key, f"My {thing.kind}"))
    record.undo()
    book.follow()
    text = " ".join((book.title, *map(book.heading, book.pages), *map(book.words, entries(book))))
    assert all(f"My {kind}" in text for kind in Kind)
    assert (state.crew[0].name in text, state.eebs[0].name in text, book.loose_pages()) == (
        False,
        False,
        [],
    )


def test_a_name_from_the_right_is_isolated_in_its_sentence():
    record = enrolled()
    record.keep(Note(names.of_harvester(record.state.crew[0]).key, "שרה"))
    book = Book(record)
    assert book.words(book.fresh()[0]).startswith("\u2067שרה\u2069")


@pytest.mark.parametrize("kind", Kind)
def test_any_pack_can_roll_a_name(kind):
    pack, chance = PACK.read(STORED / "coiled-pack-1.toml"), Random(1)
    assert len({names.rolled_name(pack, kind, chance) for _ in range(20)}) > 10


def test_the_one_who_ages_does_so_at_each_jump():
    record = enrolled(harvester=(2, 2, 2, 2, 60, 12, 4))
    phases = [life_phase(record.state, record.state.crew[0])]
    for _ in range(4):
        phases.append(life_phase(arrived(record).state, record.state.crew[0]))
    assert phases == ["baby", "teen", "adult", "aged", "baby"]
    assert sheets.aboard(Book(record), 5)[0].phase == "baby"


def test_memories_and_salvage_are_on_the_sheets_and_offered_when_they_bear():
    record = scanned()
    play(record, ROLL, LOSE)
    answer(book := Book(record), "earned-1-d8", "I knew a robot.")
    answer(book, "salvage-1", "A spanner.")
    harvester, vessel = sheets.aboard(book, 5)
    assert [texts for _, texts in harvester.kept + vessel.kept] == [
        ("I knew a robot.",),
        ("A spanner.",),
    ]

    def offered(eeb, species, *earned):
        if not record.state.eebs[eeb - 1].reading:
            play(record, Scan(eeb), (3, 3, species, 3, 60, 5, 6))
        book.follow()
        return [
            (o.text, o.die)
            for o in sheets.offers(book, attempt(record.state, Harvest(eeb, earned)))
        ]

    both = [("I knew a robot.", Die.D8), ("A spanner.", None)]
    assert (offered(2, EEB[2]), offered(3, 7), offered(3, 7, Die.D8)) == (both, both[1:], both)


def test_the_roll_call_has_everyone_who_served():
    book = Book(saves.load(REPLAYS / "collapse.voyage", VOYAGE).record)
    state, kinds = book.record.state, [sheet.subject.kind for sheet in sheets.roll_call(book)]
    assert kinds == [Kind.VESSEL] * state.vessels + [Kind.HARVESTER] * state.harvesters


@pytest.mark.parametrize("words", ["cafe", "pilot's", "CAFÉ PILOT"])
def test_search_ignores_accents_and_the_kind_of_quote(words):
    entry = answer(book := Book(enrolled()), "describe-vessel", "The pilot’s café.")
    assert [found for _, found in book.search(words)] == [entry]
    assert list(book.search("aether"))


def test_a_voyage_opens_with_its_premise_and_ends_with_an_epilogue_and_a_summary():
    record = adjusted(arrived(), coils=2400)
    play(record, GoHome(), Claim(retire=False))
    book = Book(record)
    *_, card, slot = passages(book, book.pages[-1].entries)
    assert isinstance(entries(book)[0].event, ev.Briefed)
    assert (card.summary[2][0], slot.question) == ("2400", built_in().prompts.epilogue)


def test_a_system_that_collapses_on_arrival_still_has_its_chart():
    record = enrolled()
    play(record, Jump(), *jump_dice(star=16, stability=1))
    book = Book(record)
    assert chart_of(book, book.pages[-1]).system.stability == 0


def test_a_long_page_is_continued():
    record = arrived(rocky=(5, 7))
    play(record, *[Move(Way.SKIP, 7), Move(Way.SKIP, 5)] * PAGE_LENGTH)
    book = Book(record)
    assert [*map(len, keys(book)[1:])] == [PAGE_LENGTH, PAGE_LENGTH, 4]
    assert [page.continued for page in book.pages[1:]] == [False, True, True]
