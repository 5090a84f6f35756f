"""The artifacts that a flag asks for. `--help` imports this, so it imports nothing."""

from enum import StrEnum


class Dump(StrEnum):
    TENSORS = "tensors"
    JSON = "json"
    DLC = "dlc"
    SAVER = "saver"
    PROFILE = "profile"

    @property
    def leaves_state(self) -> bool:
        """In the backend, with files open, for the life of the process."""
        return self in (Dump.DLC, Dump.SAVER, Dump.PROFILE)
