"""The real window, with its pages as attributes, and a page on its own."""

from PySide6.QtGui import QAction

from desktop.pages.requests import NewGame
from desktop.shell.window import Window


def _page(id):
    return property(lambda window: window.page(id))


class App(Window):
    welcome, game, library = _page("home"), _page("game"), _page("library")
    learn, records = _page("learn"), _page("records")
    workshop, voyage, packs = _page("workshop"), _page("coiled"), _page("packs")

    def new_game(self, *details):
        return self.go(NewGame(*details))


class Host:
    """Notes what a page asks of the window."""

    def __init__(self):
        self.requests, self.said, self._actions = [], [], {}

    def go(self, request):
        self.requests.append(request)
        return True

    def show_page(self, page):
        pass

    def say(self, text, *_, **__):
        self.said.append(text)

    def documents(self):
        return {}

    def action(self, command):
        return self._actions.setdefault(command, QAction(command))


class InThread:
    """In place of a worker's process, since it starts sooner."""

    def run(self, job):
        return job(), None

    def stop(self):
        pass
