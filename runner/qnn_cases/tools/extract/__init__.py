"""From a real model to small cases, each fed what the CPU provider computed at that place in the model."""
