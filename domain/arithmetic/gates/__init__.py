"""The checks that a solved reading must pass. Each can only refuse."""
