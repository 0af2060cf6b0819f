// The example's jobs, for clang. ELEMENT, ROWS and COLUMNS come from the command line.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KERNEL(threads) kernel __attribute__((reqd_work_group_size(threads, 1, 1))) void

#ifdef __NVPTX__
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define BLOCK(axis) __nvvm_read_ptx_sreg_ctaid_##axis()
#define BARRIER __nvvm_bar_sync(0)
#else
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define FENCE(order) __builtin_amdgcn_fence(order, "workgroup")
#define BARRIER FENCE(__ATOMIC_RELEASE), __builtin_amdgcn_s_barrier(), FENCE(__ATOMIC_ACQUIRE)
#endif

#ifdef ELEMENT
constant float TABLE[] = {1, 2, 3, 5, 8, 13, 21, -34};

KERNEL(256) fused(global const ELEMENT *x, global const ELEMENT *y, global ELEMENT *out, global float *sums, uint n) {
    local float terms[256];
    uint thread = THREAD, block = BLOCK(x);
    uint i = block * 256 + thread;
    float sum = 0;
    if (i < n) out[i] = sum = __builtin_fmaxf((float)x[i] * TABLE[i & 7] + (float)y[i] / 2, 0);
    terms[thread] = sum;
    for (uint rest = 128; rest; rest /= 2) {
        BARRIER;
        if (thread < rest) terms[thread] = sum += terms[thread + rest];
    }
    if (thread == 0) sums[block] = sum;
}
#else
#if __NVPTX__
// Two products of 16 by 8. The lanes hold other elements than on AMD, which changes only the addresses' arithmetic.
#define EACH 8
#define HALF(a, b0, b1, c0, c1, c2, c3)                                                                                \
    __asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"    \
          : "+f"(c0), "+f"(c1), "+f"(c2), "+f"(c3) : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1))
#define PRODUCT(a, b, c) ({                                                                                            \
    uint4 x = as_uint4(a), y = as_uint4(b);                                                                            \
    union { float8 all; float at[8]; } z = {c};                                                                        \
    HALF(x, y.x, y.y, z.at[0], z.at[1], z.at[2], z.at[3]);                                                             \
    HALF(x, y.z, y.w, z.at[4], z.at[5], z.at[6], z.at[7]);                                                             \
    z.all; })
#elif __GFX12__
#define EACH 8
#define PRODUCT(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)
#else
#define EACH 4
#define PRODUCT(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif
typedef half Halves __attribute__((ext_vector_type(EACH)));
typedef float Floats __attribute__((ext_vector_type(EACH)));

KERNEL(256 / EACH) matmul(global const half *a, global const half *b, global float *c, uint n, uint k) {
    uint lane = THREAD, within = lane % 16, part = lane / 16 * EACH;
    uint top = BLOCK(y) * ROWS * 16, left = BLOCK(x) * COLUMNS * 16;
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
