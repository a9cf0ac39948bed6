"""The API, a module for each subject. A route is a thin call into the library."""
