"""A module a command, each a thin call into the library. `cli.main` lists them."""
