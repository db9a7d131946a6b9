from support import RING, grid
from xword_cp import Fill


def patterns(rows):
    return {slot.name: slot.pattern for slot in grid(rows).slots}


def test_slots_are_numbered_as_in_print():
    assert list(patterns(RING)) == ["1A", "3A", "1D", "2D"]


def test_a_slot_is_a_run_of_two_or_more_cells():
    assert patterns("***t/ax*o/***p") == {"2A": "ax", "1D": "top"}


def test_an_open_cell_alone_is_a_slot_that_takes_no_number():
    assert patterns("0*00") == {"1A": "??", "R1C1": "?"}


def test_a_given_letter_alone_just_stays():
    assert str(Fill(grid("q*00"), ("at",))) == "q * a t"
