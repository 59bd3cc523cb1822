"""A relay on loopback between the browser and the site, which a test can cut as a cellar would.

A browser's own offline switch leaves a service worker online, so it would prove nothing about a reload.
"""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, site_url):
        self._site = ("127.0.0.1", urlsplit(site_url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.passes_requests = self.passes_answers = True
        self.lost_answers = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser = self._listener.accept()[0]
                site = socket.create_connection(self._site)
                for ends in ((browser, site, False), (site, browser, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, destination, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                if not (self.passes_answers if is_answer else self.passes_requests):
                    self.lost_answers += is_answer
                    break
                destination.sendall(data)
        with suppress(OSError):
            destination.shutdown(socket.SHUT_RDWR)
        source.close()
