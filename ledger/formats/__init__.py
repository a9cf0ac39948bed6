"""Readers and writers of hand-history files."""
