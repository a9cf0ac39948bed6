"""Who should have been paid what, and how that compares with the record."""
