"""Training a translation model. Nothing that translates imports this."""
