"""`croupier setup`: from no Discord application to an invite link."""

import argparse
import asyncio
import getpass
import os
import sys
from typing import Literal

import discord

from bot.cli.connect import reaching
from bot.cli.options import add_config, config_of
from bot.config import Config, save_setting, tidy_token, token_file
from bot.gateway.installs import has_user_install, install_fault, invite_link
from bot.refusal import Refusal
from bot.store.connections import create_private

STEPS = """\
Croupier needs a Discord application of your own. It takes about two minutes.

  1. Open https://discord.com/developers/applications and sign in.
  2. Press "New Application", give it a name, and press "Create".
  3. Open "Bot" on the left. Leave the privileged intents off: Croupier needs none.
  4. Press "Reset Token", then "Copy". The token is a password, so show it to nobody.
"""
LINKS = """\
Discord asks every app for a privacy policy and a way to report problems, and /help leads to both.
Publish docs/privacy.md with your name in it, and enter its link under "General Information" in the portal too.
Press Enter to skip either: /help then shows the bundled policy, and names you as the application's owner.
Discord forbids selling chips and prizes of real value, and does not list simulated casinos.
"""
# What Ctrl+V types at a hidden prompt in the Windows console.
CTRL_V = "\x16"
TRIES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    config = config_of(args)
    print(STEPS)
    token = _ask_for_token()
    with reaching(config):
        name, application = asyncio.run(_check(token))
    create_private(token_file())
    token_file().write_text(token, "utf-8")
    print(f"The token works, for {name}. It is saved in {token_file()}.\n")
    print(LINKS)
    _ask_for_link(config, "privacy_url", "Link to your privacy policy")
    _ask_for_link(config, "support_url", "Link for reporting problems, such as an invite to your server")
    steps = [fault] if (fault := install_fault(application)) else []
    if not has_user_install(application):
        steps.append('Under "Installation", turn "User Install" on if /practice and /strategy should work in any chat.')
    steps.append(f"Invite the bot to your server: {invite_link(application.id)}")
    steps.append("Start it with `croupier run`, and type /blackjack in a channel.")
    print()
    for number, step in enumerate(steps, 5):
        print(f"  {number}. {step}")
    if os.environ.get("DISCORD_TOKEN") or config.token.get_secret_value():
        print("\nA token in the environment or the config file comes before the saved one. Remove it to use this one.")
    return 0


def _ask_for_token() -> str:
    for _ in range(TRIES):
        try:
            typed = getpass.getpass("Paste the token (it stays hidden): ") if sys.stdin.isatty() else input()
        except EOFError:
            break
        if CTRL_V not in typed or typed.replace(CTRL_V, "").strip():
            return tidy_token(typed.replace(CTRL_V, ""))
        print("Ctrl+V does not paste at this prompt. Right-click in the window to paste, then press Enter.")
    raise Refusal("No token was given, so nothing was saved.")


def _ask_for_link(config: Config, key: Literal["privacy_url", "support_url"], question: str) -> None:
    present = getattr(config, key)
    for _ in range(TRIES):
        try:
            if typed := input(f"{question} [{present}]: " if present else f"{question}: ").strip():
                save_setting(key, typed)
            return
        except EOFError:
            return
        except Refusal as refusal:
            print(refusal)
    print(f"That was skipped. Run `croupier setup` again, or set {key} in the config file.")


async def _check(token: str) -> tuple[str, discord.AppInfo]:
    """Over HTTP only, so it uses none of the day's logins."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.application
        return str(client.user), client.application
