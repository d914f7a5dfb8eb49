// XLA compiles kernels at run time and looks for CUDA's libdevice only in a few usual folders.
// The flag goes first, so that the user's own XLA_FLAGS stay, and win.
def pointXlaAt = { cudaRoot ->
    requiresPath cudaRoot / 'nvvm/libdevice/libdevice*.bc',
        problem: 'the CUDA root has no libdevice', fix: 'use a module with the whole CUDA toolkit'
    module { prependFlags XLA_FLAGS: "--xla_gpu_cuda_data_dir=${cudaRoot}" }
}
