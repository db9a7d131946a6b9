"""Print pip's constraints for the lowest version of each dependency that pyproject.toml allows."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from packaging.requirements import Requirement

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"


def constraints(dependencies: Iterable[str]) -> Iterator[str]:
    """Turn each lower bound, as in `rich>=13.8`, into a pin, as in `rich==13.8.*`."""
    for requirement in map(Requirement, dependencies):
        if requirement.marker and not requirement.marker.evaluate():
            continue  # This one is for another platform.
        for bound in requirement.specifier:
            if bound.operator == ">=":
                yield f"{requirement.name}=={bound.version}.*"


def main() -> None:
    project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for line in constraints([*project["dependencies"], *extras["cluster"], *extras["dev"]]):
        print(line)


if __name__ == "__main__":
    main()
