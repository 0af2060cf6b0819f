#!/usr/bin/env python3
"""Runs the cubins that `examples/cubins/gpu.rs` has put in a folder through the CUDA driver.

    run_on_gpu.py [--dry-run] FOLDER

saxpy.cubin and wgmma.cubin must compute what the CPU does. placed.cubin is ptxas.cubin with our control codes, and
each of its kernels must compute what that of ptxas does. This needs an H100 or H200, and a driver for CUDA 13.
`--dry-run` needs neither: it checks the files, and stops before the driver is loaded.
"""

from __future__ import annotations

import argparse
import ctypes
import random
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Union

Argument = Union[ctypes.c_uint32, ctypes.c_float, ctypes.c_uint64]

CONTROL_CODE = (1 << 21) - 1 << 105
# What the kernels of run_on_gpu.ptx have.
THREADS, INPUTS, OUTPUTS = 128, 16, 4
# A warp that is alone issues as soon as its stalls allow, and many make memory slow.
GRIDS = (1, 1056)
REPEATS = 5
UNWRITTEN = 0xDEADBEEF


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

    def download(self, pointer: ctypes.c_uint64, count: int, kind: type = ctypes.c_float) -> list[float]:
        values = (kind * count)()
        self.call("cuMemcpyDtoH_v2", values, pointer, ctypes.c_size_t(ctypes.sizeof(values)))
        return list(values)

    def launch(self, cubin: Path, name: str, blocks: int, threads: int, *arguments: Argument) -> None:
        module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
        self.call("cuModuleLoadData", ctypes.byref(module), cubin.read_bytes())
        self.call("cuModuleGetFunction", ctypes.byref(kernel), module, name.encode())
        pointers = (ctypes.c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        self.call("cuLaunchKernel", kernel, blocks, 1, 1, threads, 1, 1, 0, None, pointers, None)
        self.call("cuCtxSynchronize")
        self.call("cuModuleUnload", module)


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


def kernels_of(cubin: Path) -> dict[str, list[int]]:
    """The instructions of each kernel."""
    elf = cubin.read_bytes()
    (table,), (count, strings) = struct.unpack_from("<Q", elf, 0x28), struct.unpack_from("<HH", elf, 0x3C)
    headers = [struct.unpack_from("<I20xQQ", elf, table + 64 * index) for index in range(count)]
    kernels = {}
    for name_at, start, size in headers:
        name = elf[headers[strings][1] + name_at :].partition(b"\0")[0].decode()
        if name.startswith(".text."):
            words = (elf[at : at + 16] for at in range(start, start + size, 16))
            kernels[name[len(".text.") :]] = [int.from_bytes(word, "little") for word in words]
    return kernels


def check_files(folder: Path) -> list[str]:
    """The kernels to compare. A comparison shows nothing unless they differ, and in their control codes alone."""
    for name in ("saxpy", "wgmma"):
        if name not in kernels_of(folder / f"{name}.cubin"):
            sys.exit(f"{name}.cubin lacks its kernel")
    theirs, ours = kernels_of(folder / "ptxas.cubin"), kernels_of(folder / "placed.cubin")
    if not theirs or theirs.keys() != ours.keys():
        sys.exit("ptxas.cubin and placed.cubin do not have the same kernels")
    for name, words in theirs.items():
        changes = [one ^ other for one, other in zip(words, ours[name]) if one != other]
        if len(words) != len(ours[name]) or not changes or any(change & ~CONTROL_CODE for change in changes):
            sys.exit(f"{name}: the two cubins must differ in control codes, and in nothing else")
        print(f"{name}: {len(changes)} of {len(words)} control codes differ")
    return list(theirs)


def check_control_codes(gpu: Gpu, folder: Path, names: Sequence[str]) -> None:
    inputs = gpu.upload("f", [random.uniform(0.01, 4) for _ in range(max(GRIDS) * THREADS * INPUTS)])

    def run(cubin: str, name: str, blocks: int) -> list[float]:
        count = blocks * THREADS * OUTPUTS
        outputs = gpu.upload("I", [UNWRITTEN] * count)
        gpu.launch(folder / cubin, name, blocks, THREADS, inputs, outputs)
        return gpu.download(outputs, count, ctypes.c_uint32)

    for name in names:
        for blocks in GRIDS:
            expected = run("ptxas.cubin", name, blocks)
            if len(set(expected)) < THREADS or run("ptxas.cubin", name, blocks) != expected:
                sys.exit(f"{name}: the results of ptxas's own code hardly vary, or do not repeat")
            found = [value for _ in range(REPEATS) for value in run("placed.cubin", name, blocks)]
            compare(f"{name} in {blocks} blocks", found, expected * REPEATS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dry-run", action="store_true")
    options = parser.parse_args()
    try:
        names = check_files(options.folder)
    except (OSError, struct.error) as error:
        sys.exit(f"{options.folder} does not have the four cubins: {error}")
    if options.dry_run:
        return
    random.seed(1)
    gpu = Gpu()
    check_saxpy(gpu, options.folder / "saxpy.cubin")
    check_wgmma(gpu, options.folder / "wgmma.cubin")
    check_control_codes(gpu, options.folder, names)


if __name__ == "__main__":
    main()
