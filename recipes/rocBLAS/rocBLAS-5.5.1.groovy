recipe 'rocBLAS', '5.5.1'
about 'BLAS for AMD GPUs, from the ROCm release of this number', homepage: 'https://github.com/ROCm/rocBLAS', license: 'MIT'
moduleClass 'lib'

def supported = ['gfx803', 'gfx900', 'gfx906', 'gfx908', 'gfx90a', 'gfx1010', 'gfx1012', 'gfx1030', 'gfx1100', 'gfx1101', 'gfx1102']
def gpus = option('gpus', listOf: supported, default: platform.amdGpus.findAll { it in supported },
    help: "The GPUs to compile for; by default the target machine's")
def tensile = option('tensile', default: true, help: 'Tuned matrix products, which take hours to generate')
def clients = option('clients', default: false, help: 'Also build rocblas-bench')
def rocmModule = option('rocm', default: 'os', help: "The site's ROCm module, such as rocm/5.5.1, or os for the system's hipcc")

if (platform.arch != 'x86_64') refuse "its build passes -mf16c, which ${platform.arch} does not have"
if (!gpus) cannotBuild 'the target machine has no AMD GPU that it supports; choose with --option gpus=gfx1102'

// The checksum of upstream's archive is the one in Spack's rocblas package.
source(github('ROCm/rocBLAS', tag: "rocm-${version}")) {
    debian 'rocblas_5.5.1+dfsg.orig.tar.xz'
}
// The commit in rocBLAS's tensile_tag.txt.
def tensileSource = tensile ? source('Tensile', git('https://github.com/ROCm/Tensile.git', commit: '38d444a9f2b6cddfeaeedcb39a5688150fa27093')) : null

buildDep 'CMake/3.31.6'
requiresOs command: 'python3', deb: 'python3', rpm: 'python3'

def rocm = '/usr'
if (rocmModule == 'os') {
    requiresOs command: 'hipcc', deb: 'hipcc libamdhip64-dev', rpm: 'hipcc rocm-hip-devel'
} else {
    rocm = dep(external(rocmModule, name: 'ROCm', rootFrom: 'ROCM_PATH')).root
    env ROCM_PATH: rocm
}
def hipcc = rocm / 'bin/hipcc'
requiresPath rocm / 'share/rocm*/cmake/ROCMConfig.cmake',
    problem: 'this ROCm lacks rocm-cmake, which the build would download', fix: 'install the package rocm-cmake'

include 'hip-variables'
def hip = hipVariables(gpus)
env hip
conventions ownCompiler: true
resources memory: '8G', disk: tensile ? '20G' : '2G', time: "${1 + gpus.size() * (tensile ? 4 : 1)}h"

cmake {
    define CMAKE_CXX_COMPILER: hipcc, ROCM_PATH: rocm, AMDGPU_TARGETS: gpus, BUILD_WITH_TENSILE: tensile
    jobs memoryEach: '2G'

    if (tensile) {
        requiresOs package: ['python3-yaml', 'python3-pyyaml'], deb: 'python3-yaml python3-venv', rpm: 'python3-pyyaml'
        requiresOs package: 'python3-msgpack', deb: 'python3-msgpack python3-wheel', rpm: 'python3-msgpack python3-wheel'
        requiresOs header: 'msgpack.hpp', deb: 'libmsgpack-dev', rpm: 'msgpack-devel'
        define Tensile_TEST_LOCAL_PATH: tensileSource, Tensile_CPU_THREADS: jobs(memoryEach: '4G')
        // Without this variable Tensile searches for its compiler, and prefers hipcc.bat to hipcc.
        env CMAKE_CXX_COMPILER: hipcc
        // CMake installs Tensile with pip, which must make do with what is here. 0 turns isolation off.
        env PIP_NO_INDEX: 1, PIP_NO_DEPS: 1, PIP_NO_BUILD_ISOLATION: 0
    }

    if (clients) {
        def blis = dep 'BLIS/1.1', options: [threads: false]
        define BUILD_CLIENTS_BENCHMARKS: true, BUILD_FORTRAN_CLIENTS: false, LINK_BLIS: true, BUILD_DIR: stageDir
        before('configure') {
            // Where rocBLAS's install script would have put the BLIS that it downloads.
            mkdir stageDir / 'deps'
            symlink blis.root, stageDir / 'deps/blis'
            // The clients include omp.h themselves, whichever BLIS they link; find out now, not hours later.
            run hipcc, '-fopenmp', '-fsyntax-only', '-x', 'c++', '-', stdin: '#include <omp.h>\n'
        }
    }
}

check {
    files 'lib/librocblas.so', 'include/rocblas/rocblas.h'
    if (tensile) dirs 'lib/rocblas/library'
    if (clients) files 'bin/rocblas-bench'
    deviceCode 'lib/librocblas.so', amd: gpus
}
check('the library loads') {
    env hip
    compileAndRun 'scale.cpp', '-lrocblas', compiler: hipcc, prints: 'rocBLAS 2.47.0'
}
check('a vector is scaled on the GPU', gpu: 'amd', targets: gpus) {
    env hip
    compileAndRun 'scale.cpp', '-lrocblas', compiler: hipcc, args: 'gpu', prints: '2 4 6'
}
