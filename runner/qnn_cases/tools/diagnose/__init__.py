"""`qnn-cases diagnose`: whether a whole model is right on a backend, and which nodes are to blame."""
