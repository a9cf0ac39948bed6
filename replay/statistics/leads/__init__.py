"""Play that deserves a closer look. A lead is never a finding."""

from replay.statistics.leads.lead import Kind, Lead
from replay.statistics.leads.search import Leads, find_leads, stored_leads

__all__ = ["Kind", "Lead", "Leads", "find_leads", "stored_leads"]
