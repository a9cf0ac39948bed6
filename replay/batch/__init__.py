"""Audits and imports any number of hands: in chunks, in order, and on as many cores as asked."""
