from operations.coiled.actions import GoHome, Jump, Move, Scan, Transfer, Way, Writing
from operations.coiled.book import PAGE_LENGTH, Book
from operations.core.record import Note
from tests.operations.coiled.voyages import EEB, adjusted, arrived, enrolled, jump_dice, play


def scanned(**settings):
    record = arrived(enrolled(**settings), eebs=((2, 5),) * 4)
    play(record, Scan(1), EEB)
    return record


def keys(book):
    return [[entry.key for entry in page.entries] for page in book.pages]


def test_facts_are_followed_by_their_questions_and_a_system_has_its_chart():
    book = Book(scanned())
    assert [(page.title, bool(page.chart)) for page in book.pages] == [
        ("At the depot", False),
        ("System 1: yellow dwarf", True),
    ]
    assert keys(book)[1] == [
        "1/system-1/1",
        "1/arrival-1/1",
        "1/anomaly/1",
        "1/scan-1/1",
        "1/source-1/1",
        "1/plan-1-0/1",
    ]


def test_the_lost_log_book_has_a_blank_page_for_each_vessel_harvester_and_system():
    book = Book(scanned(writing=Writing.LOST_LOG_BOOK))
    assert [page.title for page in book.pages] == ["Vessel 1", "Ada", "System 1: yellow dwarf"]
    for page in book.pages:
        assert [entry.text for entry in page.entries if entry.asks] == [""]


def test_going_dark_keeps_only_attributes_anomalies_and_coils():
    book = Book(scanned(writing=Writing.GOING_DARK))
    assert keys(book) == [["0/vessel/1", "0/harvester/1", "0/coils/1"], ["1/anomaly/1"]]


def test_each_of_a_crew_is_asked_for_a_plan():
    asked = [entry.text for entry in Book(scanned(crew=2)).latest()]
    assert asked[-2:] == ["Ada: What is the plan?", "Bo: What is the plan?"]


def test_writing_outlives_an_undo_and_returns_to_its_place():
    record = scanned()
    book = Book(record)
    plan = book.pages[-1].entries[-1]
    record.keep(Note(plan.key, "Knock.", plan.text))
    record.rewind(len(record.steps) - 2)
    book.follow()
    assert [page.entries for page in book.loose_pages()] == [[plan]]
    play(record, Transfer("partial"), Scan(2), EEB)
    book.follow()
    assert [page.title for page, _ in book.search("KNOCK")] == ["Loose leaves"]
    play(record, Scan(1), EEB)
    book.follow()
    assert (book.loose_pages(), book.pages[-1].entries[-1]) == ([], plan)


def test_a_collapse_and_a_homecoming_start_new_pages():
    record = enrolled()
    play(record, Jump(), *jump_dice(star=16, stability=1))
    assert Book(record).pages[-1].chart.stability == 0
    record = adjusted(arrived(), coils=2400)
    play(record, GoHome())
    assert Book(record).pages[-1].title == "Home"


def test_a_long_page_is_continued():
    record = arrived(rocky=(5, 7))
    play(record, *[Move(Way.SKIP, 7), Move(Way.SKIP, 5)] * PAGE_LENGTH)
    pages = Book(record).pages
    assert [len(page.entries) for page in pages[1:]] == [PAGE_LENGTH, PAGE_LENGTH, 3]
    assert pages[-1].heading == "System 1: yellow dwarf, continued"
