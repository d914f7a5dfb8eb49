// The checks of the LLVM recipes and kinds.
def newClang = prefix / 'bin/clang'

check('LLVM') {
    run prefix / 'bin/llvm-config', '--version', prints: version.tokenize('-_')[0]
    run prefix / 'bin/llc', stdin: 'define i32 @answer() { ret i32 42 }', prints: 'answer:'
}

if (clang) {
    def linker = 'lld' in projects ? ['-fuse-ld=lld'] : []
    check('C++') { compileAndRun 'LLVM/hello.cpp', '-pthread', linker, compiler: prefix / 'bin/clang++', prints: 'caught 42' }

    def assemble = [newClang, '-O2', '-S', '-o', '-', '-nogpulib', file('LLVM/kernel.c')]
    if (nvptx) check('PTX') { run assemble, '--target=nvptx64-nvidia-cuda', '-march=sm_80', prints: 'mul.rn.f32' }
    if (amdgpu) check('GCN') { run assemble, '--target=amdgcn-amd-amdhsa', '-mcpu=gfx908', prints: 'v_mul_f32' }
}

if (openmp) {
    check('OpenMP') {
        anyFile 'lib/libomp.so', 'lib/*-linux-gnu/libomp.so'
        files 'lib/clang/*/include/omp.h'
        compileAndRun 'LLVM/hello.c', '-fopenmp', compiler: newClang, prints: '3 threads'
    }
}

if (offload) {
    def offloaded = { flags, where ->
        compileAndRun 'LLVM/offload.c', '-fopenmp', flags, compiler: newClang,
            env: [OMP_TARGET_OFFLOAD: where == 'host' ? 'disabled' : 'mandatory'], prints: "ran on the ${where}"
    }
    if (amdgpu) {
        // The program calls no maths function, so it does without ROCm's device libraries.
        def withoutRocm = ['-nogpulib', '-lomptarget.devicertl']
        check('offload for gfx908, with no GPU') { offloaded(['--offload-arch=gfx908'] + withoutRocm, 'host') }
        check('offload to an AMD GPU', gpu: 'amd') { offloaded(['--offload-arch=native'] + withoutRocm, 'device') }
    }
    if (nvptx) {
        // Linking for NVIDIA takes CUDA's ptxas and nvlink, so only a host with such a GPU is asked to.
        check { files 'lib/libomptarget-nvptx-sm_80.bc' }
        check('offload to an NVIDIA GPU', gpu: 'nvidia') { offloaded(['--offload-arch=native'], 'device') }
    }
}
