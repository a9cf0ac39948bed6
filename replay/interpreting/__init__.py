"""What a loosely kept record means. This is the only code that looks ahead in a record."""
