"""The rules about what two entries may share."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.rules.kinds import Clash, PairRule, Relaxation, Trial, WordKeys

if TYPE_CHECKING:
    from numpy.typing import NDArray


class MaxShared(PairRule[int]):
    """Entries share no longer run of letters than this. A key is a run of one letter more."""

    @classmethod
    def cleaned(cls, value: int | None) -> int | None:
        if value is not None and value < 1:
            raise XwordError("entries that cross share a letter, so a shared run may be 1 at least")
        return value

    def keys(self, letters: "NDArray[Any]") -> WordKeys:
        import numpy as np

        size, length = letters.shape
        if length <= self.value:
            return WordKeys(np.zeros(0, np.int64), letters[:0])
        runs = np.lib.stride_tricks.sliding_window_view(letters, self.value + 1, axis=1)
        words = np.repeat(np.arange(size), length - self.value)
        return WordKeys(words, runs.reshape(-1, self.value + 1))

    def clashes(self, entries: Sequence[str]) -> Iterator[Clash]:
        owners: dict[str, int] = {}
        for number, entry in enumerate(entries):
            for start in range(len(entry) - self.value):
                run = entry[start : start + self.value + 1]
                if owners.setdefault(run, number) != number:
                    yield Clash(owners[run], number, quoted(run))

    def digest(self) -> list[Any]:
        return [self.value]

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        for most in range(self.value + 1, trial.longest_slot + 1):
            yield Relaxation(most, Message("raise ", Option(self.name), f" to {most}"))


class NoDupes(PairRule[bool]):
    """Entries share no English word, in any of its forms. A key is the root of such a word."""

    @classmethod
    def cleaned(cls, value: object) -> bool:
        return bool(value)

    def keys(self, letters: "NDArray[Any]") -> WordKeys:
        from xword_cp.puzzle.roots import roots_of

        words, roots = roots_of(letters)
        return WordKeys(words, roots[:, None])

    def clashes(self, entries: Sequence[str]) -> Iterator[Clash]:
        from xword_cp.puzzle.roots import dupes

        for (first, second), root in dupes(entries).items():
            yield Clash(first, second, f"the word {quoted(root)}")

    def digest(self) -> list[Any]:
        return ["no dupes"] if self.is_on else []
