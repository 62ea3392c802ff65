"""Runs a lesson's Python for wana, which starts it with `python -c`.

A request on standard input is three lines (`program` or `cell`, a file name, a length in bytes) and then the code.
What the code prints goes to standard output, followed by a reply on one line: MARK, and then `=` and a cell's last
value with NUL for its line ends, or an error in JSON, or nothing. A program's process then ends;
a cell's waits for the next request.

Every program pays for this file's imports, so those that only errors need are made late.
"""

import _signal  # type: ignore[import-not-found]  # `signal` itself imports `enum`, which is slow
import os
import sys

MARK = b"\0wana-reply\0"

# The code of each request by its file name, for tracebacks.
sources: "dict[str, str]" = {}
# Given back to describe an error, which may be the lack of memory.
reserve: "list[bytes]" = []


def limit_memory(mebibytes: int) -> None:
    try:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20, mebibytes << 20))
    except (ImportError, OSError, OverflowError, ValueError):
        pass  # The system has no such limit, or already sets a lower one.


def run_cell(code: str, name: str, scope: "dict[str, object]") -> bytes:
    """Runs code as a notebook does, and replies with the value of a last expression."""
    import _ast

    tree = compile(code, name, "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(tree, _ast.Module)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, _ast.Expr):
        exec(compile(tree, name, "exec"), scope)
        return b""
    tree.body.pop()
    exec(compile(tree, name, "exec"), scope)
    value = eval(compile(_ast.Expression(last.value), name, "eval"), scope)
    return b"" if value is None else b"=" + repr(value).encode(errors="replace").replace(b"\n", b"\0")


def describe(error: BaseException) -> bytes:
    """The error's kinds, message, traceback and frames. A frame's columns count bytes."""
    # A lesson's own `token.py` must not stand in for a module that is needed here.
    lesson_path = sys.path
    sys.path = [folder for folder in lesson_path if folder != scratch]
    try:
        import json
        import linecache
        import traceback
    finally:
        sys.path = lesson_path

    for name, code in sources.items():
        linecache.cache[name] = (len(code), None, [line + "\n" for line in code.split("\n")], name)
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    frames = [
        (frame.filename, frame.name, frame.lineno, getattr(frame, "colno", None), end_column(frame))
        for frame in traceback.extract_tb(trace)
    ]
    text = traceback.format_exception(type(error), error, trace)
    message = "".join(traceback.format_exception_only(type(error), error))
    if isinstance(error, SyntaxError):
        column = len((error.text or "")[: max((error.offset or 1) - 1, 0)].encode())
        frames.append((error.filename or "", "", error.lineno, column, None))
        message = f"{type(error).__name__}: {error.msg}"
    kinds = [kind.__name__ for kind in type(error).__mro__]
    reply = {"kinds": kinds, "message": message.strip(), "traceback": "".join(text), "frames": frames}
    reply["known_names"] = known_names(error)
    return json.dumps(reply, ensure_ascii=False).encode(errors="replace")


def known_names(error: BaseException) -> "list[str]":
    """The names that a misspelt variable or attribute may stand for."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if isinstance(error, NameError) and trace:
        return [*trace.tb_frame.f_locals, *trace.tb_frame.f_globals, *trace.tb_frame.f_builtins]
    if isinstance(error, AttributeError) and hasattr(error, "obj"):
        return dir(error.obj)
    return []


def end_column(frame: object) -> "int | None":
    on_one_line = getattr(frame, "end_lineno", None) == getattr(frame, "lineno", None)
    return getattr(frame, "end_colno", None) if on_one_line else None


def attempt(is_program: bool, name: str, scope: "dict[str, object]") -> bytes:
    try:
        reserve[:] = [bytes(8 << 20)]
        try:
            _signal.signal(_signal.SIGINT, _signal.default_int_handler)
            if not is_program:
                return run_cell(sources[name], name, scope)
            scope["__file__"] = sys.argv[0] = name
            exec(compile(sources[name], name, "exec"), scope)
        finally:
            _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
    except BaseException as error:
        reserve.clear()
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            return describe(error)
    return b""


def serve() -> None:
    del sys.path[0]  # The scratch folder, where a lesson may have its own `resource.py`.
    limit_memory(int(sys.argv.pop()))
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.path.insert(0, scratch)
    main = sys.modules["__main__"] = type(sys)("__main__")
    process = os.getpid()
    while mode := requests.readline().strip():
        name = requests.readline().decode().removesuffix("\n")
        sources[name] = requests.read(int(requests.readline())).decode()
        sys.path_importer_cache.pop(scratch, None)  # The folder may have a new file to import.
        reply = attempt(mode == b"program", name, vars(main))
        if os.getpid() != process:
            return  # The code forked, and this is its child.
        replies.write(MARK + reply + b"\n")
        replies.flush()
        if mode == b"program":
            return


scratch = os.getcwd()
serve()
