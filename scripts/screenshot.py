"""Take the README's picture: `python -m scripts.screenshot`. Needs Chromium on PATH."""

import base64
import tempfile
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, sync_playwright

from tests.server import running_site
from tests.services import find_chromium

PICTURE = Path(__file__).parent.parent / "docs" / "calculator.png"
HEIGHT = 800


def main() -> None:
    with tempfile.TemporaryDirectory() as home, running_site(Path(home)) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        shots = [_shot(browser, site.url, 1280, "light", "en"), _shot(browser, site.url, 360, "dark", "fr")]
        page = browser.new_page(viewport={"width": 1280 + 360 + 24, "height": HEIGHT})
        images = "".join(f'<img src="data:image/png;base64,{shot}" style="border-radius:16px">' for shot in shots)
        page.set_content(f'<body style="margin:0;display:flex;gap:24px">{images}')
        page.screenshot(path=PICTURE, omit_background=True)
    print(f"Wrote {PICTURE}")


def _shot(browser: Browser, url: str, width: int, scheme: Literal["light", "dark"], language: str) -> str:
    page = browser.new_page(viewport={"width": width, "height": HEIGHT}, color_scheme=scheme, locale=language)
    page.goto(url, wait_until="networkidle")
    return base64.b64encode(page.screenshot()).decode()


if __name__ == "__main__":
    main()
