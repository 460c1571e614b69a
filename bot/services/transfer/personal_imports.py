"""What the record of an import says about a member."""

import re

from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import Personal, Sections, Subject
from bot.store.records import Import
from bot.values import replace


def _export(ctx: Context, subject: Subject) -> Sections:
    found = [
        {"time": personal.time(ctx, record.at), "file": record.name}
        for record in ctx.all(Import)
        if record.author in subject.ids
    ]
    return {"imports": found}


def _scrub_file_names(ctx: Context, subject: Subject) -> None:
    """Take the member out of files' names, whose words may be joined by `_`, `-` or nothing."""
    names = (r"[\W_]*".join(map(re.escape, spelling.split())) for spelling in subject.spellings)
    pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(names)})s?(?![^\W\d_])", re.IGNORECASE)
    for record in ctx.all(Import):
        if pattern.search(record.name):
            ctx.put(replace(record, name=pattern.sub("…", record.name)))


IMPORTS = Personal(_export, _scrub_file_names)
