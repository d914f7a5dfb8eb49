kind 'tensorflow-settings', extend: ['python-templates', 'nvidia-gpus']
about "The answers to TensorFlow's configure script, which it takes from variables"

def withXla = param('with_xla', default: false, help: 'Build the XLA compiler')
def hermetic = version >= '2.18'

// TensorFlow's name for each library that it can take from a dependency.
def libraries = [Abseil: 'com_google_absl', cURL: 'curl', 'double-conversion': 'double_conversion', flatbuffers: 'flatbuffers',
    giflib: 'gif', hwloc: 'hwloc', ICU: 'icu', JsonCpp: 'jsoncpp_git', 'libjpeg-turbo': 'libjpeg_turbo', libpng: 'png',
    LMDB: version < '2.13' ? 'lmdb' : null, NASM: 'nasm', nsync: 'nsync', OpenSSL: 'boringssl', protobuf: 'com_google_protobuf',
    pybind11: 'pybind11', snappy: 'snappy', SQLite: 'org_sqlite', zlib: 'zlib'].findAll { it.value && deps.has(it.key) }
// The same for Python's modules, which count if they can be imported. Two of the libraries need their module too.
def modules = [absl: 'absl_py', cython: 'cython', pasta: 'pasta', wrapt: 'wrapt']
for (name in ['astor', 'astunparse', 'dill', 'functools', 'gast', 'six', 'tblib', 'termcolor', 'typing_extensions'] +
    (version < '2.15' ? ['opt_einsum'] : [])) modules[name] = name == 'functools' ? 'functools32_archive' : "${name}_archive"
if (libraries.flatbuffers) modules.flatbuffers = libraries.flatbuffers
if (libraries.protobuf) modules['google.protobuf'] = libraries.protobuf
// cURL brings OpenSSL, which cannot be linked beside BoringSSL.
def certain = (libraries.collect { it.value } - modules.collect { it.value } + (libraries.cURL ? ['boringssl'] : [])).unique()

// Not the whole paths: Bazel objects to a header that it finds there and also has itself.
def searchPathsOfLibraries() {
    def roots = libraries.keySet().collect { deps[it].root }
    if (libraries.cURL && !libraries.OpenSSL) roots << variable('EBROOTOPENSSL')
    roots ? ["CPATH=${join(':', roots.collect { it / 'include' })}", "LIBRARY_PATH=${join(':', roots.collect { it / 'lib' })}"] : []
}

def firstOf(text, count) { text.tokenize('.').take(count).join('.') }

def cudaAnswers() {
    def cuda = deps['CUDA']
    def nccl = deps.has('NCCL') ? deps['NCCL'] : null
    def ld = capture('ld', 'sh', '-c', 'dirname "$(command -v ld)"', first: true)
    def answers = [CUDA_TOOLKIT_PATH: cuda.root, GCC_HOST_COMPILER_PATH: cc, GCC_HOST_COMPILER_PREFIX: ld]
    if (hermetic) {
        return answers + [CUDA_NVCC: '1', HERMETIC_CUDA_VERSION: cuda.version, LOCAL_CUDA_PATH: cuda.root,
            HERMETIC_CUDA_COMPUTE_CAPABILITIES: nvidiaGpus().collect { "sm_${it.replace('.', '')}" }.join(','),
            HERMETIC_CUDNN_VERSION: deps['cuDNN'].version, LOCAL_CUDNN_PATH: deps['cuDNN'].root] + (nccl ? [LOCAL_NCCL_PATH: nccl.root] : [:])
    }
    def cublas = capture('cublas', 'sh', '-c', '''awk '$1 == "#define" && $2 ~ /^CUBLAS_VER_(MAJOR|MINOR|PATCH)$/ { print $3 }' "$0" | paste -sd .''',
        cuda.root / 'include/cublas_api.h', first: true)
    answers + [TF_CUDA_COMPUTE_CAPABILITIES: nvidiaGpus().join(','), TF_CUDA_VERSION: firstOf(cuda.version, 2), TF_CUDA_PATHS: cuda.root,
        TF_CUBLAS_VERSION: cublas, CUDNN_INSTALL_PATH: deps['cuDNN'].root, TF_CUDNN_VERSION: firstOf(deps['cuDNN'].version, 3)] +
        (nccl ? [NCCL_INSTALL_PATH: nccl.root] : [:]) + optionalCudaParts()
}

def optionalCudaParts() {
    [TF_NCCL_VERSION: deps.has('NCCL') ? deps['NCCL'].version.tokenize('-')[0] : '1.3', TF_NEED_TENSORRT: deps.has('TensorRT') ? '1' : '0'] +
        (deps.has('TensorRT') ? [TF_TENSORRT_VERSION: deps['TensorRT'].version, TENSORRT_INSTALL_PATH: deps['TensorRT'].root] : [:])
}

def withCuda = deps.has('CUDA') && deps.has('cuDNN')
if (deps.has('CUDA') && !withCuda) cannotBuild 'with CUDA, TensorFlow needs cuDNN', at: 'dependencies'
if (withCuda && !nvidiaGpus()) cannotBuild 'the target machine has no NVIDIA GPU; name the GPUs with --nvidia-gpus 8.0'

def packages = prefix / fill('lib/python%(pyshortver)s/site-packages')
def answers = [CC_OPT_FLAGS: variable('CXXFLAGS'), PYTHON_LIB_PATH: packages,
    PYTHON_BIN_PATH: capture('python-path', 'sh', '-c', 'command -v "$0"', fill('%(python)s'), first: true),
    TF_CUDA_CLANG: '0', TF_DOWNLOAD_CLANG: '0', TF_ENABLE_XLA: withXla ? '1' : '0', TF_NEED_CUDA: withCuda ? '1' : '0',
    TF_NEED_OPENCL: deps.has('OpenCL') ? '1' : '0', TF_NEED_ROCM: '0', TF_SET_ANDROID_WORKSPACE: '0']
if (version >= '2.13') answers.TF_NEED_CLANG = '0'
if (libraries.protobuf) answers.PROTOBUF_INCLUDE_PATH = deps['protobuf'].root / 'include'
if (withCuda) answers += cudaAnswers()

// Inside a step. Bazel reads some of them again.
def giveAnswers() {
    for (answer in answers) env answer.key, answer.value
    env TF_SYSTEM_LIBS: "${certain.join(',')}${captured('python-modules')}"
    prependPath 'PYTHONPATH', packages
}

// Inside a step.
def configureTensorflow() {
    // The script notes this folder, and wants it there.
    mkdir packages
    capture('python-modules', 'sh', '-c', 'for pair; do "$0" -c "import ${pair%=*}" 2>/dev/null && printf ",%s" "${pair#*=}"; done; true',
        fill('%(python)s'), modules.collect { "${it.key}=${it.value}" })
    giveAnswers()
    shell param('preconfigopts'), './configure', param('configopts')

    def later = version >= '2.13' ? [TF_PYTHON_VERSION: fill('%(pyshortver)s')] : [:]
    if (version >= '2.17') later.WHEEL_NAME = 'tensorflow'
    if (withCuda && hermetic) {
        later += optionalCudaParts() + [TF_CUDNN_VERSION: deps['cuDNN'].version,
            TF_CUDA_PATHS: join(',', ['CUDA', 'cuDNN', 'NCCL', 'TensorRT'].findAll { deps.has(it) }.collect { deps[it].root })]
        if (deps.has('NVSHMEM')) later.LOCAL_NVSHMEM_PATH = deps['NVSHMEM'].root
    }
    if (later) write '.tf_configure.bazelrc', join('', later.collect { "build --repo_env ${it.key}=\"${it.value}\"\n" }), append: true
    // XNNPACK chooses the processor for each of its files.
    if (platform.arch == 'aarch64') substitute '.tf_configure.bazelrc', '--copt=-mcpu=', '--per_file_copt=-.*XNNPACK/.*@-mcpu=', optional: true
}
