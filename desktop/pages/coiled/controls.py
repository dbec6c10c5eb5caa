"""The card, filled by `questions` or the `helm`."""

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled import questions
from desktop.pages.coiled.card import Card
from desktop.pages.coiled.console import Console
from desktop.pages.coiled.helm import Helm
from desktop.widgets.parts import announce, clear
from operations.coiled.book import Book
from operations.coiled.state import Voyage


class Controls(Card):
    def __init__(self, document: Playthrough[Voyage], console: Console) -> None:
        super().__init__(document, console)
        self.helm = Helm(self, console)
        self.body.addWidget(self.helm)

    def show_book(self, book: Book) -> None:
        self.lead, state = None, self.state
        clear(self.task)
        self.helm.reset()
        self.dismiss()
        if state.roll:
            questions.roll_due(self, state)
        elif state.question:
            questions.ask(self, state, state.question, book, self.helm.jump)
        else:
            self.helm.present(state, book)
        announce(self, self.title.text())
