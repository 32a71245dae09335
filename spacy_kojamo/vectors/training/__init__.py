"""Training word vectors. Nothing that looks them up imports this."""
