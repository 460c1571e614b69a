"""All SQL: connections, queries, migrations and backups."""
