recipe 'LightGBM', '4.6.0'
about 'Gradient-boosted decision trees: the library and its command', homepage: 'https://lightgbm.readthedocs.io', license: 'MIT'
moduleClass 'ai'

def backend = option('backend', choices: ['cpu', 'opencl', 'cuda'], default: 'cpu', help: 'What it trains on, beside the CPU')
def openclDevice = option('openclDevice', choices: ['nvidia', 'amd', 'other'], default: platform.amdGpus ? 'amd' : 'nvidia', help: 'Whose device OpenCL is to drive')
include 'CUDA/use-cuda'

if (backend == 'opencl' && openclDevice == 'nvidia' && platform.arch == 'ppc64le') {
    refuse 'NVIDIA ships no OpenCL for POWER, so it would build and then find no device', fix: 'use --option backend=cuda'
}

// Unlike GitHub's archive, this one holds the submodules. The checksum is the one in EasyBuild's LightGBM recipe.
source pypi('lightgbm')

buildDep 'CMake/3.31.6'
requiresCompiler 'cxx', flags: ['-fopenmp'], program: '#include <omp.h>\n', problem: 'the compiler has no omp.h', fix: 'install its OpenMP headers'
resources time: backend == 'cuda' ? '2h' : '30m'

// In strict C++, altivec.h makes "vector" a macro, which breaks Boost.MPL; the GNU dialect has a keyword for it.
if (platform.arch == 'ppc64le') appendFlags CXXFLAGS: '-std=gnu++11'

cmake {
    define CMAKE_CXX_EXTENSIONS: true, USE_GPU: backend == 'opencl', USE_CUDA: backend == 'cuda'

    if (backend == 'opencl') {
        suffix '-OpenCL'
        dep 'Boost/1.83.0'
        requiresOs header: 'CL/cl.h', deb: 'ocl-icd-opencl-dev', rpm: 'ocl-icd-devel opencl-headers'
    } else if (backend == 'cuda') {
        def cuda = useCuda()
        define CMAKE_CUDA_COMPILER: cuda.root / 'bin/nvcc', CUDAToolkit_ROOT: cuda.root
        // LightGBM has no setting for its GPUs, and builds for a list of its own.
        before('configure') {
            substitute 'CMakeLists.txt', 'list(POP_BACK CUDA_ARCHS',
                "set(CUDA_ARCHS ${capabilities.collect { it - '.' }.join(' ')})\n    list(POP_BACK CUDA_ARCHS"
        }
    }
}

check {
    files 'include/LightGBM/c_api.h'
    if (backend == 'cuda') deviceCode 'lib/lib_lightgbm.so', nvidia: capabilities
    compileAndRun 'train.cpp', '-l_lightgbm', args: 'cpu', prints: 'low 0 high 1'
}
if (backend != 'cpu' && !(backend == 'opencl' && openclDevice == 'other')) {
    check('trains on the GPU', gpu: backend == 'cuda' ? 'nvidia' : openclDevice) {
        compileAndRun 'train.cpp', '-l_lightgbm', args: backend == 'cuda' ? 'cuda' : 'gpu', prints: 'low 0 high 1'
    }
}
