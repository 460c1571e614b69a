"""All SQL: connections, queries, migrations and backups.

Start with `records`, which has a frozen record for each table, and `tables.py`, which reads and
writes any of them. A query in `queries.py` sees what a use case has staged. One in `snapshot.py`
sees only what is stored.
"""
