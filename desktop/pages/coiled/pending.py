"""What the bar shows while a roll or an answer is due."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox

from desktop.pages.coiled.action_bar import ActionBar
from desktop.pages.coiled.writing.fields import NoteField
from desktop.widgets.parts import alert, fill, label, row
from operations.coiled import actions as do
from operations.coiled import routes, titles
from operations.coiled.actions import Station
from operations.coiled.book import CLOSED
from operations.coiled.harvest import overflow
from operations.coiled.state import Query, QueryKind, Voyage
from operations.coiled.wording import capital, sentences
from operations.core.record import Note
from operations.core.text import isolated

SITE = "coiled.space"


def roll_due(bar: ActionBar, enter_or_roll: Callable[[], None]) -> None:
    plain, named = bar.document.book.record.state, bar.state
    assert plain.roll
    roll, shares = plain.roll, dict[str, list[str]]()
    names = {plain.name_at(seat): named.name_at(seat) for seat in plain.aboard}
    for roller, die in zip(roll.rollers, roll.dice, strict=False):
        shares.setdefault(names.get(roller, roller), []).append(die.label)
    whose = (f"{name}: {', '.join(dice)}." for name, dice in shares.items())
    bar.put(roll.purpose, sentences("Type what your dice show in the tray, in its order.", *whose))
    bar.button("Enter them, or roll for me", enter_or_roll)


def ask(bar: ActionBar, question: Query, jump: Callable[[], None]) -> None:
    """Put a question on the bar. A harvest roll is only introduced: its dice are the pool's."""
    state = bar.state
    name = state.name_at(question.seat)
    match question.ask:
        case QueryKind.VESSEL:
            title, hint = "A vessel", "Æther Corp will issue whatever it has in stock."
            if state.vessel:
                title, hint = "The vessel is lost", "The coils are safe. A new vessel is sent."
            bar.put(title, hint)
            bar.act("Roll a vessel", do.Launch())
        case QueryKind.NAME:
            _enrollment(bar, state, question.seat)
        case QueryKind.ANOMALY:
            _anomaly(bar)
        case QueryKind.MONOLITH:
            bar.put(capital(state.rogue.name), "Going in is a Jump that costs no drive.")
            bar.act("Stay here", do.Decline())
            bar.button("Go in", jump)
        case QueryKind.YIELD:
            hint = "" if question.energy else "The boost took all of the yield."
            spare = overflow(state, question.energy)
            hint += f"The coils have no room for the last {spare}." if spare else ""
            bar.put(
                "What becomes of the yield?",
                sentences(hint, bar.last_word(Station.SYSTEMS, "on repairs")),
            )
            bar.act(f"Store {question.energy} in the coils", do.Store(), leads=question.energy > 0)
            bar.act("Repair instead", do.Repair(), tip="Give it all up for vessel stability + d12.")
        case QueryKind.CLOUD:
            assert state.vessel
            fatal = state.cloud.vessel_damage >= state.vessel.stability
            title = f"{capital(state.cloud.name)}, {routes.cloud_effect(state)}"
            bar.put(title, "", *([alert("Failure will wreck the vessel.")] if fatal else []))
        case QueryKind.ESCAPE:
            bar.put(
                f"{name} must reach the pod", "", alert("If this roll fails, they are lost too.")
            )
        case QueryKind.REWARD:
            bar.put(f"Does {name} retire?", "A retiree rolls for the chance to enjoy their reward.")
            bar.act("Retire", do.Claim(retire=True))
            bar.act("Keep working", do.Claim(retire=False))
        case QueryKind.RETIREMENT:
            bar.put(f"Can {name} enjoy it before the universe ends?")
        case QueryKind.HOME:
            bar.put("The voyage is complete")
            bar.button("Make the book…", bar.wants_export.emit)
            bar.act("Go out again", do.GoOut())


def mourn(bar: ActionBar, question: Query) -> None:
    """After a death, offer to go on with a successor or to close the book."""
    voyage, book = bar.document, bar.document.book
    last = book.scenes[-1]
    successor = do.Launch() if question.ask is QueryKind.VESSEL else do.Enroll()

    def close() -> None:
        voyage.commit()
        voyage.write(Note(CLOSED, last.key))

    if book.closed:
        bar.put("The book is closed")
        bar.button("Make the book…", bar.wants_export.emit)
        bar.act("Go on after all", successor)
        return
    bar.put(f"Lost: {isolated(titles.of_scene(book, last).name)}", "Write the last entry. Then:")
    bar.act("Go on with a successor", successor)
    bar.button("Close the book here", close, tip="End the voyage with this entry (House).")


def _enrollment(bar: ActionBar, state: Voyage, seat: int) -> None:
    roles = " and ".join(role.label for role in state.start.seats[seat]) or "no role"
    whose = f"Player {seat + 1} ({roles}): " if state.start.multiplayer else ""
    replacing = state.harvesters >= len(state.crew)
    bar.put(
        "A replacement" if replacing else "A Harvester",
        capital(f"{whose}see who turns up, and then name them."),
    )
    bar.act("Roll a Harvester", do.Enroll())


def _anomaly(bar: ActionBar) -> None:
    key = f"draft/anomaly-{len(bar.document.book.record.steps)}"
    bar.field = text = NoteField(bar.document, key, "What happens?", most=do.MAX_ANOMALY)
    changes, spins = row(gap=4), []
    for name in ("Harvester", "Vessel", "System"):
        spins.append(QSpinBox(minimum=-do.MAX_CHANGE, maximum=do.MAX_CHANGE))
        spins[-1].setAccessibleName(f"Change to {name} stability")
        fill(changes, label(name, muted=True, wrap=False), spins[-1])

    def enter() -> None:
        bar.document.act(do.EnterAnomaly(text.text(), *(spin.value() for spin in spins)))

    hint = f"Press the Jump button at {SITE}, and copy what it does to each stability."
    bar.put("Jump anomaly", hint, text, fill(changes, None))
    bar.button("Apply", enter)
    bar.act("Roll one instead", do.Decline())
