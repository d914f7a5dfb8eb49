// The checks of the LLVM recipes.
def newClang = prefix / 'bin/clang'

check('LLVM') {
    run prefix / 'bin/llvm-config', '--version', prints: version
    run prefix / 'bin/llc', stdin: 'define i32 @answer() { ret i32 42 }', prints: 'answer:'
}

if (clang) {
    def linker = 'lld' in projects ? ['-fuse-ld=lld'] : []
    check('C++') { compileAndRun 'hello.cpp', '-pthread', linker, compiler: prefix / 'bin/clang++', prints: 'caught 42' }

    def assemble = [newClang, '-O2', '-S', '-o', '-', '-nogpulib', file('kernel.c')]
    if (nvptx) check('PTX') { run assemble, '--target=nvptx64-nvidia-cuda', '-march=sm_80', prints: 'mul.rn.f32' }
    if (amdgpu) check('GCN') { run assemble, '--target=amdgcn-amd-amdhsa', '-mcpu=gfx908', prints: 'v_mul_f32' }
}

if (openmp) {
    check('OpenMP') {
        files 'lib/libomp.so', 'lib/clang/*/include/omp.h'
        compileAndRun 'hello.c', '-fopenmp', compiler: newClang, prints: '3 threads'
    }
}

if (offload) {
    def offloaded = { architecture, visible ->
        compileAndRun 'offload.c', '-fopenmp', "--offload-arch=${architecture}", compiler: newClang,
            env: [OMP_TARGET_OFFLOAD: visible ? 'mandatory' : 'disabled'], prints: visible ? 'on the device' : 'on the host'
    }
    if (amdgpu) {
        check('offload for gfx908, with no GPU') { offloaded('gfx908', false) }
        check('offload to an AMD GPU', gpu: 'amd') { offloaded('native', true) }
    }
    if (nvptx) {
        // Linking for NVIDIA takes CUDA's ptxas and nvlink, so only a host with such a GPU is asked to.
        check { files 'lib/libomptarget-nvptx-sm_80.bc' }
        check('offload to an NVIDIA GPU', gpu: 'nvidia') { offloaded('native', true) }
    }
}
