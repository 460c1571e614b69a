"""The few queries that look across servers. They serve the host and the timers, never a reply."""

import sqlite3


def servers(connection: sqlite3.Connection) -> dict[int, int | None]:
    """Every server with data, and when it removed the bot, if it did."""
    return dict(connection.execute("SELECT server_id, removed_at FROM servers ORDER BY server_id"))


def deadlines(connection: sqlite3.Connection) -> dict[int, int]:
    """For each server that has one, the time of its next refresh or closing night."""
    sql = """SELECT server_id, min(due) FROM (
                 SELECT server_id, due FROM refreshes
                 UNION ALL SELECT server_id, closes_at FROM nights WHERE closes_at IS NOT NULL
             ) GROUP BY server_id"""
    return dict(connection.execute(sql))


def drop_expired_drafts(connection: sqlite3.Connection, now: int) -> None:
    connection.execute("DELETE FROM drafts WHERE expires_at <= ?", (now,))
