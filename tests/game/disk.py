"""A disk that fills up under a file."""

import errno
import threading


class FullDisk:
    COMPLAINT = "No space left on device"

    def __init__(self, file, room=0, freed_by=None):
        self.file, self.room, self.freed_by = file, room, freed_by
        self.refused = threading.Event()

    def write(self, data):
        if self.freed_by and not self.freed_by.exists():
            return self.file.write(data)
        if not self.room:
            self.refused.set()
            raise OSError(errno.ENOSPC, self.COMPLAINT)
        written = self.file.write(data[: self.room])
        self.room -= written
        return written

    def __getattr__(self, name):
        return getattr(self.file, name)


def fill(writer, **disk):
    writer._file = FullDisk(writer._file, **disk)
    return writer._file
