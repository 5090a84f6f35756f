"""Why a case failed. Runs after the verdict and never changes it."""
