"""How much a page may send."""

import time
from dataclasses import dataclass, field

MOST_FRAME_BYTES = 65_536  # of any socket; more closes it
MOST_MESSAGE_CHARACTERS = 16_384  # of a command; ten teams of twelve fit
MOST_PATH_CHARACTERS = 1_000
MOST_SOCKETS = 60  # on each of the two ports


@dataclass
class Allowance:
    """A burst at once, and then a steady rate."""

    burst: int
    per_s: float
    _used: float = 0.0
    _since: float = field(default_factory=time.monotonic)

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        self._used, self._since = max(0.0, self._used - (now - self._since) * self.per_s), now
        return self._used > self.burst - 1

    def take(self, amount: float = 1) -> bool:
        if self.is_spent:
            return False
        self._used += amount
        return True


def for_commands() -> Allowance:
    return Allowance(burst=30, per_s=10)


def for_excess() -> Allowance:
    """Of commands that are refused for their speed. After that, the socket is closed."""
    return Allowance(burst=50, per_s=1)


def for_wrong_codes() -> Allowance:
    return Allowance(burst=5, per_s=0.1)
