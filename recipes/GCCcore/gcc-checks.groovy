// The checks of what gcc-steps.groovy built. assemblerPath is the folder of a binutils that the module does not load, or null.
def newGcc = prefix / 'bin/gcc'

// GCC writes for the assembler that it was built with, and the host's may be older.
def compiles = { title, actions ->
    check(title) {
        if (assemblerPath != null) prependPath 'PATH', assemblerPath
        actions()
    }
}

compiles('C') {
    run prefix / 'bin/cc', '-dumpfullversion', prints: version
    compileAndRun 'GCCcore/hello.c', '-O2', '-flto', '-fopenmp', compiler: newGcc, prints: '3 threads'
}
if ('c++' in languages) {
    compiles('C++') { compileAndRun 'GCCcore/hello.cpp', '-std=c++20', '-pthread', compiler: prefix / 'bin/g++', prints: 'caught 42' }
}
if (fortran) {
    compiles('Fortran') { compileAndRun 'GCCcore/hello.f90', compiler: prefix / 'bin/gfortran', prints: 'trace 29' }
}
if (isl) compiles('Graphite') { run newGcc, '-O2', '-floop-nest-optimize', '-c', file('GCCcore/hello.c') }
if (sanitizers) compiles('sanitizers') { compileAndRun 'GCCcore/hello.c', '-fopenmp', '-fsanitize=undefined', compiler: newGcc, prints: '3 threads' }

// Each probe must compile, hold device code, fall back on the host when it sees no GPU, and run on a GPU that is there.
def probe = { label, vendor, targets, flags ->
    [OpenMP: '-fopenmp', OpenACC: '-fopenacc'].each { model, modelFlag ->
        def program = scratch / "${model}-${label}"
        compiles("${model} for ${label}, with no GPU") {
            run newGcc, '-O2', modelFlag, flags, file('GCCcore/device-probe.c'), '-o', program
            run program, env: [CUDA_VISIBLE_DEVICES: '-1', ROCR_VISIBLE_DEVICES: '-1'], prints: '0 devices, sum 500500'
        }
        check {
            if (vendor == 'nvidia') deviceCode program, nvidia: targets
            else deviceCode program, amd: targets
        }
        check("${model} on ${label}", gpu: vendor, targets: targets) {
            run program, '--need-device', env: [ACC_DEVICE_TYPE: vendor == 'amd' ? 'radeon' : 'nvidia'], prints: 'computed on the device'
        }
    }
}

if (nvptx) probe('nvptx', 'nvidia', [], ['-foffload=nvptx-none'])
if (amdgcn) {
    gcnTargets.each { probe(it, 'amd', [it], ['-foffload=amdgcn-amdhsa', "-foffload-options=amdgcn-amdhsa=-march=${it}"]) }
}
