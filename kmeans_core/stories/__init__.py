"""One module per clip: the runs that it shows and the facts that it states."""
