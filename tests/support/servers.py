"""Starts programs on loopback, and stops them."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, port=None, cwd=None, **environment):
    """Yields the process, once it listens on `port`."""
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [str(part) for part in command], env=os.environ | environment, cwd=cwd, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 120
            while port and not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command} did not start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in [
                    psutil.Process(process.pid),
                    *psutil.Process(process.pid).children(recursive=True),
                ]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def app_server(*arguments, python=sys.executable, **environment):
    """Yields the app's address and its process."""
    port = free_port()
    with running(
        [python, "-m", "lnclens", "serve", "--no-browser", "--port", port, *arguments], port, **environment
    ) as process:
        yield f"http://127.0.0.1:{port}", process


@contextmanager
def gunicorn(**environment):
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "gunicorn",
        "--workers",
        2,
        "--threads",
        4,
        "--bind",
        f"127.0.0.1:{port}",
        "lnclens.wsgi:application",
    ]
    with running(command, port, **environment) as process:
        yield f"http://127.0.0.1:{port}", process
