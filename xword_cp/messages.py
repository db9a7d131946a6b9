"""What the package says to a user."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 fill`, `1,200 fills`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_full(number: int) -> str:
    """`1,200`, unless that would fill the screen."""
    return f"{number:,}" if number < 10**60 else f"about {roughly(number)}"


def roughly(number: int) -> str:
    """`1,200`, or from a thousand billion on, `1.2e+15`."""
    from decimal import Decimal

    return f"{number:,}" if number < 10**12 else f"{Decimal(number):.1e}"


def quoted(text: str) -> str:
    """A user's text for a message: short, and with control characters spelt out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
