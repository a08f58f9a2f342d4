import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, browser_page

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium")


@pytest.fixture
async def page():
    settings = {"PYTHONPATH": str(Path(__file__).parents[2]), "CROUPIER_RULES__PRESET": "classic"}
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", "--no-browser", stdout=-1, stderr=-1, env=os.environ | settings
    )
    try:
        first_line = await asyncio.wait_for(demo.stdout.readline(), 90)
        async with browser_page(re.search(r"http://\S+", first_line.decode())[0]) as page:
            expect.set_options(timeout=45_000)
            yield page
    finally:
        demo.terminate()
        _, logged = await demo.communicate()
    assert logged.decode() == ""


async def test_a_hand_and_then_a_tournament_in_a_real_browser(page):
    chat = page.locator("#channel-timeline")

    def button(label):
        return chat.get_by_role("button", name=label, exact=True).last

    await button("25").click()
    await expect(chat).to_contain_text("round 1")
    if await button("Stand").is_enabled():
        await button("Stand").click()
    await expect(chat).to_contain_text(re.compile(r"Player 1 (\+25 → 1,025|−25 → 975|±0 → 1,000|\+37.5 → 1,037.5)"))

    # The computer players act with no click of ours, so this needs time to pass and the page to follow.
    await button("Join").click()
    await expect(chat).to_contain_text("Player 1 to bet")
    await button("10").click()
    await expect(chat).to_contain_text("Dealer")
