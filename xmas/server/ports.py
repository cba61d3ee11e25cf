import errno
import os
import socket

from xmas.config.environment import SetupError

BACKLOG = 1024  # after a restart, every phone connects at once


def claim(host: str, port: int) -> str:
    """Fail now, before anything is migrated, if the port cannot be had. Returns the host's IP."""
    if not 0 < port < 65536:
        raise SetupError(f"There is no port {port}. Give --port a number from 1 to 65535.")
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family) as probe:
            if os.name == "posix":  # on Windows this would let us share a port that is in use
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error) from None
    return str(address[0])


def cannot_listen(host: str, port: int, error: Exception) -> SetupError:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else 8000
        return SetupError(f"Port {port} is in use. Stop what is using it, or add --port {other}.")
    if number == errno.EACCES:
        return SetupError(f"You may not use port {port}. Use --port 8000, with a proxy in front.")
    return SetupError(f"{host} is not an address of this machine. Leave out --host, or use --lan.")
