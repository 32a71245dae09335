"""Hangul and Hanja as characters. Standard library and numpy only."""
