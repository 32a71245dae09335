"""Korean morphemes from Kiwi, and the lossless spaCy tokenizer built on them."""
