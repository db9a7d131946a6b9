"""OR-Tools' module `cp_model`, or a stand-in for it that loads in a fraction of the time.

`cp_model` is a thin layer of Python over a compiled helper. It also imports pandas, which takes
longer than most fills. The stand-in, `light`, is written on the same helper. OR-Tools makes no
promise about that helper, so any version but the one that `light` was written for gets the
original. Types are checked against the original too.
"""

from typing import TYPE_CHECKING

import ortools

# Before changing this, run the tests of `light` on the new version.
LIGHT_VERSION = "9.15."

if TYPE_CHECKING or not ortools.__version__.startswith(LIGHT_VERSION):
    from ortools.sat.python import cp_model
else:
    from xword_cp.engine.cp_sat import light as cp_model

__all__ = ["cp_model"]
