"""Translation with word, syllable and jamo embeddings (Park and Zhao)."""
