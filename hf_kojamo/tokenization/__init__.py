"""The translation tokenizer and its training."""
