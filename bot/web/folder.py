"""Writing a site into a folder, in place of the one that was written there before."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import filelock

from bot.errors import Refusal

OWN = ".elobot-site"  # marks the folder, and lists the files that were written


def require_usable(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / OWN).is_dir():
        raise Refusal(
            f"{folder} has files that `elobot site` didn't write. Choose a new or empty folder."
        )


def write(folder: Path, files: Iterable[tuple[str, bytes]]) -> int:
    """The old site stays whole until the new one is ready. Others' files, such as CNAME, stay."""
    require_usable(folder)
    (folder / OWN).mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(folder / OWN / "lock", blocking=False):
            return _replace(folder, files)
    except filelock.Timeout:
        raise Refusal(f"Another `elobot site` is writing to {folder}.") from None


def _replace(folder: Path, files: Iterable[tuple[str, bytes]]) -> int:
    staging = folder / OWN / "new"
    shutil.rmtree(staging, ignore_errors=True)  # what a killed run left
    try:
        new = set()
        for address, body in files:
            (staging / address).parent.mkdir(parents=True, exist_ok=True)
            (staging / address).write_bytes(body)
            new.add(address)
        _move_in(folder, staging, new)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return len(new)


def _move_in(folder: Path, staging: Path, new: set[str]) -> None:
    old = _listed(folder)
    for address in sorted(new - old):
        if (folder / address).exists():
            raise Refusal(f"`elobot site` didn't write {folder / address}. Move it away first.")
    _list(folder, old | new)  # so that if this run is stopped, the next clears up after both
    for address in new:
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (staging / address).replace(folder / address)
    for address in old - new:
        (folder / address).unlink(missing_ok=True)
        with suppress(OSError):  # it isn't empty
            (folder / address).parent.rmdir()
    _list(folder, new)


def _listed(folder: Path) -> set[str]:
    path = folder / OWN / "files"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    # The list may have been edited, and what it names is deleted.
    return {line for line in lines if line and not Path(line).anchor and ".." not in line}


def _list(folder: Path, addresses: set[str]) -> None:
    draft = folder / OWN / "files.new"
    draft.write_text("\n".join(sorted(addresses)), encoding="utf-8")
    draft.replace(folder / OWN / "files")
