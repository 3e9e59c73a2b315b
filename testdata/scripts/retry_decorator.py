"""Decorators for retrying, caching and deprecating."""
import functools, time, warnings

def retry(times, on):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            for attempt in range(1, times):
                try:
                    return function(*args, **kwargs)
                except on as error:
                    print(f"{function.__name__}: attempt {attempt}: {error}")
                    time.sleep(0.001 * 2**attempt)
            return function(*args, **kwargs)
        return wrapper
    return decorate

answers = iter([ConnectionError("reset"), TimeoutError("slow"), 21, 4])

@functools.lru_cache(maxsize=2)
@retry(3, OSError)
def rate(currency):
    """Look a rate up."""
    if isinstance(answer := next(answers), Exception):
        raise answer
    return answer

@warnings.deprecated("use rate()")
def old_rate():
    return rate("EUR")

with warnings.catch_warnings(record=True, action="always") as caught:
    print(rate("EUR"), old_rate(), functools.partial(rate, currency="USD")(), rate.cache_info(), rate.__doc__)
print([(w.category.__name__, str(w.message), w.lineno) for w in caught])
