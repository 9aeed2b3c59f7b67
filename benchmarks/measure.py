"""Timing a whole process, with the memory of all its children."""

import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # the peak over all processes, with shared pages counted once
    output: str


def _own_share(process):
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


def measure(*command, folder):
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = psutil.Popen(
            list(map(str, command)),
            cwd=folder,
            stdout=output,
            stderr=errors,
        )
        peak, real_peak, polls = 0, 0, 0
        while process.poll() is None:
            if polls % 40 == 0:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    resident = sum(member.memory_info().rss for member in family)
                    if resident > peak:
                        peak, real_peak = resident, max(real_peak, sum(map(_own_share, family)))
            polls += 1
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(f"{command} failed:\n{errors.read()}")
        return Measurement(seconds, real_peak / 1e6, output.read())
