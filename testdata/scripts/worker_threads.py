"""Share jobs among threads."""
import math, queue, threading

jobs, results, lock, ready = queue.Queue(maxsize=4), {}, threading.Lock(), threading.Barrier(3)

def work():
    ready.wait()
    for n in iter(jobs.get, None):
        factors = [d for d in range(2, math.isqrt(n) + 1) if n % d == 0]
        with lock:
            results[n] = factors

threads = [threading.Thread(target=work, name=f"worker-{i}") for i in range(3)]
for thread in threads:
    thread.start()
for job in [*range(1000, 1040), None, None, None]:
    jobs.put(job)
for thread in threads:
    thread.join()
print([n for n in sorted(results) if not results[n]], threading.active_count(), threads[0].name, threads[0].is_alive())
try:
    jobs.get(timeout=0.01)
except queue.Empty:
    print("nothing left")
