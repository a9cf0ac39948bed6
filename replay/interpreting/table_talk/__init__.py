"""Hands as the table tells them, put into plain events.

Start at `plain_play`. It makes a `plan` from the whole record, and then writes a `transcript`,
with a module for each part of a hand: forced bets, betting, cards, stated pots and payouts.
"""
