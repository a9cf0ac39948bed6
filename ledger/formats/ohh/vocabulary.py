"""The standard's words for things, as both the reader and the writer need them."""

from ledger.events import Betting, Post

GAMES = {
    "Holdem": "holdem",
    "Omaha": "omaha",
    "OmahaHiLo": "omaha-hi-lo",
    "Stud": "seven-card-stud",
    "StudHiLo": "stud-hi-lo",
    "Draw": "five-card-draw",
}
BETTING = {"NL": Betting.NO_LIMIT, "PL": Betting.POT_LIMIT, "FL": Betting.LIMIT}
POSTS = {
    "Post Ante": Post.ANTE,
    "Post SB": Post.SMALL_BLIND,
    "Post BB": Post.BIG_BLIND,
    "Straddle": Post.STRADDLE,
    "Post Dead": Post.DEAD,
    "Post Extra Blind": Post.ENTRY,
}

# For required fields that a record leaves open.
NO_CURRENCY = "XXX"  # ISO 4217's code for none.
NO_TIME = "1970-01-01T00:00:00Z"

# For each rule book: the name that we write, then others that its rooms go by.
SITES = {
    "pokerstars": ("PokerStars",),
    "ggpoker": ("GGPoker", "GG Network", "Natural8"),
    "winamax": ("Winamax",),
    "wpn": ("Winning Poker Network", "WPN", "Americas Cardroom", "ACR", "Black Chip Poker"),
    "888": ("888poker", "888", "Pacific"),
    "partypoker": ("partypoker",),
    "ipoker": ("iPoker",),
    "ignition": ("Ignition", "Bovada", "Bodog"),
    "coinpoker": ("CoinPoker",),
    "fulltilt": ("Full Tilt",),
    "pokernow": ("PokerNow",),
}
