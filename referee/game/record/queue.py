"""Writes the record on a thread of its own, and holds back what must not come before it."""

from referee.files.output_queue import Backpressure, Job, OutputQueue, run_each
from referee.game.progress import Recorder
from referee.game.record.entries import Entry


class RecordQueue:
    """It loses nothing: while it has no room, the game is paused."""

    def __init__(self, writer: Recorder, size: int, backpressure: Backpressure) -> None:
        self._writer = writer
        self._jobs: list[Job] = []
        self._queue = OutputQueue[Entry | Job]("record", self._write, size, backpressure)

    def has_room(self) -> bool:
        return self._queue.has_room()

    def append(self, *entries: Entry) -> bool:
        self._queue.put(*entries)
        return False

    def after_sync(self, job: Job) -> None:
        """The job runs on the record's thread, once every entry before it is on the disk."""
        self._queue.put(job)

    def close(self) -> None:
        self._queue.close(whole=True)
        self._writer.close()  # which saves elsewhere what the disk never took
        self._run_jobs()

    def _write(self, items: list[Entry | Job]) -> None:
        self._jobs += [item for item in items if callable(item)]
        synced = self._writer.append(*(item for item in items if not callable(item)))
        while not synced and self._queue.wait_to_retry():
            synced = self._writer.append()
        if synced:
            self._run_jobs()

    def _run_jobs(self) -> None:
        jobs, self._jobs = self._jobs, []
        run_each(jobs)
