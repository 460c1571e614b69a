"""The use cases: everything that the bot can do, and who may do it, with no Discord in it.

Each subpackage is a subject, and imports only those before it: `core`, `people`, `ladders`,
`recording`, `views`, `play`, `reporting`, `transfer` and `admin`. Start with `core/context.py`, and
then follow a report from `reporting/reports.py`.
"""
