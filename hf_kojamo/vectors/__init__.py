"""Word vectors as a transformers model, and the sentiment classifier on top of them."""
