"""What Rust prints to standard error when it panics."""

_SIGN = b" panicked at "
_THREAD = b"thread '"
_BYTES_KEPT = 1000
_ADVICE = b"note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n"


def last_panic(stderr: bytes, new_bytes: int) -> bytes:
    """Its line and the start of its message, if the newest bytes may have added to them."""
    sign = stderr.rfind(_SIGN, -(new_bytes + _BYTES_KEPT))
    if sign < 0:
        return b""
    line_start = stderr.rfind(b"\n", 0, sign) + 1
    start = stderr.rfind(_THREAD, line_start, sign)
    return stderr[start : start + _BYTES_KEPT] if start >= 0 else b""


def without_advice(stderr: bytes) -> bytes:
    """The judge sets that variable itself, so following the advice would do nothing."""
    return stderr.replace(_ADVICE, b"")
