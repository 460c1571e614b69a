"""Finding a file's text encoding, and decoding it."""

import io
from collections.abc import Callable, Iterator
from itertools import chain

from bot.errors import BadFile

Progress = Callable[[float], None]

MAX_LINE = 2**20

# Spreadsheets write these. With every encoding on offer, short lists of names are misjudged.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030"),
)


class TextFile:
    """Text that is decoded as it is read, so that a big file is held only once."""

    def __init__(self, data: bytes) -> None:
        import chardet  # This is imported late, so that a bot that reads no file needn't hold it.

        encoding = chardet.detect(
            data,
            max_bytes=len(data),
            include_encodings=_ENCODINGS,
            no_match_encoding=None,
            compat_names=False,
        )["encoding"]
        if encoding is None:
            raise BadFile(
                "This isn't a text file or an xlsx workbook. "
                "Results can be read from CSV, TSV, xlsx, BG Stats JSON, PGN and TRF."
            )
        self._data = data
        self.encoding = encoding

    def read(self, size: int = -1) -> str:
        return io.TextIOWrapper(io.BytesIO(self._data), self.encoding).read(size)

    def lines(self, progress: Progress | None = None) -> Iterator[str]:
        return chain.from_iterable(self._batches(progress))

    def has_final_line_end(self) -> bool:
        return self._data[-8:].rstrip(b"\0 ").endswith((b"\n", b"\r"))

    def _batches(self, progress: Progress | None) -> Iterator[list[str]]:
        source = io.BytesIO(self._data)
        stream = io.TextIOWrapper(source, self.encoding, newline="")
        while batch := stream.readlines(2**16):
            if max(map(len, batch)) > MAX_LINE:
                raise BadFile(f"A line has over {MAX_LINE:,} characters, so this isn't a table.")
            yield batch
            if progress:
                progress(source.tell() / len(self._data))
