"""What the audit has against a scenario, given only its line of JSON."""

from ledger.codec import event_from_data
from ledger.hand import Hand
from replay.judging.auditor import judge


def objections(scenario):
    line = scenario.as_dict()
    events = tuple(map(event_from_data, line["events"]))
    report = judge(Hand(events), scenario.book)
    if report.verdict != "clean" or [f for f in report.findings if f.code != "no-pay-table"]:
        yield f"{scenario}: {report.findings}"
    started = {event["seat"]: event["stack"] for event in line["events"] if "stack" in event}
    ended = {str(p.seat): started[p.seat] + p.correct_net for p in report.players}
    if ended != line["final_stacks"]:
        yield f"{scenario}: the stacks should be {ended}"
    for turn in line["turns"]:
        at = turn["position"]
        for action in turn["refuse"]:
            findings = judge(Hand((*events[:at], event_from_data(action))), scenario.book).findings
            if not any(f.severity == "violation" and f.event == at for f in findings):
                yield f"{scenario}: {action} at {at} is no violation: {findings}"
