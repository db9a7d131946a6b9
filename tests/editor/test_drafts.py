"""The format of a draft, which every later release must open."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import xword_cp
from editing_page import opened, saved, sent, typed
from support import RING, write
from xword_cp.editor.document import WrittenClue
from xword_cp.editor.drafts import FIELD, Extras
from xword_cp.editor.settings import Settings

# The first release wrote these two for mine.txt, when it was saved as mine.ipuz. Never change them.
SAVED = (
    r'{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"], "publisher": '
    r'"The Gazette", "dimensions": {"width": 5, "height": 3}, "puzzle": [[1, {"cell": 0, '
    r'"style": {"shapebg": "circle"}}, {"cell": 7, "style": {"barred": "L"}}, 0, 9], [0, "#", '
    r'0, "#", 0], [11, 0, 0, 0, null]], "solution": [["CA", "T", "O", "W", "L"], ["R", "#", '
    r'"\u00d1", "#", 0], [0, 0, 0, 0, null]], "clues": {"Across": [{"number": 1, "clue": "A '
    r'pet", "continued": [{"direction": "Across", "number": 7}]}, [7, ""], [11, "Low"]], '
    r'"Down": [[1, "Wheels"], [7, ""], {"number": 9, "clue": "Behold", "enumeration": '
    r'"1,1"}]}, "title": "Pets &amp; &lt;co&gt;", "author": "Zo\u00eb", "copyright": "\u00a9 '
    r'Zo\u00eb", "notes": "One\nTwo"}'
    "\n"
)
EXTRAS = (
    r', "xword-cp:editor": {"settings": {"min_score": 40.0, "no_dupes": true, "max_shared": 3,'
    r' "include": ["owl"], "banned": ["ten"], "unbanned": ["win"], "symmetry": "mirror", '
    r'"style": "british"}, "pencil": [[1, 0]], "wild": [[2, 3]], "subsets": [[[2, 1], "ae"]], '
    r'"written_for": {"0,0,A,2": "cat", "2,0,A,4": "????", "0,4,D,2": "l?", "0,0,D,3": "cars",'
    r' "1,0,A,5": "robot"}, "unplaced": {"1,0,A,5": {"text": "Cut by a block", "entry": '
    r'"robot"}}, "as_ipuz": true, "digest": "a8f253670f4ebe74681dc77691d383aa", "saved": '
    r"true}}"
)
DRAFT = SAVED.removesuffix("}\n") + EXTRAS
# The keys that the field has gained since. Never change these either.
LATER_KEYS = (
    r'{"unread": ["0,0,A,2"], "theme": ["owl"], "left_out": {"YAK": "no room"}, "command": '
    r'{"min_score": 30.0}, "file_digest": "b6ec8743f0aaf0763af9b6bab6668df1", "in_use": true}'
)
RULES = {"exclude": ["win"], "include": ["owl"], "max_shared": 3}


@pytest.fixture
def keeper():
    write("mine.txt", "000")
    Path("mine.ipuz").write_bytes(SAVED.encode())
    Path("mine.txt.draft.ipuz").write_bytes(DRAFT.encode())
    return opened("mine.txt", **RULES)


def test_the_frozen_drafts_have_every_field():
    keys = {*json.loads(DRAFT)[FIELD], *json.loads(LATER_KEYS)}
    assert keys == set(Extras.__struct_encode_fields__)


def test_a_draft_with_the_later_keys_opens_whole(keeper):
    draft = json.loads(DRAFT)
    draft[FIELD] |= json.loads(LATER_KEYS)
    Path("mine.txt.draft.ipuz").write_text(json.dumps(draft))
    again = opened("mine.txt", min_score=30, **RULES)
    document = again.document
    assert (document.clues["0,0,A,2"].unread, document.settings.min_score) == (True, 40)
    assert (document.theme, document.left_out) == (["owl"], {"YAK": "no room"})
    assert (again.target.name, again.is_saved) == ("mine.ipuz", True)


def test_a_draft_of_the_first_release_opens_whole(keeper):
    document = keeper.document
    assert document.cells == [["ca", "t", "o", "w", "l"], list("r*ñ*?"), list("???~_")]
    assert (document.pencil, document.circles) == ([(1, 0)], [(0, 1)])
    assert document.bars == [((0, 2), True)]
    assert (document.title, document.author) == ("Pets & <co>", "Zoë")
    assert (document.copyright, document.notes) == ("© Zoë", "One\nTwo")
    assert document.clues == {
        "0,0,A,2": WrittenClue("A pet", "cat"),
        "2,0,A,4": WrittenClue("Low", "????"),
        "0,0,D,3": WrittenClue("Wheels", "cars"),
        "0,4,D,2": WrittenClue("Behold", "l?"),
        "1,0,A,5": WrittenClue("Cut by a block", "robot"),
    }
    assert document.settings == Settings(
        40, True, 3, ("owl",), ("ten",), ("win",), "mirror", "british"
    )
    grid = keeper.workspace.grid(document)
    assert (grid.subsets, list(grid.numbers.values())) == ({(2, 1): "ae"}, ["1", "7", "9", "11"])
    assert (keeper.target.name, keeper.is_saved, keeper.notices) == ("mine.ipuz", True, [])


def test_that_draft_and_its_file_are_written_again_the_same(keeper):
    keeper.draft.unlink()
    # With another digest, this would ask whether to replace a file that has changed.
    assert saved(keeper, keeper.document) == {"notice": "Saved mine.ipuz."}
    assert Path("mine.ipuz").read_bytes() == SAVED.encode()
    written, frozen = json.loads(keeper.draft.read_text()), json.loads(DRAFT)
    assert written.pop(FIELD).items() >= frozen.pop(FIELD).items()
    assert written == frozen


@pytest.mark.parametrize("first_cell", ["*", "c"])
def test_a_draft_without_a_slot_opens(first_cell):
    keeper = opened(write("row.txt", "000"))
    sent(keeper, typed(keeper.document, f"{first_cell}*t"))
    assert opened("row.txt").document.cells == [[first_cell, "*", "t"]]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("{", "mend it or remove it"),
        ("[]", "mend it or remove it"),
        ("{}", 'without the "kind"'),
        (DRAFT.replace('"saved": true', '"saved": 7'), "take it out"),
    ],
    ids=["cut off", "a list", "no puzzle", "a wrong extra"],
)
def test_a_damaged_draft_is_named_and_left_alone(content, said):
    Path("mine.txt.draft.ipuz").write_text(content)
    with pytest.raises(xword_cp.XwordError, match=f"mine.txt.draft.ipuz.*{said}"):
        opened("mine.txt")
    assert Path("mine.txt.draft.ipuz").read_text() == content


def test_a_puzzle_that_comes_from_a_draft_is_saved_without_the_extras():
    keeper = opened("new.ipuz")
    document = keeper.workspace.begin(xword_cp.read_grid(write("ring.txt", RING)))
    sent(keeper, replace(typed(document, "cat"), pencil=[(0, 0)]))
    keeper = opened("new.ipuz")
    saved(keeper, keeper.document)
    assert FIELD not in json.loads(Path("new.ipuz").read_text())
