import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

import lowest_versions
from check_python import refusal
from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def allows(name, version, system, machine):
    """Whether pip may install that version of a dependency on a platform."""
    platform = {"sys_platform": system, "platform_machine": machine}
    return all(
        version in requirement.specifier
        for requirement in map(Requirement, PROJECT["dependencies"])
        if requirement.name == name
        and (requirement.marker is None or requirement.marker.evaluate(platform))
    )


@pytest.mark.parametrize(
    ("name", "last", "later"), [("numba", "0.62.1", "0.63.0"), ("llvmlite", "0.45.1", "0.46.0")]
)
def test_only_an_intel_mac_is_held_to_the_last_compiler_with_wheels(name, last, later):
    assert allows(name, last, "darwin", "x86_64")
    assert not allows(name, later, "darwin", "x86_64")
    assert allows(name, later, "darwin", "arm64")
    assert allows(name, later, "linux", "x86_64")


def test_make_and_pip_take_the_same_pythons():
    minors = range(8, 20)
    for_make = [minor for minor in minors if refusal((3, minor), "linux", "x86_64") is None]
    for_pip = [
        minor for minor in minors if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])
    ]
    assert for_make == for_pip == [11, 12, 13, 14]
    assert "needs Python 3.11 to 3.14, and this is 3.15" in refusal((3, 15), "linux", "x86_64")


def test_an_intel_mac_is_sent_to_the_last_python_that_has_its_numba():
    assert refusal((3, 14), "darwin", "x86_64").endswith("try make PYTHON=python3.13")
    assert refusal((3, 13), "darwin", "x86_64") is None
    assert refusal((3, 14), "darwin", "arm64") is None


def test_the_lowest_versions_heed_markers():
    dependencies = ["a>=1.2,<2", "a<=1.5; os_name != ''", "a>=1.4; os_name == ''", "b"]
    assert list(lowest_versions.constraints(dependencies)) == ["a==1.2.*"]


def test_each_dependency_is_pinned_once(capsys):
    lowest_versions.main()
    pinned = [line.partition("==")[0] for line in capsys.readouterr().out.splitlines()]
    assert len(pinned) == len(set(pinned))
    assert {Requirement(text).name for text in PROJECT["dependencies"]} <= set(pinned)
