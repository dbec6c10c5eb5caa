import os
import sys

import pytest
from hypothesis import settings as hypothesis_settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # off screen, Qt does not ask Windows for its fonts
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "/Fonts")

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own settings, autosaves, library and packs."""
    from desktop.settings import NO_RELAY, settings

    folder = tmp_path / "home"
    monkeypatch.setenv("AETHERIUM_HOME", str(folder))
    # A window in another process is not muted, and must not reach the real sound server.
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path / 'no-sound'}")
    # Even with no relay, iroh asks the local network for a router. So no test may start it, in
    # this process or another, but for those that have a network namespace to themselves.
    monkeypatch.setenv("AETHERIUM_OFFLINE", "1")
    settings.cache_clear()
    settings().relay = NO_RELAY
    settings().animation, settings().muted = False, True
    return folder
