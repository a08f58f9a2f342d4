import re
import tomllib
from pathlib import Path

import pytest
from pydantic import BaseModel

from bot.cli import main
from bot.config import Config, load_config

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


def test_the_example_has_every_key_at_its_default():
    def keys(model):
        return {name: keys(value) if isinstance(value, BaseModel) else None for name, value in model}

    def listed(table):
        return {name: listed(value) if isinstance(value, dict) else None for name, value in table.items()}

    uncommented = tomllib.loads(re.sub(r"^#(\w+ = )", r"\1", EXAMPLE.read_text("utf-8"), flags=re.MULTILINE))
    wanted = keys(Config())
    wanted["rules"]["preset"] = None
    for own_to_a_server in ("channels", "floor_role", "log_channel"):
        del wanted["server"][own_to_a_server]
    assert listed(uncommented) == wanted
    assert load_config(EXAMPLE) == Config()
    assert all(Config(**{key: uncommented[key]}) == Config() for key in ("rules", "clocks", "server", "monitor"))


def test_the_environment_comes_before_the_file(monkeypatch, tmp_path):
    Path("config.toml").write_bytes(b'\xef\xbb\xbfdatabase = "a.db"\r\n[rules]\r\npreset = "czech"\r\ndecks = 4\r\n')
    monkeypatch.setenv("CROUPIER_RULES__DECKS", "2")
    config = load_config()
    assert (config.rules.decks, config.rules.cut, config.database) == (2, True, tmp_path.resolve() / "a.db")


def test_the_database_is_in_the_data_folder_wherever_it_starts(tmp_path):
    assert load_config().database == tmp_path / "data/croupier/croupier.db"


@pytest.mark.parametrize(
    ("file", "environment", "cause"),
    [
        ("databse = 'x'", {}, "Unknown key databse"),
        ("[rules]\ndecks = 9", {}, "rules.decks can be 8 at most"),
        ("[rules]\npreset = 'french'", {}, "no preset french"),
        ("token = secret", {}, "cannot be read"),
        ("token = 5", {}, "Bad value for token"),
        ("[shards]\ncount = 2\nlast = 2", {}, "Shards run from first to last"),
        ("", {"CROUPIER_DATABSE": "x"}, "Unknown key CROUPIER_DATABSE"),
        ("", {"CROUPIER_CLOCKS__BET": "soon"}, "clocks.bet"),
        ("", {"CROUPIER_RULES": "german"}, "CROUPIER_RULES__PRESET"),
        ("", {"DISCORD_TOKEN": "a secret"}, "stray character"),
        ("", {}, "There is no token"),
    ],
)
def test_a_bad_setting_gets_one_line(monkeypatch, capsys, file, environment, cause):
    Path("config.toml").write_text(file)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert main(["run"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and "secret" not in line
