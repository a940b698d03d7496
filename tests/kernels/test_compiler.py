"""A compile is announced, and can be stopped at any moment."""

import pytest

pytestmark = pytest.mark.slow

COMMAND = """
import io, sys
from pipsmith.cli import app
from tiny.kernel import score

app.app.command("score")(lambda: print(score(10), score(0.5)))
sys.stderr = errors = io.StringIO()
errors.isatty = lambda: True
{before}
try:
    app.main(["score"])
except SystemExit as ending:
    print(ending.code, repr(errors.getvalue()))
"""
NOTICE = "'Compiling for first use, which can take half a minute. Ctrl-C stops.\\n'"

INTERRUPT_IN_LLVM = """
import signal
from numba.core.codegen import JITCodeLibrary

hook, sent = JITCodeLibrary._object_compiled_hook, []
def interrupting(*values):
    if not sent and "plus_bonus" in str(values[0]):
        sent.append(True)
        signal.raise_signal(signal.{name})
    hook(*values)

from numba.core.registry import cpu_target
engine = cpu_target.target_context.codegen()._engine
engine.set_object_cache(interrupting, JITCodeLibrary._object_getbuffer_hook)
signal.signal(signal.{name}, signal.default_int_handler)
"""


def test_a_command_says_once_that_it_is_compiling_and_nothing_when_it_is_not(python):
    code = COMMAND.format(before="")
    assert python(code) == f"22 3.0\n0 {NOTICE}"
    assert python(code) == "22 3.0\n0 ''"


def test_a_script_that_reads_standard_error_is_told_nothing(python):
    assert python(COMMAND.format(before="del errors.isatty")) == "22 3.0\n0 ''"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_in_one_of_llvm_s_callbacks_ends_the_command_quietly(python, name):
    code = COMMAND.format(before=INTERRUPT_IN_LLVM.format(name=name))
    assert python(code) == f"130 {NOTICE}"


def test_a_watcher_can_stop_a_compile_and_the_kernel_still_works(python):
    code = """
from pipsmith.core.compiling import watching
from tiny.kernel import score
calls = []
def watcher():
    calls.append(None)
    if len(calls) == 30:
        raise KeyboardInterrupt
try:
    with watching(watcher):
        score(10)
except KeyboardInterrupt:
    print(len(score.signatures), score(10), len(calls))
"""
    assert python(code) == "0 22 30"


def test_a_kernel_compiles_on_any_thread(python):
    code = """
from concurrent.futures import ThreadPoolExecutor
from tiny.kernel import score
print(*ThreadPoolExecutor(3).map(score, [10, 0.5, 20]))
"""
    assert python(code) == "22 3.0 42"
