"""The rules of a fill.

`Rules` holds the user's values. Each of its fields has a class of its own, which knows all about
that one rule: see `kinds`. The rest of the package asks for the rules of a kind, not by name.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from xword_cp.control import notice
from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.rules.kinds import Listed, Listing, PairRule, Rule, RunRule, WordRule
from xword_cp.puzzle.rules.pairs import MaxShared, NoDupes
from xword_cp.puzzle.rules.runs import NoReuse
from xword_cp.puzzle.rules.single_words import Clued, Exclude, Include, MinScore


def rule_field(kind: type[Rule[Any]], off: object) -> Any:
    """A field of `Rules`, with the class of its rule and the value that turns the rule off."""
    return field(default=off, metadata={"rule": kind})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What a fill must meet, beyond having distinct words from the list.

    No word scores below `min_score` or is in `exclude`. Every word of `include` appears, listed
    or not. No two entries share a run of more than `max_shared` letters, unless both were given.
    With `no_dupes` they share no English word either, and with `no_reuse` the fills of a run
    share no entry that was theirs to choose. With `clued`, every word has a clue.
    """

    # A checkpoint's digest follows this order, so a new rule goes last.
    min_score: float | None = rule_field(MinScore, off=None)
    exclude: Collection[str] = rule_field(Exclude, off=())
    include: Collection[str] = rule_field(Include, off=())
    max_shared: int | None = rule_field(MaxShared, off=None)
    no_dupes: bool = rule_field(NoDupes, off=False)
    no_reuse: bool = rule_field(NoReuse, off=False)
    clued: bool = rule_field(Clued, off=False)

    def __post_init__(self) -> None:
        for each in fields(self):
            cleaned = each.metadata["rule"].cleaned(getattr(self, each.name))
            object.__setattr__(self, each.name, cleaned)
        for word in self.include:
            if word in self.exclude:
                raise XwordError(f"{quoted(word)} is both included and excluded; choose one")

    @property
    def spellings(self) -> Mapping[str, str]:
        """How each phrase of `include` was written, such as `ice cream` for `icecream`."""
        return Include.cleaned(self.include).spellings

    @cached_property
    def _objects(self) -> list[Rule[Any]]:
        objects = []
        for each in fields(self):
            kind = each.metadata["rule"]
            objects.append(kind(each.name, getattr(self, each.name), kind.cleaned(each.default)))
        return objects


def rules_on(rules: Rules) -> list[Rule[Any]]:
    return [rule for rule in rules._objects if rule.is_on]


def word_rules(rules: Rules) -> list[WordRule[Any]]:
    return [rule for rule in rules_on(rules) if isinstance(rule, WordRule)]


def pair_rules(rules: Rules) -> list[PairRule[Any]]:
    return [rule for rule in rules_on(rules) if isinstance(rule, PairRule)]


def run_rules(rules: Rules) -> list[RunRule[Any]]:
    return [rule for rule in rules_on(rules) if isinstance(rule, RunRule)]


def digest_of(rules: Rules, listed: Listed) -> list[Any]:
    """What a checkpoint remembers of the rules."""
    of_values = [part for rule in rules._objects for part in rule.digest()]
    return of_values + [part for rule in rules_on(rules) for part in rule.digest_of_list(listed)]


def sources_of(rules: Rules) -> list[str]:
    """The files that rules were read from, which no output may replace."""
    return [path for rule in rules._objects for path in getattr(rule.value, "sources", ())]


def admits(rules: Rules, score: Any) -> Any:
    """Whether a score, or each of an array of scores, reaches the floor."""
    return MinScore("min_score", rules.min_score, None).admits(score)


def refusal(listed: Listed, rules: Rules, slot: Slot, word: str) -> str | None:
    """Why a slot with an open cell may not take a word, if it may not."""
    if word == slot.avoid:
        return "was to be replaced"
    if word in rules.include:
        return None
    listing = Listing(word, listed.scores.get(word), listed.clues.get(word, ""))
    if word == slot.keep:
        listing = listing._replace(clue=slot.keep_clue or listing.clue)
        if rules.min_score is None:  # The user's own entry may stay, even if the list says "never".
            listing = listing._replace(score=None)
    for rule in word_rules(rules):
        if cause := rule.refusal(listing):
            return cause
    return None if word in listed.scores or word == slot.keep else "is not in the word list"


def broken_by(listed: Listed, rules: Rules, slot: Slot) -> Iterator[tuple[WordRule[Any], str]]:
    """Each word rule that a full slot's entry breaks, with the cause. Being given is no excuse."""
    word = slot.pattern
    listing = Listing(word, listed.scores.get(word), slot.clue or listed.clues.get(word, ""))
    if word not in rules.include:
        for rule in word_rules(rules):
            if cause := rule.refusal(listing):
                yield rule, cause


def mention_run_rules(rules: Rules) -> None:
    """Give notice of the rules between fills, in a task that does not compare fills."""
    for rule in run_rules(rules):
        notice(Message(Option(rule.name), " means nothing here, since no fills are compared"))
