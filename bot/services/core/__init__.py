"""Running a use case, and what all of them share."""
