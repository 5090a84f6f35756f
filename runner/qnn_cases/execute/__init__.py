"""Stage 3: graphs to outputs. The only package that opens sessions."""
