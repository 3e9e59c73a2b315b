import logging
import os
import unittest
from unittest import mock

import ledger
import pytest


@pytest.fixture(params=["ann", "bob"])
def account(request):
    account = ledger.Account(request.param, [100])
    yield account
    assert sum(account.entries) >= 0


@pytest.mark.parametrize("ways", range(1, 11))
@pytest.mark.parametrize("amount", [0, 1, 7, 10, 99, 100, 101, 999, 12345, 10**6, 2**64, 10**30, -1, -50])
def test_split(amount, ways):
    shares = ledger.split(amount, ways)
    assert sum(shares) == amount and max(shares) - min(shares) <= 1


@pytest.mark.parametrize("amount", range(-100, 100, 13))
def test_post(account, amount, capsys):
    account.post(amount)
    assert capsys.readouterr().out == f"posted {amount}\n"


class TestRefusals:
    def test_overdraft(self, account):
        with pytest.raises(ValueError, match=r"short of 1$"):
            account.post(-101)

    def test_empty(self, account):
        with pytest.warns(UserWarning):
            account.post(0)

    def test_warning_is_listed(self, account):
        account.post(0)

    @pytest.mark.xfail(raises=ZeroDivisionError, reason="nobody to pay")
    def test_no_ways(self):
        ledger.split(1, 0)

    @pytest.mark.skip(reason="not decided")
    def test_interest(self):
        pass


def test_files(tmp_path, monkeypatch, caplog, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("é")
    os.write(1, b"raw")
    logging.getLogger("bank").warning("%d left", 3)
    assert (os.listdir(), caplog.messages, capfd.readouterr().out) == (["a.txt"], ["3 left"], "raw")


class OldStyle(unittest.TestCase):
    def test_patch(self):
        with mock.patch("ledger.split", autospec=True, return_value=[]) as split:
            self.assertEqual(ledger.split(1, 2), [])
        split.assert_called_once_with(1, 2)


# The rest fail on purpose, to show the rewritten assertions.
@pytest.mark.parametrize(
    "got, want",
    [
        ([1, 2, 3], [1, 2, 4]),
        ({"a": 1, "b": 2}, {"a": 1, "c": 2}),
        ({1, 2}, {2, 3}),
        ("one\ntwo\nthree", "one\n2\nthree"),
        (b"abc", b"abd"),
        ((1, (2, 3)), (1, (2,))),
        (0.1 + 0.2, pytest.approx(0.4)),
        (ledger.Account("ann"), ledger.Account("ann", [1])),
        (None, 0),
        (range(3), range(4)),
    ],
)
def test_differences(got, want):
    assert got == want


def test_explained(account):
    assert len(ledger.split(5, 2)) > 2 or account.owner.upper() in ["ANN"], "too few"


def test_raises(account):
    account.post(5)
    account.post(-500)


def test_chained():
    try:
        ledger.split(1, 0)
    except ZeroDivisionError as error:
        raise RuntimeError("cannot split") from error


def test_missing_fixture(nothing):
    pass


def test_does_not_raise():
    with pytest.raises(KeyError):
        ledger.split(1, 1)
