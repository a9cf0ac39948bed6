"""One module for each poker site's text layout. Each exports its `FORMAT` to the catalog."""
