"""Write the file of each icon that `core/icons/names.py` lists: `python -m scripts.vendor_icons`. Needs npm."""

import json
import subprocess
import tempfile
from pathlib import Path

from core.icons.names import NAMES

FOLDER = Path(__file__).parent.parent / "static" / "vendor" / "game-icons"
PACKAGES = ["@iconify-json/game-icons@1.2.4", "svgo@4"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "install", "--silent", "--prefix", scratch, *PACKAGES], check=True)
        modules = Path(scratch, "node_modules")
        icons = json.loads((modules / "@iconify-json/game-icons/icons.json").read_text())["icons"]
        for name in NAMES:
            body = icons[name]["body"].replace(' fill="currentColor"', "")
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{body}</svg>'
            (FOLDER / f"{name}.svg").write_text(svg)
        # Whole coordinates halve the size, and no icon is drawn large enough for it to show.
        subprocess.run([modules / ".bin/svgo", "--quiet", "--precision", "0", "--folder", FOLDER], check=True)
    for file in FOLDER.glob("*.svg"):
        file.write_text(file.read_text().replace("<svg ", '<svg id="icon" ', 1))  # `<use>` needs an id to refer to


if __name__ == "__main__":
    main()
