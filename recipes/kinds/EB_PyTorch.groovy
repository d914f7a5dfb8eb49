kind 'EB_PyTorch', extend: ['python-packages', 'nvidia-gpus', 'pytorch-tests'], versions: '1.12..<3',
    defaults: [use_pip: version >= '2', pip_verbose: true, testinstall: true]
about 'PyTorch, from its release archive'

def own = param('custom_opts', default: [], help: "Settings such as USE_MKLDNN=0, which win over the kind's")
def type = param('build_type', default: toolchain.options.debug ? 'Debug' : 'Release', help: 'For CMAKE_BUILD_TYPE')
def settings = [PYTORCH_BUILD_VERSION: version, PYTORCH_BUILD_NUMBER: 1, VERBOSE: 0, MAX_JOBS: '%(parallel)s',
    CMAKE_BUILD_TYPE: type, USE_IBVERBS: 1, USE_CUDA: deps.has('CUDA') ? 1 : 0]

def blas = ['imkl', 'FlexiBLAS', 'BLIS', 'OpenBLAS'].find { it == toolchain.blas || deps.has(it) }
if (!blas) cannotBuild 'PyTorch needs MKL, FlexiBLAS, BLIS or OpenBLAS', at: 'toolchain'
else settings += [
    imkl: [BLAS: 'MKL', INTEL_MKL_DIR: '$MKLROOT'],
    FlexiBLAS: [BLAS: 'FlexiBLAS', WITH_BLAS: 'flexi'],
    BLIS: [BLAS: 'BLIS', BLIS_HOME: '$EBROOTBLIS', USE_MKLDNN_CBLAS: 'ON'],
    OpenBLAS: [BLAS: 'Eigen', WITH_BLAS: 'open'],
][blas]

def switches = [USE_GFLAGS: 'gflags', USE_GLOG: 'glog', USE_CUDSS: 'cuDSS', USE_SYSTEM_EIGEN_INSTALL: 'Eigen', USE_SYSTEM_PYBIND11: 'pybind11']
if (version >= '1.13') switches += [USE_UCC: 'UCC-CUDA', USE_SYSTEM_UCC: 'UCC-CUDA']
if (version < '2.4') switches.USE_FFMPEG = 'FFmpeg'
if (version >= '2.7') switches.USE_CUSPARSELT = 'cuSPARSELt'
// From 2.7, some are on unless they are turned off.
for (entry in switches) if (deps.has(entry.value) || version >= '2.7') settings[entry.key] = deps.has(entry.value) ? 1 : 0
if (deps.has('protobuf') || version >= '2.7') settings.BUILD_CUSTOM_PROTOBUF = deps.has('protobuf') ? 0 : 1

if (deps.has('CUDA')) {
    if (deps.has('cuDNN')) settings += [CUDNN_LIB_DIR: '$EBROOTCUDNN/lib64', CUDNN_INCLUDE_DIR: '$EBROOTCUDNN/include']
    if (deps.has('NCCL')) settings += [USE_SYSTEM_NCCL: 1, NCCL_INCLUDE_DIR: '$EBROOTNCCL/include']
    if (!nvidiaGpus()) cannotBuild 'the target machine has no NVIDIA GPU; name the GPUs with --nvidia-gpus 8.0'
}
if (version >= '2') settings.USE_ROCM = deps.has('ROCm') ? 1 : 0
if (version < '2.4') settings.USE_METAL = 0
if (platform.arch == 'ppc64le') for (name in ['NNPACK', 'QNNPACK', 'PYTORCH_QNNPACK', 'XNNPACK', 'FBGEMM']) settings["USE_${name}"] = 0

// Its setup.py reads them in each run, that of the trial installation too.
def assignments = own + settings.findAll { entry -> !own.any { it.startsWith("${entry.key}=") } }.collect { "${it.key}=${it.value}" }
for (name in ['prebuildopts', 'preinstallopts']) overrides((name): ([param(name, raw: true)] + assignments).join(' '))

takePythonSources()
loads 'torch', by: '%(python)s -s -c "import %(ext_name)s"'
resources time: '24h'

pip {
    if (deps.has('CUDA')) env TORCH_CUDA_ARCH_LIST: nvidiaGpus().join(';')
    if (blas == 'OpenBLAS') before('configure') { substitute 'tools/setup_helpers/cmake.py', ~/(["'])BLAS\1,/, '$0 "WITH_BLAS",', optional: true }
    // It prefers any cmake3, so also the host's.
    if (deps.has('CMake')) {
        before('configure') { symlink deps['CMake'].root / 'bin/cmake', buildDir / 'cmake3/cmake3' }
        prependPath 'PATH', buildDir / 'cmake3'
    }
    buildByPip()
    judgePytorchTests()
}

def torch = fill('lib/python%(pyshortver)s/site-packages/torch')
module {
    prependPath 'CMAKE_PREFIX_PATH', torch
    for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath path, torch / 'lib'
}
