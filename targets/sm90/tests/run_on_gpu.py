#!/usr/bin/env python3
"""Runs the cubins of the two examples through the CUDA driver, and compares their results with the CPU's.

    run_on_gpu.py SAXPY.cubin WGMMA.cubin

It needs an H100 or H200, and a driver for CUDA 13.
"""

from __future__ import annotations

import ctypes
import random
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Union

Argument = Union[ctypes.c_uint32, ctypes.c_float, ctypes.c_uint64]


class Gpu:
    """The first device, with its primary context."""

    def __init__(self) -> None:
        try:
            self.driver = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            sys.exit(f"there is no CUDA driver: {error}")
        device, context = ctypes.c_int(), ctypes.c_void_p()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", ctypes.byref(device), 0)
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
        self.call("cuCtxSetCurrent", context)

    def call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.driver, function)(*arguments):
            name = ctypes.c_char_p()
            self.driver.cuGetErrorName(status, ctypes.byref(name))
            sys.exit(f"{function}: {(name.value or b'error').decode()} ({status})")

    def upload(self, kind: str, values: Sequence[float]) -> ctypes.c_uint64:
        data, pointer = struct.pack(f"<{len(values)}{kind}", *values), ctypes.c_uint64()
        self.call("cuMemAlloc_v2", ctypes.byref(pointer), ctypes.c_size_t(len(data)))
        self.call("cuMemcpyHtoD_v2", pointer, data, ctypes.c_size_t(len(data)))
        return pointer

    def download(self, pointer: ctypes.c_uint64, count: int) -> list[float]:
        values = (ctypes.c_float * count)()
        self.call("cuMemcpyDtoH_v2", values, pointer, ctypes.c_size_t(ctypes.sizeof(values)))
        return list(values)

    def launch(self, cubin: Path, name: str, blocks: int, threads: int, *arguments: Argument) -> None:
        module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
        self.call("cuModuleLoadData", ctypes.byref(module), cubin.read_bytes())
        self.call("cuModuleGetFunction", ctypes.byref(kernel), module, name.encode())
        pointers = (ctypes.c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        self.call("cuLaunchKernel", kernel, blocks, 1, 1, threads, 1, 1, 0, None, pointers, None)
        self.call("cuCtxSynchronize")


def small_numbers(count: int) -> list[float]:
    """Sums of their products are exact in any order."""
    return [float(random.randint(-16, 16)) for _ in range(count)]


def compare(name: str, found: Sequence[float], expected: Sequence[float]) -> None:
    wrong = [index for index, (ours, theirs) in enumerate(zip(found, expected)) if ours != theirs]
    if wrong:
        sys.exit(f"{name}: {len(wrong)} values differ; [{wrong[0]}] is {found[wrong[0]]}, not {expected[wrong[0]]}")
    print(f"{name}: all {len(expected)} values agree")


def check_saxpy(gpu: Gpu, cubin: Path) -> None:
    # The arrays are longer than `count`, so that a store past the bound shows.
    count, factor = 100_003, 2.5
    x, y = small_numbers(count + 1000), small_numbers(count + 1000)
    result = gpu.upload("f", y)
    gpu.launch(cubin, "saxpy", 7, 256, ctypes.c_uint32(count), ctypes.c_float(factor), gpu.upload("f", x), result)
    compare("saxpy", gpu.download(result, len(y)), [factor * x[i] + y[i] for i in range(count)] + y[count:])


def check_wgmma(gpu: Gpu, cubin: Path) -> None:
    a, b = small_numbers(64 * 16), small_numbers(8 * 16)
    result = gpu.upload("f", [float("nan")] * (64 * 8))
    gpu.launch(cubin, "wgmma", 1, 128, gpu.upload("e", a), gpu.upload("e", b), result)
    product = [sum(a[16 * m + k] * b[16 * n + k] for k in range(16)) for m in range(64) for n in range(8)]
    compare("wgmma", gpu.download(result, len(product)), product)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    random.seed(1)
    gpu = Gpu()
    check_saxpy(gpu, Path(sys.argv[1]))
    check_wgmma(gpu, Path(sys.argv[2]))


if __name__ == "__main__":
    main()
