"""Reads and writes hand histories. `files.reading` is the way in.

files/             from a path to the text of each hand
catalog, format    which format a text is in, and what every reader provides
builder, implied   makes events of what a source says, and of what it shows without saying
json_objects       JSON in which every object knows its line
sites/             a reader for each site, and in `shared/` what they have in common
sheet/, jsonl, phh/, ohh/    the formats that are written as well as read
"""
