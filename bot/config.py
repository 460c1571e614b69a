"""The host's settings, from the environment or a `.env` file."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import dotenv
import platformdirs

from bot.errors import Refusal

ENV_FILE = Path(".env")
_DEFAULT_BIND = "127.0.0.1:8080"
_HOST = r"(?P<host>[\w-]{1,63}(\.[\w-]{1,63})*|\[[0-9a-fA-F:.]+\])"


@dataclass(frozen=True)
class Web:
    url: str  # The address that visitors use, with no slash at its end.
    host: str
    port: int


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str | None = field(default=None, repr=False)
    shard_count: int | None = None  # With None, Discord recommends a number.
    shard_ids: tuple[int, ...] | None = None
    web: Web | None = None


def load() -> Settings:
    found = _from_file() | {name: value for name, value in os.environ.items() if value}

    def value(name: str) -> str:
        return (found.get(name) or "").strip()

    default = platformdirs.user_data_path("elobot", appauthor=False) / "elobot.db"
    database = Path(value("ELOBOT_DATABASE") or default).expanduser()
    if database.is_dir():
        raise Refusal(
            f"ELOBOT_DATABASE is a folder. Name a file, such as {database / 'elobot.db'}."
        )
    web = _web(value("ELOBOT_WEB_URL"), value("ELOBOT_WEB_BIND") or _DEFAULT_BIND)
    return Settings(database, value("DISCORD_TOKEN") or None, *_shards(value("ELOBOT_SHARDS")), web)


def _from_file() -> dict[str, str | None]:
    try:
        found = dotenv.dotenv_values(ENV_FILE, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            f"{ENV_FILE.resolve()} isn't UTF-8. PowerShell's `>` writes UTF-16, for one. Open it "
            "in Notepad, and use Save as with the encoding UTF-8."
        ) from None
    if re.search(r"[\a\b\f\n\r\t\v]|^\\[^\\]", found.get("ELOBOT_DATABASE") or ""):
        raise Refusal(
            f"In {ENV_FILE.resolve()}, ELOBOT_DATABASE has backslashes inside quotes, which "
            "garbles them. Take the quotes off."
        )
    return found


def save_token(token: str) -> None:
    file = ENV_FILE.resolve()  # Without this, dotenv would replace a symbolic link.
    file.touch(mode=0o600)
    dotenv.set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
    file.chmod(0o600)


def _shards(text: str) -> tuple[int | None, tuple[int, ...] | None]:
    if not text:
        return None, None
    if found := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?/([0-9]{1,4})", text):
        first, last, total = int(found[1]), int(found[2] or found[1]), int(found[3])
        if first <= last < total:
            return total, tuple(range(first, last + 1))
    raise Refusal("ELOBOT_SHARDS must be like `0-3/8`: shards 0 to 3, of 8 in all.")


def _web(url: str, bind: str) -> Web | None:
    if not url:
        return None
    if not re.fullmatch(rf"https?://{_HOST}(:[0-9]{{1,5}})?(/[\w.~%/-]*)?", url):
        raise Refusal(
            "ELOBOT_WEB_URL must be the address that visitors use, like `https://elo.example.org` "
            "or `https://example.org/ladder`, with nothing after its path."
        )
    found = re.fullmatch(rf"{_HOST}:(?P<port>[0-9]{{1,5}})", bind)
    if not found or not 0 < int(found["port"]) < 2**16:
        raise Refusal(f"ELOBOT_WEB_BIND must be an address and a port, like `{_DEFAULT_BIND}`.")
    return Web(url.rstrip("/"), found["host"].strip("[]"), int(found["port"]))
