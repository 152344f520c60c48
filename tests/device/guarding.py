"""For the tests of the owner's page that show what each guard prevents."""

import socket
from contextlib import contextmanager

import pytest


def always(*arguments):
    return True


def never(*arguments):
    return False


def guard(target, switched_off, *, on, off):
    """Makes two tests of an attempt: what it returns as things are, and with `target` switched off."""

    def as_test(attempt):
        @pytest.mark.parametrize("is_on", [True, pytest.param(False, marks=pytest.mark.slow)])
        def test(owned, mocker, is_on):
            if not is_on:
                mocker.patch(target, switched_off)
            assert attempt(owned, mocker) == (on if is_on else off)

        return test

    return as_test


@contextmanager
def announced(phone, path, length):
    """Sends only the head of a post, and gives the status. The server says 100 when it begins to read the body."""
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {phone.token}\r\n"
    with socket.create_connection(("127.0.0.1", phone.port), timeout=30) as connection:
        connection.sendall(f"{head}Content-Length: {length}\r\nExpect: 100-continue\r\n\r\n".encode())
        yield int(connection.recv(1000).split()[1]), connection


def first_status(phone, path, length):
    with announced(phone, path, length) as (status, _connection):
        return status
