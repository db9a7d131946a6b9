"""The kernel's machine code must stand alone on every system, or each run compiles it anew."""

from xword_cp.engine.kernel.jit import machine

# A loop like the kernel's own that set each number of an array to 1.0.
FILLING_LOOP = """
target triple = "TRIPLE"

define void @fill(ptr %numbers, i64 %length) {
start:
  br label %loop
loop:
  %index = phi i64 [0, %start], [%next, %loop]
  %number = getelementptr inbounds double, ptr %numbers, i64 %index
  store double 1.0, ptr %number
  %next = add nuw nsw i64 %index, 1
  %more = icmp slt i64 %next, %length
  br i1 %more, label %loop, label %end
end:
  ret void
}
"""


def test_a_loop_does_not_become_a_call_of_apples_c_library(monkeypatch):
    host, name, features = machine.processor()
    triple = f"{host.split('-')[0]}-apple-darwin21.6.0"
    monkeypatch.setattr(machine, "processor", lambda: (triple, name, features))
    code = machine.stand_alone(FILLING_LOOP.replace("TRIPLE", triple), "fill")
    assert b"_xword_cp_step" in code
    assert b"memset_pattern" not in code
