"""A TCP proxy on loopback that counts what the server sends: pages, workers and sockets alike."""

import select
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import Any


class Meter(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        self.port = port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._sizes: list[int] = []
        Thread(target=self.serve_forever, daemon=True).start()

    @property
    def received(self) -> int:
        return sum(self._sizes)

    def finish_request(self, request: Any, client_address: Any) -> None:
        with socket.create_connection(("127.0.0.1", self.port)) as far, suppress(OSError):
            while True:
                for source in select.select([request, far], [], [])[0]:
                    if not (data := source.recv(65536)):
                        return
                    if source is far:
                        self._sizes.append(len(data))
                    (request if source is far else far).sendall(data)

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()
