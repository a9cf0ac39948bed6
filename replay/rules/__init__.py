"""The rules as data: games, and the books in which rooms disagree."""
