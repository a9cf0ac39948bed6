"""Leads, for a person or a program."""

from collections.abc import Iterator

from cli.terminal.data import csv_line, json_line
from cli.terminal.streams import complain, say, write_data
from cli.terminal.text import paragraph, plain
from replay.statistics.leads import Lead, Leads


def show_leads(format: str, found: Leads) -> None:
    if format == "text":
        say(_lines(found))
        return
    if format == "csv":
        write_data(csv_line(["kind", "players", "site", "evidence", "p", "chance", "hands"]))
    for lead in found.leads:
        write_data(csv_line(_row(lead)) if format == "csv" else json_line(lead.as_dict()))
    for note in found.notes:  # Without them, an empty list would pass for good news.
        complain(note)


def _row(lead: Lead) -> list[object]:
    players, hands = "; ".join(lead.players), "; ".join(each.place for each in lead.hands)
    return [lead.kind, players, lead.site, lead.evidence, f"{lead.p:.2g}", lead.chance, hands]


def _lines(found: Leads) -> Iterator[str]:
    for lead in found.leads:
        yield plain(f"{lead.kind}: {', '.join(lead.players)}{f' ({lead.site})' * bool(lead.site)}")
        yield from (f"  {line}" for line in paragraph(f"{lead.evidence} {lead.chance}"))
        yield "  Hands to replay:"
        for number, place in lead.hands:
            yield plain(f"    {place}{f', hand {number}' * bool(number)}")
        yield ""
    yield from paragraph(found.conclusion)
    for note in found.notes:
        yield from paragraph(note)
