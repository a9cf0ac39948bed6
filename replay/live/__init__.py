"""Hands that are stored as they are played: sent by a program, typed, or written by a client."""

from replay.live.appending import Reply, append, start

__all__ = ["Reply", "append", "start"]
