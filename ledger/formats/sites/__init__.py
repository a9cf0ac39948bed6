"""A module or a package for each poker site. Each exports its `FORMAT` to the catalog."""
