"""Every command by its id, and apart from that, the shape of the menus.

What a command does is up to the page in use, or else the window: see `Page.commands`.
"""

from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence

_Key, _Role = QKeySequence.StandardKey, QAction.MenuRole


class Command(NamedTuple):
    text: str
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    ticks: bool = False
    role: QAction.MenuRole = _Role.NoRole
    repeats: bool = True  # while its key is held


# The first key of each needs no digit or bracket, which many keyboards put behind Shift or AltGr.
COMMANDS = {
    "new-game": Command("&New Game", (_Key.New,)),
    "play-friend": Command("Play a &Friend…", ("Ctrl+Shift+R",)),
    "new-voyage": Command("New &Voyage", ("Ctrl+Shift+N",)),
    "new-operation": Command("New Ope&ration"),
    "open": Command("&Open…", (_Key.Open,)),
    "save": Command("&Save", (_Key.Save,)),
    "save-as": Command("Save &As…", ("Ctrl+Shift+S",)),
    "save-layout": Command("&Keep This Server…", ("Ctrl+L",)),
    "save-layout-as": Command("Save the Server as a &File…", ("Ctrl+Shift+L",)),
    "export": Command("&Export…", ("Ctrl+Shift+E",)),
    "print": Command("&Print Setup Sheet…", (_Key.Print,)),
    "quit": Command("&Quit", ("Ctrl+Q",), role=_Role.QuitRole),
    "undo": Command("&Undo", (_Key.Undo,)),
    "redo": Command("&Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
    # By these roles and words, macOS lends the four to its own file dialogs.
    "cut": Command("Cu&t", (_Key.Cut,), role=_Role.TextHeuristicRole),
    "copy": Command("&Copy", (_Key.Copy,), role=_Role.TextHeuristicRole),
    "paste": Command("&Paste", (_Key.Paste,), role=_Role.TextHeuristicRole),
    "select-all": Command("Select &All", (_Key.SelectAll,), role=_Role.TextHeuristicRole),
    "copy-picture": Command("Copy as P&icture", ("Ctrl+Shift+C",)),
    "copy-code": Command("Copy S&hare Code"),
    "paste-code": Command("Pa&ste a Code"),
    "go-on": Command("Go On: Pr&ess the Blue Button", ("Ctrl+Return", "Ctrl+Enter"), repeats=False),
    "threats": Command("Show &Threatened Squares", ("Ctrl+T",)),
    "replay": Command("Re&play the Last Activation", ("Ctrl+R",)),
    "hint": Command("&Hint", ("Ctrl+I",)),
    "override": Command("&Override", ("Ctrl+Shift+O",)),
    "resign": Command("&Resign…"),
    "offer-draw": Command("Offer a &Draw…", ("Ctrl+Shift+A",)),
    "copy-turn": Command("Cop&y Turn Code or Invitation", ("Ctrl+K",)),
    "change-way": Command("Go &Live, or Back to Codes", ("F8",)),
    "chat": Command("&Chat", ("Ctrl+Shift+T",)),
    "rematch": Command("Re&match on This Server"),
    "step-back": Command("Step &Back", ("Alt+Left", "Ctrl+[")),
    "step-forward": Command("Step &Forward", ("Alt+Right", "Ctrl+]")),
    "review": Command("&Review the Game", ("Ctrl+E",)),
    "play-through": Command("Play Through, or Pa&use", ("F5",), repeats=False),
    "activation-back": Command("Earlier Acti&vation", ("Alt+Up",)),
    "activation-forward": Command("Later &Activation", ("Alt+Down",)),
    "round-back": Command("&Earlier Round", ("Alt+PgUp",)),
    "round-forward": Command("&Later Round", ("Alt+PgDown",)),
    "mark-back": Command("Prev&ious Mistake", ("Shift+F6",)),
    "mark-forward": Command("&Next Mistake", ("F6",)),
    "try-again": Command("&Try This Again", ("Ctrl+U",)),
    "try-mistakes": Command("Try Your &Mistakes Again", ("Ctrl+F6",)),
    "play-on": Command("&Play On from Here", ("Ctrl+Shift+V",)),
    "comment": Command("&Comments and Variations", ("F3",)),
    "battle-report": Command("E&xport a Battle Report…", ("Ctrl+Shift+X",)),
    "edit-layout": Command("Edit the Server in the &Workshop"),
    "statistics": Command("Dice &Statistics"),
    "ask-next": Command("Drop in the Next &Question", ("F4",)),
    "keep-cast": Command("Keep as &Cast", ("Ctrl+J",)),
    "keep-thread": Command("Keep as a &Thread", ("Ctrl+Shift+J",)),
    "keep-memory": Command("Keep as a &Memory", ("F2",)),
    "yes-or-no": Command("Ask &Yes or No", ("Shift+F4",)),
    "take-back": Command("Take Bac&k the Last Move"),
    "voyage-options": Command("Voyage &Options…"),
    "spark": Command("S&park an Idea or a Name", ("Ctrl+Shift+I",)),
    "search": Command("Sea&rch the Log Book", ("Ctrl+F",)),
    "earn-die": Command("Earn a &Die", ("Ctrl+G",)),
    "boost": Command("Boost the Ro&ll", ("Ctrl+Shift+D",)),
    "full-page": Command("Full-Page &Writing", ("Ctrl+Shift+F",)),
    "home": Command("&Home", ("Ctrl+Shift+H", "Ctrl+1"), ticks=True),
    "game": Command("&Game", ("Ctrl+Shift+G", "Ctrl+2"), ticks=True),
    "library": Command("&Layouts", ("Ctrl+Shift+B", "Ctrl+3"), ticks=True),
    "workshop": Command("&Workshop", ("Ctrl+Shift+W", "Ctrl+4"), ticks=True),
    "coiled": Command("&Coiled.Spæce", ("Ctrl+Shift+Y", "Ctrl+5"), ticks=True),
    "packs": Command("&Packs", ("Ctrl+Shift+P", "Ctrl+6"), ticks=True),
    "records": Command("Recor&ds", ("Ctrl+Shift+K", "Ctrl+7"), ticks=True),
    "zoom-in": Command("Zoom &In", (_Key.ZoomIn, "Ctrl+=")),
    "zoom-out": Command("Zoom &Out", (_Key.ZoomOut,)),
    "fit": Command("Show the Whole Ser&ver", ("F7", "Ctrl+0")),
    "side-panel": Command("Sid&e Panel", ("F9",)),
    "theme-system": Command("System Theme", ticks=True),
    "theme-light": Command("Light Theme", ticks=True),
    "theme-dark": Command("Dark Theme", ticks=True),
    "scrolling-auto": Command("Wheel Zooms, Fingers Pan", ticks=True),
    "scrolling-zoom": Command("Scrolling Always &Zooms", ticks=True),
    "scrolling-pan": Command("Scrolling Always Pa&ns", ticks=True),
    "animation": Command("&Animation", ticks=True),
    "mute": Command("&Mute", ("Ctrl+Shift+M",), ticks=True),
    "motion-and-sound": Command("Motion and &Sound…"),
    "reset-panels": Command("&Reset Panels"),
    "learn": Command("&Learn to Play", ("Shift+F1",)),
    "rules": Command("&Rules", ("F1",)),
    "keys": Command("&Keys and Mouse"),
    "about": Command("&About Aetherium", role=_Role.AboutRole),
}


class Rows(NamedTuple):
    """Part of a menu. In `ids`, a bar is a separator and "recent" the list of recent files.

    It is listed on its `pages`, or on all if none are named. `seldom` rows, which most games have
    no use for, are listed only while one of them can be run.
    """

    ids: str
    pages: str = ""
    seldom: bool = False


_BOARDS = "game learn workshop"
MENUS = {
    "&File": (
        Rows("new-game play-friend new-voyage"),
        Rows("new-operation", "workshop packs"),
        Rows("open recent |"),
        Rows("save", "game workshop coiled packs"),
        Rows("save-as |", "game library workshop coiled packs"),
        Rows("export", "game workshop coiled packs"),
        Rows("print", "game workshop"),
        Rows("| quit"),
    ),
    "&Edit": (
        Rows("undo redo | cut copy paste select-all |"),
        Rows("copy-picture", "game workshop coiled"),
        Rows("copy-code", "game workshop library"),
        Rows("paste-code"),
    ),
    "&Game": (
        Rows("go-on threats replay hint", "game learn"),
        Rows("override resign rematch |", "game"),
        Rows("offer-draw copy-turn change-way chat |", "game", seldom=True),
        Rows("save-layout save-layout-as edit-layout | statistics", "game"),
    ),
    "Rev&iew": (
        Rows(
            "review play-through | step-back step-forward activation-back activation-forward"
            " round-back round-forward | mark-back mark-forward try-again try-mistakes"
            " | play-on comment | battle-report",
            "game",
            seldom=True,
        ),
    ),
    "V&oyage": (
        Rows(
            "go-on earn-die boost take-back | ask-next spark yes-or-no"
            " | keep-cast keep-thread keep-memory | search step-back step-forward"
            " | full-page statistics voyage-options",
            "coiled",
        ),
    ),
    "&View": (
        Rows("home game library workshop coiled packs records |"),
        Rows("zoom-in zoom-out", f"{_BOARDS} coiled"),
        Rows("fit", _BOARDS),
        Rows("zoom-in zoom-out fit", "packs", seldom=True),
        Rows("side-panel", "game learn"),
        Rows("| theme-dark theme-light theme-system |"),
        Rows("scrolling-auto scrolling-zoom scrolling-pan |", _BOARDS),
        Rows("animation mute motion-and-sound | reset-panels"),
    ),
    "&Help": (Rows("learn rules keys about"),),
}
TOOLBAR = (
    Rows("home game library workshop coiled packs | undo redo"),
    Rows("save", "coiled"),  # the editors have their own
    Rows("| rules"),
)
