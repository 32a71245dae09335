"""Fill a data folder from public sources. docs/data.md describes both."""
