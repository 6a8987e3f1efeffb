class NotDelivered(Exception):
    """A sender's failure, in words that staff may see. After a final one, nothing is retried."""

    def __init__(self, cause: str, *, final: bool = False) -> None:
        super().__init__(cause)
        self.final = final
