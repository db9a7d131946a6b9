"""Print pip's constraints for the lowest version of each dependency that pyproject.toml allows."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for need in map(Requirement, [*project["dependencies"], *extras["cluster"], *extras["dev"]]):
        for bound in need.specifier:
            if bound.operator == ">=":
                print(f"{need.name}=={bound.version}.*")
