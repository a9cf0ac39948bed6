"""Reads and writes hand histories. `reading` is the way in.

files/               bytes: folders, archives and encodings
catalog, format      which format a text is in, and what every reader provides
splitting, tailing   a file cut into the text of each hand; `unknown_files` names other files
scanner, builder     a site's lines matched to its patterns, and made into events
absences, banners, headers, implied    what several sites write alike
sites/               a reader for each site
sheet/, jsonl, phh/, ohh/              the formats that are written as well as read
"""
