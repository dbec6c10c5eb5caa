"""`python -m tests.tools.remote_trial live|codes [OPERATION]`: two real windows play a whole game.

Each is a process with its own home and display, in a network namespace that has no way out. A
folder stands in for their chat. Live, the link between them is delayed and is cut once, and one
side sleeps. Either way, each process is killed once. It needs root, and Debian's iproute2,
nftables, vde-switch, vde-wirefilter and xvfb.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.documents import recovery
from desktop.pages.game.friend.forms import JoinForm, RelayForm
from desktop.settings import NO_RELAY, settings
from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.table import Seat
from operations.aetherium.play import report
from operations.storage.files import write
from tests.desktop.app import App
from tests.desktop.friend.players import Player
from tests.released import digests

DELAY = "100+30"  # milliseconds each way, and jitter
CUT_SECONDS = 20  # longer than a connection outlasts
_LIMIT_SECONDS = 900
ROLES = ("host", "guest")


class Seated(Player):
    """Presses the buttons as a person would. Its moves are the easy computer's."""

    def __init__(self, role, live, chat):
        settings().relay, settings().muted, settings().speed = NO_RELAY, True, 4
        window = App()
        window.show()
        super().__init__(window)
        self.role, self.live, self.chat = role, live, chat
        self.friend = ROLES[role == "host"]

    def begin(self, operation):
        if kept := next(recovery.kept(), None):
            self.window.resume(kept)
        elif self.role == "host":
            start = self.set_up(operation).start
            while not start.isEnabled():
                QTest.qWait(100)
            self.press("Start")
            if self.live:
                self.press("Host live")

    def post(self, caption):
        write(self.chat / f"to-{self.friend}", self.copied(caption))

    def go_on(self):
        match, turn, mail = (
            self.match,
            self.page.presenter.person.question,
            self.chat / f"to-{self.role}",
        )
        if self.form(RelayForm):
            self.agree_to_connect()
        elif self.form(JoinForm):
            self.join()
        elif self.form() or self.page.playback.playing:
            return
        elif mail.exists():
            code = mail.read_text()
            mail.unlink()
            self.paste(code)
        elif turn:
            self.page.presenter.person.phase.act(choose(Seat.EASY, turn.view, turn.seed).actions[0])
        elif self.page.document.home.owes_code:
            self.post("Copy turn code" if match.heard else "Copy invitation")
        elif self.page.friend.live.ticket and not (self.chat / "invited").exists():
            (self.chat / "invited").touch()
            self.post("Copy live invitation")

    def tell(self):
        if match := self.match:
            status = report.summary(match.record) | {
                "activations": getattr(match.record.state, "activations", 0),
                "link": self.page.friend.live.state.name,
                "moving": bool(self.page.presenter.person.question),
                "rolls": sum(bool(step.roll) for step in match.record.steps),
                "digests": match.unsealed and [*digests(match.unsealed)],
            }
            write(self.chat / f"{self.role}.json", json.dumps(status))


def sit(role, way, chat, operation):
    app = QApplication([])
    theme.apply(app)
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    player = Seated(role, way == "live", Path(chat))
    player.begin(operation)
    while True:
        QTest.qWait(100)
        player.go_on()
        player.tell()


class Network:
    """The two homes' namespaces, joined in a third by a wire that delays."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.names = {role: f"aetherium-{role}-{os.getpid()}" for role in (*ROLES, "wire")}
        for name in self.names.values():
            subprocess.run(["ip", "netns", "add", name], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "del", name])

    def run(self, role, script):
        subprocess.run(["ip", "netns", "exec", self.names[role], "sh", "-ec", script], check=True)

    def start(self, role, *words, **details):
        """Gives what signals it, and all that it has started."""
        words = ["ip", "netns", "exec", self.names[role], *words]
        process = subprocess.Popen(words, start_new_session=True, **details)

        def kill(how=signal.SIGKILL):
            if process.returncode is None:
                os.killpg(process.pid, how)
                if how == signal.SIGKILL:
                    process.wait()

        self._stack.callback(kill)
        return kill

    def join(self):
        for number, role in enumerate(ROLES, 1):
            self.run(
                "wire",
                f"ip link add v-{role} type veth peer name home netns {self.names[role]};"
                f"ip link add b-{role} type bridge; ip tuntap add t-{role} mode tap;"
                f"for each in v t; do ip link set $each-{role} master b-{role} up; done;"
                f"ip link set b-{role} up",
            )
            self.run(role, f"ip addr add 10.77.0.{number}/24 dev home; ip link set home up")
        hub, quiet = self._folder / "hub", {"stdout": subprocess.DEVNULL}
        self.start("wire", "sh", "-c", f"sleep inf | vde_switch -x -t t-host -s {hub}", **quiet)
        time.sleep(1)
        wire = f"sleep inf | wirefilter -v {hub}:tap://t-guest -d {DELAY}"
        self.start("wire", "sh", "-c", wire, **quiet)

    def round_trip(self):
        """In milliseconds: how long the guest takes to refuse a connection, once it is known."""
        knock = "socket.socket().connect_ex(('10.77.0.2', 9))"
        timed = f"import socket, timeit; print(min(timeit.repeat(lambda: {knock}, number=1)))"
        words = "ip", "netns", "exec", self.names["host"], sys.executable, "-c", timed
        return round(1000 * float(subprocess.check_output(words, timeout=60)))

    def cut(self):
        chain = "add chain inet cut all_in { type filter hook input priority 0; policy drop; }"
        for role in ROLES:
            self.run(role, f"nft 'add table inet cut; {chain}'")

    def mend(self):
        for role in ROLES:
            self.run(role, "nft delete table inet cut")


def trial(way, operation="server-control"):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        network, began = Network(stack, folder), time.monotonic()

        def start(role):
            env = os.environ | {"AETHERIUM_HOME": str(folder / role), "QT_QPA_PLATFORM": "xcb"}
            env["DISPLAY"] = displays[role]
            words = sys.executable, "-m", __spec__.name, "sit", role, way, str(folder), operation
            return network.start(role, *words, env=env)

        def status(role):
            file = folder / f"{role}.json"
            return json.loads(file.read_text()) if file.exists() else {}

        def until(what, done):
            while not done():
                if time.monotonic() - began > _LIMIT_SECONDS:
                    sys.exit(f"Never happened: {what}. {status('host')} {status('guest')}")
                time.sleep(0.05)
            print(f"{time.monotonic() - began:5.0f} s  {what}", flush=True)

        def reach(count):
            until(f"activation {count}", lambda: status("host").get("activations", 0) >= count)

        displays = {}
        for role in ROLES:
            words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"]
            screen = stack.enter_context(
                subprocess.Popen(
                    words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
                )
            )
            stack.callback(screen.terminate)
            displays[role] = f":{screen.stdout.readline().strip()}"
            network.run(role, "ip link set lo up")
        if way == "live":
            network.join()
            print(f"The shortest of five round trips takes {network.round_trip()} ms.")
        kills = {role: start(role) for role in ROLES}
        if way == "live":
            reach(3)
            network.cut()
            time.sleep(CUT_SECONDS)
            until("cut, and noticed", lambda: all(status(r)["link"] != "CONNECTED" for r in ROLES))
            network.mend()
            until("mended, and connected", lambda: status("guest")["link"] == "CONNECTED")
            reach(6)
            kills["host"](signal.SIGSTOP)
            until("asleep, and noticed", lambda: status("guest")["link"] != "CONNECTED")
            kills["host"](signal.SIGCONT)
        for count, role in zip((9, 13), ROLES, strict=True):
            reach(count)
            until(f"{role} killed in its turn", lambda role=role: status(role)["moving"])
            kills[role]()
            kills[role] = start(role)
        until("over, with all revealed", lambda: all(status(r).get("digests") for r in ROLES))
        host, guest = ({**status(role), "link": None} for role in ROLES)
        print({key: host[key] for key in ("winner", "score", "activations", "actions", "rolls")})
        print("The two sides agree at every step." if host == guest else "THE TWO SIDES DIFFER.")
        return host != guest


if __name__ == "__main__":
    sys.exit(sit(*sys.argv[2:]) if sys.argv[1] == "sit" else trial(*sys.argv[1:]))
