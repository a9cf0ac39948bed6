"""Replays a hand, weighs what the checks saw, and words the report."""
