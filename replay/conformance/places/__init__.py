"""The places where engines go wrong. Each yields plans that suit any game that it applies to."""
