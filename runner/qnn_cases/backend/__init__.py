"""The only package that opens sessions. `interface.py` says what goes in and what comes out."""
