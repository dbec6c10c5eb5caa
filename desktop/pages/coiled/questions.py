"""What the controls show while a roll or an answer is due."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QSpinBox

from desktop.pages.coiled.card import Card
from desktop.widgets.parts import alert, button, column, fill, label, row
from operations.coiled import actions as do
from operations.coiled import routes
from operations.coiled.actions import Role
from operations.coiled.book import Book
from operations.coiled.crew import default_name
from operations.coiled.game import describe
from operations.coiled.state import Ask, Question, Voyage


def roll_due(card: Card, state: Voyage) -> None:
    assert state.roll
    roll, shares = state.roll, dict[str, list[str]]()
    for name, die in zip(roll.rollers, roll.dice, strict=False):
        shares.setdefault(name, []).append(die.label)
    card.put(
        roll.purpose,
        "Type what your dice show in the tray, in its order, or let it roll for you.",
        *(label(f"{name}: {', '.join(dice)}") for name, dice in shares.items()),
    )


def ask(
    card: Card, state: Voyage, question: Question, book: Book, jump: Callable[[], None]
) -> None:
    name = state.name_at(question.seat)
    match question.ask:
        case Ask.VESSEL:
            title, hint = "Vessel", "Æther Corp will issue whatever it has in stock."
            if state.vessel:
                title, hint = "The vessel is lost", "The coils are safe. A new vessel is sent."
            elif state.vessels:
                title = "The system has collapsed"
                hint = "Vessel, crew and coils are gone. The log goes on."
            card.put(title, hint, row(card.act("Roll a vessel", do.Launch()), None))
        case Ask.NAME:
            _enrollment(card, state, question.seat)
        case Ask.ANOMALY:
            _anomaly(card)
        case Ask.MONOLITH:
            hint = "It offers a Jump that costs no drive. You would leave this system behind."
            stay = card.act("Stay here", do.Decline())
            go = card.button("Jump for free", jump)
            card.put(state.rogue.name.capitalize(), hint, row(stay, go, None))
        case Ask.YIELD:
            energy = question.energy
            store = card.act(f"Store {energy} in the coils", do.Store(), leads=energy > 0)
            mend = card.act("Repair: vessel + d12", do.Repair())
            hint = "" if energy else "The boost took all of the yield."
            word = card.last_word(Role.SYSTEMS, "on repairs")
            card.put("A successful harvest", hint, *word, row(store, mend, None))
        case Ask.CLOUD:
            assert state.vessel
            fatal = state.cloud.vessel_damage >= state.vessel.stability
            warning = [alert("Failure will wreck the vessel.")] if fatal else []
            hint = f"A {routes.cloud_effect(state)}."
            card.put(state.cloud.name.capitalize(), hint, *warning, card.pool(book, 0))
        case Ask.ESCAPE:
            warning = [alert(f"The vessel is lost. If this roll fails, so is {name}.")]
            card.put(f"{name} must escape", "", *warning, card.pool(book, 0))
        case Ask.REWARD:
            retire = card.act("Retire", do.Claim(retire=True))
            stay = card.act("Keep working", do.Claim(retire=False))
            hint = "The coils are home. A retiree rolls for the chance to enjoy the reward."
            card.put(f"Does {name} retire?", hint, row(retire, stay, None))
        case Ask.RETIREMENT:
            hint = f"Can {name} enjoy the reward before the universe ends?"
            card.put("Retirement", hint, card.pool(book, 0))
        case Ask.HOME:
            again = card.act("Go out again", do.GoOut())
            export = button("Export the log book…", card.wants_export.emit)
            card.put("The voyage is complete", describe(book.record), row(again, export, None))


def _enrollment(card: Card, state: Voyage, seat: int) -> None:
    name = QLineEdit(placeholderText=default_name(state), maxLength=do.MAX_NAME)
    name.setAccessibleName("Harvester's name")
    enroll = card.button("Enroll", lambda: card.document.act(do.Enroll(name.text())))
    name.returnPressed.connect(enroll.click)
    card.lead = name
    roles = " and ".join(role.label for role in state.start.seats[seat]) or "no role"
    whose = f"Player {seat + 1}’s Harvester ({roles})" if state.start.multiplayer else ""
    replacing = state.harvesters >= len(state.crew)
    title = "Enroll a replacement" if replacing else "Enroll"
    card.put(title, f"Name {whose or 'your Harvester'}.", row(name, enroll))


def _anomaly(card: Card) -> None:
    text = QLineEdit(placeholderText="What happens?", maxLength=do.MAX_ANOMALY)
    text.setAccessibleName("The anomaly")
    changes, spins = row(), []
    for name in ("Harvester", "Vessel", "System"):
        spins.append(QSpinBox(minimum=-do.MAX_CHANGE, maximum=do.MAX_CHANGE))
        spins[-1].setAccessibleName(f"Change to {name} stability")
        fill(changes, column(label(name, muted=True), spins[-1], gap=0))

    def enter() -> None:
        card.document.act(do.EnterAnomaly(text.text(), *(spin.value() for spin in spins)))

    buttons = row(card.button("Apply", enter), card.act("Roll one instead", do.Decline()))
    card.lead = text
    hint = "Draw one from the publisher’s website, and give its change to each stability."
    card.put("Jump anomaly", hint, text, changes, fill(buttons, None))
