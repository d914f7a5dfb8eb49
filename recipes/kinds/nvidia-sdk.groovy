kind 'nvidia-sdk', extend: ['nvidia-gpus', 'mpi-runs']
about "Installing NVIDIA's HPC SDK, and keeping the parts of it that the module offers"

requiresLicense 'NVHPC', url: 'https://docs.nvidia.com/hpc-sdk/eula/index.html'
conventions prebuilt: true
resources time: '1h'

// On a module with the compilers, this one has all the libraries.
def onCompilers = deps.has('nvidia-compilers')
def withMpi = param('module_nvhpc_own_mpi', default: false, help: 'Keep its MPI') || onCompilers
def withMath = param('module_add_math_libs', default: false, help: 'Keep cuBLAS and its kin') || onCompilers
def withNccl = param('module_add_nccl', default: false, help: 'Keep NCCL') || onCompilers
def withShmem = param('module_add_nvshmem', default: false, help: 'Keep NVSHMEM') || onCompilers
def withProfilers = param('module_add_profilers', default: false, help: 'Keep the profilers')
def hidesCompilers = param('module_byo_compilers', default: false, help: 'Leave its compilers out of the module')
def withCuda = !onCompilers && !deps.has('CUDA')
if (param('module_add_cuda', default: false, help: 'Keep its CUDA, as it does with no other') && !withCuda) {
    refuse 'module_add_cuda cannot go with a CUDA among the dependencies', at: 'module_add_cuda'
}
def chosenCuda = param('default_cuda_version', default: '', help: 'Which of its CUDAs to use, such as 12.6')
if (withCuda && !chosenCuda) cannotBuild 'it needs CUDA as a dependency, or default_cuda_version', at: 'dependencies'
def cuda = onCompilers && !deps.has('CUDA') ? capture('cuda', 'printenv', 'EBNVHPCCUDAVER') :
    (withCuda ? chosenCuda : deps['CUDA'].version).tokenize('.').take(2).join('.')

def home = "Linux_${platform.arch}/${version}"
def sdk = prefix / home
def hpcx = sdk / "comm_libs/${cuda}/hpcx/latest"
def gpus = nvidiaGpus()
def libraries = [math_libs: withMath, 'comm_libs/nccl': withNccl, 'comm_libs/nvshmem': withShmem].findAll { it.value }.keySet().toList()

def hasMoreThanCompilers() { withMpi || libraries || hidesCompilers }

step('install') {
    if (withCuda) unless(exists("install_components/${home}/cuda/${cuda}")) {
        fail "this archive has no CUDA ${cuda}; choose another default_cuda_version"
    }
    // Left alone, the installer links to the newest CUDA that the host's driver can run.
    substitute 'install_components/install', ~/DESIREDCUDA=\$.*/, "DESIREDCUDA=${cuda}"
    shell param('preinstallopts'), "NVHPC_DEFAULT_CUDA=${quote(cuda)} NVHPC_INSTALL_DIR=${quote(prefix)} NVHPC_SILENT=true",
        gpus.size() == 1 ? "NVHPC_STDPAR_CUDACC=${quote(gpus[0].replace('.', ''))}" : '', './install', param('installopts')
    run 'find', prefix, '-type', 'd', '!', '-perm', '-u+w', '-exec', 'chmod', 'u+w', '{}', '+'

    // makelocalrc ties the compilers to a GCC. With a PATH of its own, it would find the host's.
    def makelocalrc = sdk / 'compilers/bin/makelocalrc'
    substitute makelocalrc, ~/(?m)^PATH=\//, '#PATH=/', optional: true
    run makelocalrc, '-x', version < '22.9' ? [sdk / 'compilers', '-g77', '/'] : sdk / 'compilers/bin'
}
step('prune', in: sdk) {
    def unwanted = (withMpi ? [] : ['mpi', 'openmpi*', 'hpcx*']) + (withNccl ? [] : ['nccl']) + (withShmem ? [] : ['nvshmem'])
    for (name in unwanted) remove "comm_libs/${name}", "comm_libs/[0-9]*/${name}"
    if (!withMath) remove 'math_libs'
    if (!withProfilers) remove 'profilers'
    // The compilers still look for the empty folder of their CUDA's version.
    if (!withCuda) remove 'cuda/[0-9]*/*', 'cuda/[a-z]*'
    // These are links to the host's libnuma.
    if (deps.has('numactl') || onCompilers) run 'find', 'compilers/lib', '-maxdepth', '1', '-name', 'libnuma.so*', '-type', 'l', '-delete'
    if (onCompilers) {
        remove 'compilers'
        symlink deps['nvidia-compilers'].root / "${home}/compilers", sdk / 'compilers'
    }
}

check {
    def compilers = ['nvc', 'nvc++', 'nvfortran']
    files compilers.collect { "${home}/compilers/bin/${it}" }
    dirs(['bin', 'lib', 'include', 'man'].collect { "${home}/compilers/${it}" })
    if (withMpi) files(['mpirun', 'mpicc', 'mpifort'].collect { "${home}/comm_libs/mpi/bin/${it}" })
    if (withMath) files(['lib64/libcublas.so', 'lib64/libcufftw.so', 'include/cublas.h', 'include/cufftw.h'].collect { "${home}/math_libs/${it}" })
    if (withCuda) files "${home}/cuda/${cuda}/bin/cuda-gdb", "${home}/cuda/${cuda}/lib64/libcudart.so"
    // The links without a version must lead to the libraries for this CUDA.
    for (link in libraries.collect { it == 'math_libs' ? 'math_libs/include' : it }) {
        run 'test', sdk / link, '-ef', sdk / link.tokenize('/')[0] / cuda / link.tokenize('/')[1]
    }
    if (!hidesCompilers) {
        for (compiler in compilers) run compiler, '-v'
        // This header is there only if makelocalrc found a recent GCC.
        write 'minimal.cpp', '#include <ranges>\nint main() {}\n'
        run 'nvc++', '-std=c++20', 'minimal.cpp', '-o', 'minimal'
    }
    if (withMpi) {
        for (wrapper in ['mpicc', 'mpicxx', 'mpifort', 'mpif90']) run wrapper, '--version'
        run 'mpicc', hpcx / 'ompi/tests/examples/hello_c.c', '-o', 'hello'
        allowRanks('NVHPC')
        if (runsRanks()) run 'mpirun', '-n', '2', './hello'
    }
}

// Inside the module. Later folders come first.
def offer(roots) {
    for (root in roots) {
        for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath path, root / 'lib', root / 'lib64', ifThere: true
        prependPath 'CPATH', root / 'include', ifThere: true
    }
}

module {
    setenv NVHPC: prefix, EBNVHPCCUDAVER: cuda
    if (gpus) setenv EBNVHPCCUDACC: gpus.join(',')
    prependPath 'CMAKE_MODULE_PATH', sdk / 'cmake', ifThere: true
    // The compilers' own headers stay off CPATH, where they would reach GCC too.
    if (!hidesCompilers && !onCompilers) {
        for (path in [PATH: 'bin', LD_LIBRARY_PATH: 'lib', LIBRARY_PATH: 'lib', MANPATH: 'man', XDG_DATA_DIRS: 'share']) {
            prependPath path.key, sdk / "compilers/${path.value}", ifThere: true
        }
        prependPath 'CMAKE_PREFIX_PATH', sdk / 'compilers'
    }
    if (withMpi) {
        for (name in ['HPCX_DIR', 'HPCX_HOME']) setenv name, hpcx
        for (name in ['HPCX_MPI_DIR', 'HPCX_OSHMEM_DIR', 'MPI_HOME', 'OMPI_HOME', 'OPAL_PREFIX', 'OSHMEM_HOME', 'SHMEM_HOME']) {
            setenv name, hpcx / 'ompi'
        }
        def layers = ['ucx', 'ucc', 'hcoll', 'sharp', 'nccl_rdma_sharp_plugin', 'clusterkit']
        for (layer in layers) setenv "HPCX_${layer.toUpperCase()}_DIR", hpcx / layer
        setenv HPCX_MPI_TESTS_DIR: hpcx / 'ompi/tests', HPCX_OSU_DIR: hpcx / 'ompi/tests/osu-micro-benchmarks',
            HPCX_OSU_CUDA_DIR: hpcx / 'ompi/tests/osu-micro-benchmarks-cuda'
        prependPath 'PATH', layers.collect { hpcx / "${it}/bin" }, hpcx / 'ompi/tests/imb', sdk / 'comm_libs/mpi/bin', ifThere: true
        offer((['ompi'] + layers.take(5)).collect { hpcx / it })
        for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath path, hpcx / 'ucc/lib/ucc', hpcx / 'ucx/lib/ucx', ifThere: true
        prependPath 'PKG_CONFIG_PATH', ['ompi', 'ucx', 'sharp', 'hcoll'].collect { hpcx / "${it}/lib/pkgconfig" }, ifThere: true
    }
    offer(libraries.collect { sdk / it })
    if (withProfilers) prependPath 'PATH', sdk / 'profilers/Nsight_Systems/bin', sdk / 'profilers/Nsight_Compute', ifThere: true
    if (withCuda) {
        for (name in ['CUDA_HOME', 'CUDA_ROOT', 'CUDA_PATH']) setenv name, sdk / 'cuda'
        prependPath 'PATH', sdk / 'cuda/bin'
        offer([sdk / 'cuda', sdk / "cuda/${cuda}/extras/CUPTI"])
    } else if (deps.has('CUDA')) {
        setenv NVHPC_CUDA_HOME: deps['CUDA'].root
        if (withMpi) setenv NVCOMPILER_COMM_LIBS_HOME: sdk / "comm_libs/${cuda}"
    }
}
