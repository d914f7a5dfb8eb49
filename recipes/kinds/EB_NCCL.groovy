kind 'EB_NCCL', extend: ['ConfigureMake', 'nvidia-gpus'], versions: '2.12..<3'
about "NVIDIA's library for communication between GPUs"

// With no GPUs named, its makefile builds for all that CUDA knows.
def codes = nvidiaGpus().collect { it.replace('.', '') }.collect { "-gencode=arch=compute_${it},code=sm_${it}" }

skip 'configure'
stage {
    // The build writes the prefix into nccl.pc.
    vars PREFIX: prefix
    if (codes) targets "NVCC_GENCODE=${codes.join(' ')}"
    // A site's own module may not set it.
    if (deps.has('CUDA') && !deps.has('CUDA', external: false)) env CUDA_HOME: deps['CUDA'].root
    after('install') { copy 'LICENSE.txt', into: prefix }
}

check { files 'include/nccl.h', 'lib/libnccl.so', 'lib/libnccl_static.a', 'lib/pkgconfig/nccl.pc' }
module { prependPath 'NCCL_HOME', prefix }
