import sqlite3
from contextlib import closing


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql, values).fetchall()
