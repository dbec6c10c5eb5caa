"""A refusal shown in place, with a link to its rule."""

from PySide6.QtWidgets import QPushButton, QWidget

from desktop.widgets.notice import Offer
from desktop.widgets.parts import alert, clear, column, fill, link, row
from desktop.widgets.rules_window import RulesWindow
from operations.core.rules import Fault


def rule_offer(widget: QWidget, fault: Fault, page: str | None = None) -> Offer:
    """A link to a fault's rule. If both games have that id, the one on `page` wins."""
    return "Read the rule", lambda: RulesWindow.of(widget).cite(fault, page)


def rule_link(fault: Fault) -> QPushButton:
    made: QPushButton = link("Read the rule", lambda: RulesWindow.of(made).cite(fault))
    made.setAccessibleDescription(fault.message)
    return made


class Objection(QWidget):
    """A line that says why something was refused. It is hidden while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.fault: Fault | None = None
        self._message, self._link = alert(), row()
        self.setLayout(column(self._message, self._link, gap=0))
        self.hide()

    def text(self) -> str:
        return self._message.text()

    def say(self, problem: Fault | str | None) -> None:
        """Show a fault, or a plain sentence for a slip of typing that breaks no rule."""
        clear(self._link)
        self.fault = problem if isinstance(problem, Fault) else None
        if isinstance(problem, Fault):
            fill(self._link, rule_link(problem), None)
            problem = problem.message
        self._message.setText(problem or "")
        self.setVisible(bool(problem))
