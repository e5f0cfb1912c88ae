"""Say why a request failed. The HTTP libraries' own messages are long, and can quote headers and proxy passwords."""

from http.client import responses
from ssl import SSLCertVerificationError


def cause_of(error: BaseException) -> str:
    while not _is_from_socket(error) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return getattr(error, "strerror", None) or f"the connection failed ({type(error).__name__})"


def status_text(status: int) -> str:
    return f"{status} {responses.get(status, '')}".strip()


def _is_from_socket(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno is not None
