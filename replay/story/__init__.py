"""A hand told for people: frames, the showdown, the ruling, and what players may not see."""

from replay.story.comparison import Comparison, compare
from replay.story.redaction import redact_hand, redact_report
from replay.story.story import Story, tell, tell_stored

__all__ = ["Comparison", "Story", "compare", "redact_hand", "redact_report", "tell", "tell_stored"]
