"""A first `solve` waits while the kernel compiles, so the kernel may not grow unnoticed.

That `solve` compiles nothing else is held by the test of what it loads, which has no Numba.
"""

import ast
import inspect

from xword_cp.engine.kernel.step import step

# The time of compiling goes roughly by this size. A search that a plain `solve` does not use should
# be compiled apart, when it is first asked for. If this must rise, look at `COMPILE_SECONDS` too.
MOST_NODES = 13_600


def sizes_from(function, sizes):
    """Add the nodes in the syntax tree of a function, and of all the kernel's that it can call."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(function))))
    sizes[function] = len(nodes)
    for node in nodes:
        called = value_of(node, function.__globals__)
        is_ours = inspect.isfunction(called) and called.__module__.startswith("xword_cp.")
        if is_ours and called not in sizes:
            sizes_from(called, sizes)
    return sizes


def value_of(node, names):
    """What `name` or `module.name` stands for, or None."""
    if isinstance(node, ast.Attribute) and inspect.ismodule(module := value_of(node.value, names)):
        return getattr(module, node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def test_a_first_solve_compiles_no_more_code_than_before():
    sizes = sizes_from(step, {})
    total = sum(sizes.values())
    assert len(sizes) > 50, "the walk has lost its way"
    assert total <= MOST_NODES
