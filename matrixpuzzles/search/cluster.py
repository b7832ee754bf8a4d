"""A Dask cluster as an executor, whose every failure is a clear error."""

import asyncio
import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NoReturn, ParamSpec, TypeVar
from uuid import uuid4

from ..errors import PuzzleError, quoted
from . import remote

try:
    import distributed
    from distributed.comm import get_address_host_port
except ImportError:
    raise PuzzleError(
        '--cluster needs Dask: in the project\'s folder, run pip install ".[cluster]"'
    ) from None

P = ParamSpec("P")
T = TypeVar("T")

_CONNECTING_SECONDS = 5.0  # at the start, for the scheduler and then for a first worker
_OUTAGE_SECONDS = 20.0  # later on, when workers may be restarting and there is work to lose
_WATCH_SECONDS = 0.5
_CLOSING_SECONDS = 1.0


class _Call:
    """It makes its call when it is unpickled.

    A task is then `pickle.loads` of some bytes, so the scheduler needs no copy of this package, and
    a worker that has none fails with a plain ImportError.
    """

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class Cluster(Executor):
    """Dask's own executor waits for ever where there is no worker. Get this one from `connect`."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.threads = 0  # of all workers, as last seen
        self._client: Any = None
        self._watch: asyncio.Task[NoReturn]
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="cluster", daemon=True)
        self._thread.start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        task = pickle.dumps(partial(fn, *args, **kwargs))
        return self._start(self._run(pickle.dumps(_Call(remote.perform, remote.edition(), task))))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler calls off the tasks of a client that has left."""
        with suppress(Exception):
            self._start(self._leave()).result(2 * _CLOSING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(_CLOSING_SECONDS)
        if not self._thread.is_alive():
            self._loop.close()

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _join(self) -> None:
        try:
            async with asyncio.timeout(_CONNECTING_SECONDS):
                self._client = distributed.Client(
                    self.address, asynchronous=True, set_as_default=False, timeout=_OUTAGE_SECONDS
                )
                await self._client
        except (TimeoutError, MemoryError):  # Dask takes another protocol's first word for a length
            raise self.error("no Dask scheduler answers there") from None
        except Exception as error:
            reason = quoted(str(error), 120)
            raise self.error(f"no Dask scheduler answers there: {reason}") from None
        await self._find_workers(_CONNECTING_SECONDS)
        self._watch = asyncio.create_task(self._keep_watch())
        probe = pickle.dumps(_Call(remote.edition))
        editions = await self._watched(self._client.run(pickle.loads, probe, on_error="return"))
        for worker, found in editions.items():
            if not isinstance(found, OSError):  # one that has just gone gets no work
                self._require_edition(worker, found)

    async def _find_workers(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while True:
            try:
                threads = await asyncio.wait_for(self._client.nthreads(), _OUTAGE_SECONDS)
            except Exception:
                raise self._lost() from None
            if threads:
                self.threads = sum(threads.values())
                return
            if time.monotonic() > deadline:
                raise self.error("the scheduler has no workers: start some with dask worker")
            await asyncio.sleep(_WATCH_SECONDS / 5)

    async def _keep_watch(self) -> NoReturn:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            await self._find_workers(_OUTAGE_SECONDS)

    async def _watched(self, awaitable: Any) -> Any:
        """Its result, unless the watch ends first with an error."""
        task = asyncio.ensure_future(awaitable)
        try:
            await asyncio.wait([task, self._watch], return_when=asyncio.FIRST_COMPLETED)
            return (task if task.done() else self._watch).result()
        except (CancelledError, OSError):
            raise self._lost() from None
        finally:
            task.cancel()

    async def _run(self, call: bytes) -> Any:
        if self._client.status != "running":
            raise self._lost()
        # With no fifo_timeout, the tasks are begun in the order in which they are needed.
        key = f"matrixpuzzles-{uuid4().hex}"
        future = self._client.submit(pickle.loads, call, key=key, fifo_timeout=0)
        try:
            worker, found, outcome = pickle.loads(await self._watched(future))
        except ImportError as error:
            if (error.name or "").partition(".")[0] != "matrixpuzzles":
                raise
            worker, found, outcome = "that joined last", error, None
        except distributed.KilledWorker:
            cause = "one task has ended worker after worker, perhaps for lack of memory"
            raise self.error(cause) from None
        finally:
            future.release()
        self._require_edition(worker, found)
        if isinstance(outcome, PuzzleError):
            raise outcome
        return outcome

    async def _leave(self) -> None:
        if self._client:
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _CLOSING_SECONDS)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _require_edition(self, worker: str, found: object) -> None:
        ours = remote.edition()
        if isinstance(found, ImportError) and found.name == "matrixpuzzles":
            raise self.error(f"the worker {worker} lacks Matrix Puzzles: install {ours} there")
        if found != ours:
            theirs = found if isinstance(found, str) else "one that cannot work for a cluster"
            raise self.error(
                f"the worker {worker} has another version of Matrix Puzzles: {theirs}, "
                f"where this is {ours}"
            )

    def _lost(self) -> PuzzleError:
        return self.error("the connection to the scheduler is lost")

    def error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, source=self.address)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """The cluster of that scheduler, once it is known to have workers, all of this version."""
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not (host and 0 < port < 2**16):
        raise PuzzleError(f"{quoted(address)} is not a scheduler's address, like tcp://HOST:8786")
    # Dask logs with tracebacks what it recovers from, and what is reported here anyway.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module=r"distributed\.")
    with Cluster(address) as cluster:
        cluster._start(cluster._join()).result()
        yield cluster
