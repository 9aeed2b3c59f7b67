"""One small file per format, each with a function write(production, path)."""
