import ipaddress
import re

from django.conf import settings
from django.http import HttpRequest

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def client_network(request: HttpRequest) -> str | None:
    """Where a request comes from, or None behind proxies that were not counted: everyone shares their address."""
    proxies = settings.PROXY_COUNT
    if proxies is None and settings.PUBLIC_URL:
        return None
    # Each proxy appends the address that it saw. Whatever stands before those, the client wrote.
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    return _network(hops[-1 - (proxies or 0) :][0].strip()) or _network(hops[-1])


def _network(hop: str) -> str | None:
    if match := _WITH_PORT.fullmatch(hop):
        hop = match[1] or match[2]
    try:
        address = ipaddress.ip_address(hop)
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One subscriber has a whole /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
