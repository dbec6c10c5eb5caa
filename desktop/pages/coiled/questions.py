"""What the bar shows while a roll or an answer is due."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QSpinBox

from desktop.pages.coiled.card import Card
from desktop.widgets.parts import alert, fill, label, row
from operations.coiled import actions as do
from operations.coiled import routes
from operations.coiled.actions import Role
from operations.coiled.state import Ask, Question, Voyage
from operations.coiled.wording import capital, sentences

SITE = "coiled.space"


def roll_due(card: Card) -> None:
    plain, named = card.document.book.record.state, card.state
    assert plain.roll
    roll, shares = plain.roll, dict[str, list[str]]()
    names = {plain.name_at(seat): named.name_at(seat) for seat in plain.aboard}
    for roller, die in zip(roll.rollers, roll.dice, strict=False):
        shares.setdefault(names.get(roller, roller), []).append(die.label)
    whose = (f"{name}: {', '.join(dice)}." for name, dice in shares.items())
    card.put(roll.purpose, sentences("Type what your dice show in the tray, in its order.", *whose))
    card.button("Roll for me", card.document.roll)


def ask(card: Card, question: Question, jump: Callable[[], None]) -> None:
    """A harvest roll is only introduced: its dice are the pool's."""
    state = card.state
    name = state.name_at(question.seat)
    match question.ask:
        case Ask.VESSEL:
            title, hint = "A vessel", "Æther Corp will issue whatever it has in stock."
            if state.vessel:
                title, hint = "The vessel is lost", "The coils are safe. A new vessel is sent."
            elif state.vessels:
                title, hint = (
                    "The system has collapsed",
                    "Vessel, crew and coils are gone. The log goes on.",
                )
            card.put(title, hint)
            card.act("Roll a vessel", do.Launch())
        case Ask.NAME:
            _enrollment(card, state, question.seat)
        case Ask.ANOMALY:
            _anomaly(card)
        case Ask.MONOLITH:
            card.put(capital(state.rogue.name), "Going in is a Jump that costs no drive.")
            card.act("Stay here", do.Decline())
            card.button("Go in", jump)
        case Ask.YIELD:
            hint = "" if question.energy else "The boost took all of the yield."
            card.put(
                "What becomes of the yield?",
                sentences(hint, card.last_word(Role.SYSTEMS, "on repairs")),
            )
            card.act(f"Store {question.energy} in the coils", do.Store(), leads=question.energy > 0)
            card.act(
                "Repair instead", do.Repair(), tip="Give it all up for vessel stability + d12."
            )
        case Ask.CLOUD:
            assert state.vessel
            fatal = state.cloud.vessel_damage >= state.vessel.stability
            title = f"{capital(state.cloud.name)}, {routes.cloud_effect(state)}"
            card.put(title, "", *[alert("Failure will wreck the vessel.")] * fatal)
        case Ask.ESCAPE:
            card.put(
                f"{name} must reach the pod", "", alert("If this roll fails, they are lost too.")
            )
        case Ask.REWARD:
            card.put(
                f"Does {name} retire?", "A retiree rolls for the chance to enjoy their reward."
            )
            card.act("Retire", do.Claim(retire=True))
            card.act("Keep working", do.Claim(retire=False))
        case Ask.RETIREMENT:
            card.put(f"Can {name} enjoy it before the universe ends?")
        case Ask.HOME:
            card.put("The voyage is complete")
            card.button("Make the book…", card.wants_export.emit)
            card.act("Go out again", do.GoOut())


def _enrollment(card: Card, state: Voyage, seat: int) -> None:
    roles = " and ".join(role.label for role in state.start.seats[seat]) or "no role"
    whose = f"Player {seat + 1} ({roles}): " if state.start.multiplayer else ""
    replacing = state.harvesters >= len(state.crew)
    card.put(
        "A replacement" if replacing else "A Harvester",
        capital(f"{whose}see who turns up, and then name them."),
    )
    card.act("Roll a Harvester", do.Enroll())


def _anomaly(card: Card) -> None:
    card.field = text = QLineEdit(placeholderText="What happens?", maxLength=do.MAX_ANOMALY)
    text.setAccessibleName("The anomaly")
    changes, spins = row(gap=4), []
    for name in ("Harvester", "Vessel", "System"):
        spins.append(QSpinBox(minimum=-do.MAX_CHANGE, maximum=do.MAX_CHANGE))
        spins[-1].setAccessibleName(f"Change to {name} stability")
        fill(changes, label(name, muted=True, wrap=False), spins[-1])

    def enter() -> None:
        card.document.act(do.EnterAnomaly(text.text(), *(spin.value() for spin in spins)))

    hint = f"Press the Jump button at {SITE}, and copy what it does to each stability."
    card.put("Jump anomaly", hint, text, fill(changes, None))
    card.button("Apply", enter)
    card.act("Roll one instead", do.Decline())
