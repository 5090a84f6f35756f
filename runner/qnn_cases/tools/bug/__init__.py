"""`bug`: a failure as a bug report."""
