"""The API's messages, in the page's words."""

import io
import threading

import msgspec
import pytest

import xword_cp
from support import grid
from xword_cp.editor.notices import collected_notices
from xword_cp.editor.replies import failure, worded
from xword_cp.messages import Message, Option


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("one; two --three", "one; two --three"),
        ("no word fits 1-Across, `q?z`", "no word fits 1-Across, Q?Z"),
        (
            Message("odd", advice=["try ", Option("symmetry", "mirror")]),
            "odd; try the symmetry “mirror”",
        ),
        (Message("bare", advice=["tick ", Option("word_bank", True)]), "bare; tick “Word bank”"),
        (Message("bars", advice=["use ", Option("format", "ipuz")]), "bars; use .ipuz"),
        (Message("bars", advice=["use ", Option("format", "svg")]), "bars"),
        (Message("a;b is broken", advice=["name its ", Option("encoding")]), "a;b is broken"),
        (
            Message(Option("grid_format", "lab"), " is needed"),
            "the command's option for grid format is needed",
        ),
    ],
)
def test_advice_names_a_control_of_the_page_or_is_left_out(text, shown):
    assert msgspec.json.decode(msgspec.json.encode(worded(text))) == shown


def test_an_error_about_an_upload_advises_no_option_of_the_command():
    with pytest.raises(xword_cp.InputError) as caught:
        xword_cp.read_grid(io.BytesIO(b"\0\1\2"))
    assert "encoding" in caught.value.message.options
    assert failure(caught.value) == {"error": "the text: this is not a plain text file"}


def test_a_download_gets_its_own_notices_and_not_those_of_a_search():
    rules = xword_cp.Rules(no_reuse=True)
    other = threading.Thread(target=lambda: xword_cp.inspect(["cat"], grid("cat"), rules=rules))
    with collected_notices() as notices:
        other.start()
        other.join()
        xword_cp.export(grid("cat"), io.BytesIO(), format="svg")
    assert list(map(worded, notices)) == ["there is no clue for 1 entry"]
