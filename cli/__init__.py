"""The ways in: the `floorcall` command, its terminal rendering, and the service.

Its public face is the commands and the routes. Programs use `ledger` and `replay`.
"""

__all__: list[str] = []
