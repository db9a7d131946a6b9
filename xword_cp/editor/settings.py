"""The *settings* are the rules of a fill and the kind of grid, as the page holds them.

The page can change most of the rules that the command was given, but the command's excluded words
may be thousands. So it holds only how its own bans differ from those.
"""

import dataclasses
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from xword_cp import Rules

Symmetry = Literal["rotational", "mirror", "none"]
Style = Literal["american", "british", "dense", "free"]


class Settings(Struct, frozen=True):
    """Drafts store these fields by their names, so none may be renamed or removed."""

    min_score: float | None = None
    no_dupes: bool = False
    max_shared: Annotated[int, Meta(ge=1)] | None = None
    include: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()  # Words that were excluded on the page.
    unbanned: tuple[str, ...] = ()  # Words that the command excluded, and the page let in again.
    symmetry: Symmetry = "rotational"
    style: Style = "american"

    def rules(self, command_rules: Rules) -> Rules:
        """The rules in force. One that the page knows nothing of stays as the command has it."""
        banned = [word for word in self.banned if word.isalnum()]  # `Rules` refuses any other.
        exclude = {*command_rules.exclude, *banned}.difference(self.unbanned)
        spellings = command_rules.spellings  # The page holds the bare words.
        return dataclasses.replace(
            command_rules,
            min_score=self.min_score,
            no_dupes=self.no_dupes,
            max_shared=self.max_shared,
            include=[spellings.get(word, word) for word in self.include if word not in exclude],
            exclude=exclude,
        )

    def with_rules(self, rules: Rules, command_rules: Rules) -> "Settings":
        """The settings that stand for `rules`, which may lift bans but add none."""
        return structs.replace(
            self,
            min_score=rules.min_score,
            no_dupes=rules.no_dupes,
            max_shared=rules.max_shared,
            include=tuple(rules.include),
            banned=tuple(word for word in self.banned if word in rules.exclude),
            unbanned=tuple(sorted(set(command_rules.exclude).difference(rules.exclude))),
        )

    def over(self, remembered: "Settings", last_command: "Settings | None") -> "Settings":
        """Lay a command's settings over a draft's. An option wins only if it has changed.

        An option that is left out leaves the draft's value, except for the two that the page has no
        control for. Leaving those out is how a user turns them off.
        """
        defaults = Settings()
        asked = {}
        for name, value in structs.asdict(self).items():
            is_given = value != getattr(defaults, name) or name in ("include", "max_shared")
            if is_given and (last_command is None or value != getattr(last_command, name)):
                asked[name] = value
        return structs.replace(remembered, **asked)
