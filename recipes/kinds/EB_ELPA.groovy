kind 'EB_ELPA', extend: ['ConfigureMake', 'mpi-runs'], versions: '2021.11..<2027'
about "ELPA's eigensolvers, without and with OpenMP, for the target's vector units"

def on = toolchain.options
def shared = param('with_shared', default: true, help: 'Pass --enable-shared')
def single = param('with_single', default: true, help: 'Also build in single precision')
def generic = param('with_generic_kernel', default: true, help: 'Build the kernels that run on any CPU')
def detect = param('auto_detect_cpu_features', default: true, help: "Use the target's vector units where no use_… says otherwise")
def kernels = [avx: ['avx'], avx2: ['avx2'], avx512f: ['avx512'], sse4_2: ['sse', 'sse-assembly'], vsx: ['vsx']]
def units = kernels.keySet().findAll {
    def chosen = param("use_${it}", help: "Use ${it} or not, whatever the target has")
    chosen == null ? detect && it in platform.features : chosen
}

// configure's own choice, the compiler with -E, fails on ELPA's Fortran sources.
env CPP: toolchain.compiler in ['LLVM', 'ROCm'] ? 'clang -E' :
    toolchain.compiler == 'nvidia-compilers' ? 'nvc -E' : 'cpp'

def variants = on.openmp ? ['', '_openmp'] : ['']
def variant = passes(variants)
stage {
    enable openmp: variant != ''
    if (on.pic) with 'pic'
    if (shared) enable 'shared'
    if (generic) enable 'generic'
    if (single) enable 'single-precision'
    for (unit in kernels) for (kernel in unit.value) args "--${unit.key in units ? 'enable' : 'disable'}-${kernel}"
    with mpi: on.usempi ? 'yes' : 'no'
    define LIBS: variable(on.usempi ? 'LIBSCALAPACK' : 'LIBLAPACK')
    targets 'V=1'
    if (deps.has('CUDA')) {
        def gpu = fill('%(cuda_sm_comma_sep)s')
        if (gpu.contains(',')) cannotBuild "ELPA is built for one kind of GPU, not for ${gpu}: name one with --nvidia-gpus"
        enable 'nvidia-gpu'
        if (gpu == 'sm_80') enable 'nvidia-sm80-gpu'
        with 'cuda-path': deps['CUDA'].root, 'cuda-sdk-path': deps['CUDA'].root, 'NVIDIA-GPU-compute-capability': gpu
    }
}
before('configure') {
    when(exists('manual_cpp')) { run 'sed', '-i', '1s|^#!/usr/bin/python$|#!/usr/bin/env python|', 'manual_cpp' }
}
if (param('runtest')) before('test') { allowRanks() }

check {
    for (ending in variants) {
        def stem = "elpa${on.usempi ? '' : '_onenode'}${ending}"
        files "include/${stem}-${version}/elpa/elpa.h", "include/${stem}-${version}/modules/elpa.mod", "lib/lib${stem}.a"
        if (shared) files "lib/lib${stem}.so"
    }
    dirs 'bin', 'lib/pkgconfig'
}
