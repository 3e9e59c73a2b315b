"""Crawl a make-believe site with a few workers."""
import asyncio

SITE = {"/": ["/a", "/b", "/slow"], "/a": ["/b", "/c"], "/b": ["/missing"], "/c": []}

async def fetch(url):
    await asyncio.sleep(60 if url == "/slow" else 0)
    return SITE[url]

async def worker(queue, seen):
    while True:
        url = await queue.get()
        try:
            async with asyncio.timeout(0.01 if url == "/slow" else 60):
                links = await fetch(url)
            seen[url] = "ok"
            for link in links:
                if link not in seen:
                    seen[link] = None
                    queue.put_nowait(link)
        except (TimeoutError, KeyError) as error:
            seen[url] = repr(error)
        finally:
            queue.task_done()

async def main():
    queue, seen = asyncio.Queue(), {}
    await queue.put("/")
    workers = [asyncio.create_task(worker(queue, seen)) for _ in range(3)]
    await queue.join()
    for task in workers:
        task.cancel()
    print(await asyncio.gather(*workers, return_exceptions=True), sorted(seen.items()))
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(fetch(url)) for url in ("/a", "/x", "/slow")]
    except* KeyError as errors:
        print(repr(errors), [task.cancelled() for task in tasks], await asyncio.to_thread(len, SITE))

asyncio.run(main())
