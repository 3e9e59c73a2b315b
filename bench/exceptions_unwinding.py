"""Roll back transactions as errors pass up through with and finally blocks."""


class BankError(Exception):
    pass


class Overdrawn(BankError):
    pass


class Transaction:
    def __init__(self, balances):
        self.balances = balances

    def __enter__(self):
        self.saved = self.balances[:]
        return self

    def __exit__(self, kind, error, traceback):
        if kind is not None:
            self.balances[:] = self.saved
        return False


def withdraw(balances, account, amount):
    if balances[account] < amount:
        raise Overdrawn(account, amount)
    balances[account] -= amount


def relay(balances, account, amount, hops, log):
    try:
        withdraw(balances, account, amount)
        following = (account + 3) % len(balances)
        balances[following] += amount
        if hops:
            relay(balances, following, amount + 35, hops - 1, log)
    except Overdrawn:
        log["unwound"] += 1
        raise
    finally:
        log["hops"] += 1


def main():
    balances = [100] * 8
    log = {"unwound": 0, "hops": 0, "failed": 0, "done": 0}
    for n in range(500000):
        try:
            with Transaction(balances):
                relay(balances, n % 8, n % 61, n % 7, log)
        except BankError:
            log["failed"] += 1
        else:
            log["done"] += 1
    print(balances, sorted(log.items()))


main()
