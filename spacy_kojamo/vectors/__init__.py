"""Jamo n-gram word vectors (Park et al., 2018), for spaCy and the command line."""
