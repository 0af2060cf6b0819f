#!/usr/bin/env python3
"""Runs the cubins that `examples/cubins/gpu.rs` has put in a folder through the CUDA driver.

    run_on_gpu.py [--dry-run] FOLDER

saxpy.cubin, wgmma.cubin and those of the `jit` example's jobs must compute what the CPU does. placed.cubin is
ptxas.cubin with our control codes, and each of its kernels must compute what that of ptxas does. This needs
an H100 or H200, and a driver for CUDA 13. `--dry-run` needs neither: it only checks the files.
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
# The `jit` example's jobs, with their elements or their tiles.
FUSED = {"fused-f16": "e", "fused-f32": "f"}
MATMUL = {"matmul-2x2": (2, 2), "matmul-1x3": (1, 3)}
TABLE = [1, 2, 3, 5, 8, 13, 21, -34]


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

    def launch(self, cubin: Path, name: str, blocks: int, threads: int, *arguments: Argument, rows: int = 1) -> None:
        module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
        self.call("cuModuleLoadData", ctypes.byref(module), cubin.read_bytes())
        self.call("cuModuleGetFunction", ctypes.byref(kernel), module, name.encode())
        pointers = (ctypes.c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        self.call("cuLaunchKernel", kernel, blocks, rows, 1, threads, 1, 1, 0, None, pointers, None)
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


def check_fused(gpu: Gpu, cubin: Path, kind: str) -> None:
    count, blocks = 100_003, 391
    x, y = small_numbers(256 * blocks), small_numbers(256 * blocks)
    out, sums = gpu.upload(kind, [-1.0] * len(x)), gpu.upload("f", [-1.0] * blocks)
    gpu.launch(cubin, "fused", blocks, 256, gpu.upload(kind, x), gpu.upload(kind, y), out, sums, ctypes.c_uint32(count))
    values = [max(0.0, x[i] * TABLE[i & 7] + y[i] / 2) for i in range(count)]
    found = bytes(map(int, gpu.download(out, len(x) * struct.calcsize(kind), ctypes.c_uint8)))
    compare(cubin.stem, struct.unpack(f"<{len(x)}{kind}", found), values + [-1.0] * (len(x) - count))
    compare(f"{cubin.stem}'s sums", gpu.download(sums, blocks), [sum(values[at : at + 256]) for at in range(0, count, 256)])


def check_matmul(gpu: Gpu, cubin: Path, rows: int, columns: int) -> None:
    m, n, k = 2 * 16 * rows, 3 * 16 * columns, 80
    a, b = small_numbers(m * k), small_numbers(n * k)
    result = gpu.upload("f", [float("nan")] * (m * n))
    sizes = ctypes.c_uint32(n), ctypes.c_uint32(k)
    gpu.launch(cubin, "matmul", 3, 32, gpu.upload("e", a), gpu.upload("e", b), result, *sizes, rows=2)
    product = [sum(a[i * k + at] * b[j * k + at] for at in range(k)) / 4 for i in range(m) for j in range(n)]
    compare(cubin.stem, gpu.download(result, m * n), product)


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
    for name in ("saxpy", "wgmma", *FUSED, *MATMUL):
        if name.partition("-")[0] not in kernels_of(folder / f"{name}.cubin"):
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
        sys.exit(f"{options.folder} does not have the cubins: {error}")
    if options.dry_run:
        return
    random.seed(1)
    gpu = Gpu()
    check_saxpy(gpu, options.folder / "saxpy.cubin")
    check_wgmma(gpu, options.folder / "wgmma.cubin")
    for job, kind in FUSED.items():
        check_fused(gpu, options.folder / f"{job}.cubin", kind)
    for job, tiles in MATMUL.items():
        check_matmul(gpu, options.folder / f"{job}.cubin", *tiles)
    check_control_codes(gpu, options.folder, names)


if __name__ == "__main__":
    main()
