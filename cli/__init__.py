"""The ways in: the command, its terminal rendering, and the service."""
