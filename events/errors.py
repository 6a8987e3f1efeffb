from datetime import datetime


class NotDelivered(Exception):
    """A sender's failure, in words that staff may see. After a final one, nothing is retried."""

    def __init__(
        self, cause: str, *, final: bool = False, not_before: datetime | None = None
    ) -> None:
        super().__init__(cause)
        self.final = final
        self.not_before = not_before
