"""Whether the deal looks random."""

from replay.statistics.fairness.evidence import Sample
from replay.statistics.fairness.sampling import sample_of, stored_sample
from replay.statistics.fairness.verdicts import Fairness, Outcome, Scope, judge_deal

__all__ = ["Fairness", "Outcome", "Sample", "Scope", "judge_deal", "sample_of", "stored_sample"]
