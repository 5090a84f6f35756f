"""The version of qnn-cases itself."""

__version__ = "0.1.0"
