"""The `kojamo` command: parse, call, print."""
