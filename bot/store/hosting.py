"""The few queries that look across servers: for the host, timers and web links, never a reply."""

import sqlite3


def servers(connection: sqlite3.Connection) -> dict[int, int | None]:
    """Return every server with data, and when it removed the bot, if it did."""
    return dict(connection.execute("SELECT server_id, removed_at FROM servers ORDER BY server_id"))


def timers_due(connection: sqlite3.Connection, now: int) -> list[tuple[int, str]]:
    """Return the servers and kinds of the timers that are due."""
    sql = "SELECT DISTINCT server_id, kind FROM timers INDEXED BY timers_due WHERE due <= ?"
    return connection.execute(sql, (now,)).fetchall()


def next_deadline(connection: sqlite3.Connection, now: int) -> int | None:
    row = connection.execute("SELECT min(due) FROM timers WHERE due > ?", (now,)).fetchone()
    deadline: int | None = row[0]
    return deadline


def drop_expired_drafts(connection: sqlite3.Connection, now: int) -> None:
    connection.execute("DELETE FROM drafts WHERE expires_at <= ?", (now,))


def web_links(connection: sqlite3.Connection) -> dict[str, tuple[int, int]]:
    """Return for each link that works its server, and the version of that server's data."""
    sql = """SELECT secret, server_id, version FROM web_links CROSS JOIN servers USING (server_id)
             WHERE removed_at IS NULL"""
    return {secret: (server, version) for secret, server, version in connection.execute(sql)}


def channels_with_news(connection: sqlite3.Connection) -> list[tuple[int, int]]:
    """Return each server and channel where a card is to be posted or drawn again."""
    sql = """SELECT server_id, channel FROM posts
             UNION SELECT server_id, channel FROM cards INDEXED BY cards_stale WHERE stale"""
    return connection.execute(sql).fetchall()


def waiting_posts(connection: sqlite3.Connection) -> list[tuple[int, int, int]]:
    return connection.execute("SELECT server_id, channel, id FROM posts").fetchall()


def doubt_stale_cards(connection: sqlite3.Connection) -> None:
    connection.execute("UPDATE cards INDEXED BY cards_stale SET shown = '' WHERE stale")


def start_new_era(connection: sqlite3.Connection, latest: int) -> None:
    """Outdate every button and redraw the latest cards, since a restored backup may lack theirs."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("UPDATE servers SET era = 1 + abs(random() % 16777216)")
        connection.execute(
            """UPDATE cards SET shown = '', stale = stale OR message IN (
                   SELECT message FROM cards AS own WHERE own.server_id = cards.server_id
                   ORDER BY message DESC LIMIT ?)""",
            (latest,),
        )
