// The example's jobs, for clang. ELEMENT, ROWS and COLUMNS come from the command line.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KERNEL(threads) kernel __attribute__((reqd_work_group_size(threads, 1, 1))) void

#ifdef ELEMENT
constant float TABLE[] = {1, 2, 3, 5, 8, 13, 21, -34};

KERNEL(256) fused(global const ELEMENT *x, global const ELEMENT *y, global ELEMENT *out, global float *sums, uint n) {
    local float terms[256];
    uint thread = __builtin_amdgcn_workitem_id_x(), block = __builtin_amdgcn_workgroup_id_x();
    uint i = block * 256 + thread;
    float sum = 0;
    if (i < n) out[i] = sum = __builtin_fmaxf((float)x[i] * TABLE[i & 7] + (float)y[i] / 2, 0);
    terms[thread] = sum;
    for (uint rest = 128; rest; rest /= 2) {
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
        __builtin_amdgcn_s_barrier();
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
        if (thread < rest) terms[thread] = sum += terms[thread + rest];
    }
    if (thread == 0) sums[block] = sum;
}
#else
#if __GFX12__
#define EACH 8
#define PRODUCT(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)
#else
#define EACH 4
#define PRODUCT(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif
typedef half Halves __attribute__((ext_vector_type(EACH)));
typedef float Floats __attribute__((ext_vector_type(EACH)));

KERNEL(256 / EACH) matmul(global const half *a, global const half *b, global float *c, uint n, uint k) {
    uint lane = __builtin_amdgcn_workitem_id_x(), within = lane % 16, part = lane / 16 * EACH;
    uint top = __builtin_amdgcn_workgroup_id_y() * ROWS * 16, left = __builtin_amdgcn_workgroup_id_x() * COLUMNS * 16;
    Floats sums[ROWS][COLUMNS] = {};
    for (uint done = 0; done < k; done += 16)
        for (uint row = 0; row < ROWS; row++)
            for (uint column = 0; column < COLUMNS; column++)
                sums[row][column] = PRODUCT(*(global Halves *)(a + (top + row * 16 + within) * k + done + part),
                                            *(global Halves *)(b + (left + column * 16 + within) * k + done + part),
                                            sums[row][column]);
    for (uint row = 0; row < ROWS; row++)
        for (uint column = 0; column < COLUMNS; column++)
            for (uint at = 0; at < EACH; at++)
                c[(top + row * 16 + part + at) * n + left + column * 16 + within] = sums[row][column][at] / 4;
}
#endif
