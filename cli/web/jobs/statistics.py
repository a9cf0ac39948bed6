"""The tests of the deal and of the play, as questions for a desk."""

from cli.web.jobs.desk import Data, Desk
from ledger.store import Filters


def fairness(desk: Desk, filters: Filters) -> Data:
    # Loaded here, so that the server and its other workers are spared numpy.
    from replay.statistics.fairness import judge_deal, stored_sample

    return judge_deal(stored_sample(desk.ledger, desk.as_spelt(filters))).as_dict()


def leads(desk: Desk, filters: Filters) -> Data:
    from replay.statistics.leads import stored_leads

    return stored_leads(desk.ledger, desk.as_spelt(filters)).as_dict()
