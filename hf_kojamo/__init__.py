"""kojamo for Hugging Face. Of the spaCy side, it may import `spacy_kojamo.core` alone."""
