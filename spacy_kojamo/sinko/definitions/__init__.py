"""What words mean: our own glossary, and the full dictionary once it is installed."""
