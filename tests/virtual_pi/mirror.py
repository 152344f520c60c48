"""What the virtual Pi should be showing, according to `farkle script` on a copy of its config and games."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from device.ui.table.coach import HESITATION_MS
from rig.programs import run

# The guest's clock runs on while the mirror works, so the frames to compare are those that come after a pause.
_PAUSE_S = HESITATION_MS / 1000 + 1
_PAUSE = f"wait {_PAUSE_S}"


class Mirror:
    """Starts as the guest's console would if it were restarted now."""

    def __init__(self, guest):
        self._guest = guest
        self._files = guest.download("cd /; tar --create etc/farkle var/lib/farkle/farkle.db*")
        self._presses = []
        self.predict()

    def press(self, *names):
        """On both. It must not throw, since the two would get different dice."""
        if not self._presses:  # help that has come stays for the whole throw, and the guest may have only just started
            self._guest.run(f"sleep {_PAUSE_S}")
        self._guest.press(*names)
        self.predict(*names)
        self.assert_shown()

    def assert_shown(self):
        self._guest.until(lambda: self._guest.look().panel.image().tobytes() == self.frame)

    def predict(self, *names):
        """Presses on the mirror alone."""
        self._presses += names
        with TemporaryDirectory() as scratch:
            subprocess.run(["tar", "--extract", "--touch", "--directory", scratch], input=self._files, check=True)
            options = ["--config", f"{scratch}/etc/farkle/config.toml", "--state", f"{scratch}/var/lib/farkle"]
            farkle = [sys.executable, "-c", "from device.cli.main import main; raise SystemExit(main())"]
            script = "\n".join([_PAUSE, *(f"{press}\n{_PAUSE}" for press in self._presses)])
            lines = run(
                *farkle, "script", "-", *options, "--frames", scratch, input=script, cwd=self._guest.source
            ).stdout
            self.state = json.loads(lines.splitlines()[-1])
            self.frame = Image.open(max(Path(scratch).glob("*.png"))).convert("1").tobytes()
