"""Closed-loop load: each client sends its next job when its last has come back."""

import http.client
import json
import statistics
import time
import timeit
from concurrent.futures import ThreadPoolExecutor

ROUNDS = 3


class Client:
    """A lean HTTP client, as it shares the cores with what it measures."""

    def __init__(self, port, token=None):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._headers = {"Content-Type": "application/json"}
        self._headers["Authorization"] = f"Bearer {token or self.post('/api/guests', {})['token']}"

    def request(self, method, path, body=None):
        if self._connection.sock and time.monotonic() - self._used > 2:
            self._connection.close()  # The server drops idle connections.
        self._connection.request(method, path, body, self._headers)
        response = self._connection.getresponse()
        content = response.read()
        self._used = time.monotonic()
        assert response.status in (200, 202), (path, response.status, content)
        return content

    def close(self):
        self._connection.close()

    def post(self, path, body):
        return json.loads(self.request("POST", path, json.dumps(body).encode()))


def took_ms(job):
    """With this process's collector off, which would otherwise add a pause to a call here and there."""
    return timeit.timeit(job, number=1) * 1000


def repeat(job, seconds):
    """How long each run of `job` took."""
    durations, deadline = [], time.perf_counter() + seconds
    while (started := time.perf_counter()) < deadline:
        job()
        durations.append(time.perf_counter() - started)
    return durations


def throughput(jobs, seconds):
    """Jobs a second, with all of `jobs` looping at once."""
    started = time.perf_counter()
    with ThreadPoolExecutor(len(jobs)) as threads:
        done = sum(len(durations) for durations in threads.map(lambda job: repeat(job, seconds), jobs))
    return done / (time.perf_counter() - started)


def median_ms(job, seconds):
    return statistics.median(repeat(job, seconds)) * 1000


def side_by_side(*measures):
    """The median of each measure over rounds in which they take turns, so that drift hits them alike."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [statistics.median(figures) for figures in zip(*rounds, strict=True)]


def faster(work, our_ms, against, their_ms):
    return work, f"{our_ms:.1f} ms", against, f"{their_ms:,.0f} ms", f"{their_ms / our_ms:.1f}x faster"
