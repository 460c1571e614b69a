"""Writing a site into a folder, in place of the one that was written there before."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import filelock

from bot.errors import Refusal

OWN = ".elobot-site"  # This subfolder marks a site, and lists the files that were written.


def require_usable(folder: Path) -> None:
    """Refuse a folder that has files in it, unless a site was written there before."""
    has_files = folder.exists() and any(folder.iterdir())
    if has_files and not (folder / OWN).is_dir():
        raise Refusal(
            f"{folder} has files that `elobot site` didn't write. Choose a new or empty folder."
        )


def write(folder: Path, files: Iterable[tuple[str, bytes]]) -> int:
    """Write a site's files into a folder, and return how many there are.

    The old site stays whole until the new one is ready. Others' files, such as CNAME, stay.
    """
    require_usable(folder)
    (folder / OWN).mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(folder / OWN / "lock", blocking=False):
            return _replace_site(folder, files)
    except filelock.Timeout:
        raise Refusal(f"Another `elobot site` is writing to {folder}.") from None


def _replace_site(folder: Path, files: Iterable[tuple[str, bytes]]) -> int:
    staging = folder / OWN / "new"
    shutil.rmtree(staging, ignore_errors=True)  # A killed run may have left files here.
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
    old = _read_file_list(folder)
    for address in sorted(new - old):
        if (folder / address).exists():
            raise Refusal(f"`elobot site` didn't write {folder / address}. Move it away first.")
    # Both sites are listed, so that if this run is stopped, the next clears up after both.
    _write_file_list(folder, old | new)
    for address in new:
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        (staging / address).replace(folder / address)
    for address in old - new:
        (folder / address).unlink(missing_ok=True)
        with suppress(OSError):  # A folder that isn't empty stays.
            (folder / address).parent.rmdir()
    _write_file_list(folder, new)


def _read_file_list(folder: Path) -> set[str]:
    path = folder / OWN / "files"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    # The list may have been edited, and what it names is deleted, so no path may lead outside.
    return {line for line in lines if line and not Path(line).anchor and ".." not in line}


def _write_file_list(folder: Path, addresses: set[str]) -> None:
    draft = folder / OWN / "files.new"
    draft.write_text("\n".join(sorted(addresses)), encoding="utf-8")
    draft.replace(folder / OWN / "files")
