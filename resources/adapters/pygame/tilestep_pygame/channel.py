"""The pipes to Tilestep."""
import json
import os
from typing import Any, Optional

Json = dict[str, Any]


class Channel:
    """Takes standard input and output away from the game, whose prints then go to standard error."""

    def __init__(self) -> None:
        self.requests, self.answers = os.dup(0), os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.unread = b""  # a process that ends hands this on to the next
        self._encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def peek(self) -> Optional[Json]:
        """The next request, or None when there will be no more."""
        while b"\n" not in self.unread:
            self.answers.flush()
            pieces = [self.unread]
            while b"\n" not in pieces[-1]:
                pieces.append(os.read(self.requests, 1 << 16))
                if not pieces[-1]:
                    return None
            self.unread = b"".join(pieces)
        try:
            request = json.loads(self.unread[:self.unread.index(b"\n")])
        except ValueError:
            return {}
        return request if isinstance(request, dict) else {}

    def drop(self) -> None:
        self.unread = self.unread[self.unread.index(b"\n") + 1:]

    def write(self, answer: Json) -> None:
        self.answers.write(self._encode(answer) + "\n")
