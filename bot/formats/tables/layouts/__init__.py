"""A reader for each way in which a table can hold matches."""
