kind 'EB_jaxlib', extend: 'PythonPackage', versions: '0.3.14..0.10',
    defaults: [buildcmd: '%(python)s build/build.py', install_src: 'dist/*.whl']
about "JAX's compiled half, by its build.py and Bazel"

def mklDnn = param('use_mkl_dnn', default: platform.arch != 'ppc64le', help: 'Compute with oneDNN, which POWER lacks')

include 'jaxlib/jax-options'
include 'Bazel/compiler-paths'

def shortVersion(name, parts) { deps[name].version.tokenize('.').take(parts).join('.') }

// The CPU is chosen by the compiler's flags.
def arguments = (version >= '0.6' ? ['build'] : []) + ['--target_cpu_features=default']
def bazel = ["--jobs=${jobs(memoryEach: '2G')}", '--subcommands', '--action_env=PYTHONPATH', '--action_env=EBPYTHONPREFIXES']
if (toolchain.options.debug) bazel += ['--strip=never', '--copt=-Og']
if (!toolchain.system) bazel += gccRunPath(variable('EBROOTGCCCORE')) + bazelCompilerPaths(variable('EBROOTGCCCORE'))

def clang = ['Clang', 'LLVM'].find { deps.has(it) }
if (clang) conventions ownCompiler: true

// From 0.4.34 on, Bazel lays out CUDA by rules of its own.
def hermetic = version >= '0.4.34'
if (deps.has('CUDA') && !deps.has('cuDNN')) {
    cannotBuild 'with CUDA, jaxlib needs cuDNN', at: 'dependencies'
} else if (deps.has('CUDA') && hermetic && !clang) {
    cannotBuild 'with CUDA, this jaxlib needs Clang or LLVM', at: 'builddependencies'
} else if (deps.has('CUDA')) {
    def cuda = shortVersion('CUDA', 2)
    def cudnn = shortVersion('cuDNN', 3)
    arguments += ["--cuda_compute_capabilities=${fill('%(cuda_compute_capabilities)s')}", "--cuda_version=${cuda}", "--cudnn_version=${cudnn}"]
    if (hermetic) {
        arguments += ['--use_clang=true', "--clang_path=${deps[clang].root}/bin/clang++"]
        def settings = ["HERMETIC_CUDA_VERSION=${cuda}", "HERMETIC_CUDNN_VERSION=${cudnn}", "HERMETIC_CUDA_COMPUTE_CAPABILITIES=${fill('%(cuda_sm_comma_sep)s')}"] +
            ['CUDA', 'cuDNN', 'NCCL'].findAll { deps.has(it) }.collect { "LOCAL_${it.toUpperCase()}_PATH=${deps[it].root}" }
        bazel += settings.collect { "--repo_env=${it}" } + ['--@local_config_cuda//:cuda_compiler=clang', '--@local_config_cuda//cuda:include_cuda_libs=true']
    } else {
        arguments += ['--enable_cuda', "--cuda_path=${deps['CUDA'].root}", "--cudnn_path=${deps['cuDNN'].root}", deps.has('NCCL') ? '--enable_nccl' : '--noenable_nccl']
    }
    env GCC_HOST_COMPILER_PATH: cc
    include 'jaxlib/xla-flags'
    pointXlaAt(deps['CUDA'].root)
} else if (!hermetic) {
    arguments << '--noenable_cuda'
}

if (version < '0.4.36') arguments << (mklDnn ? '--enable_mkl_dnn' : '--noenable_mkl_dnn')
else if (!mklDnn) arguments << '--disable_mkl_dnn'

if (platform.arch == 'ppc64le' && version >= '0.6') {
    arguments += powerOptions().arguments
    bazel += powerOptions().bazel
    before('configure') { addPowerWheel() }
}

if (!toolchain.system) env GCC_HOST_COMPILER_PREFIX: variable('EBROOTBINUTILS') / 'bin'
sandbox network: true

// With --batch, no server outlives the build.
def startup = ["--output_user_root=${buildDir}/${unique('bazel-root')}", '--batch']
def options = arguments + startup.collect { "--bazel_startup_options=${it}" } + bazel.collect { "--bazel_options=${it}" }
stage {
    command 'build', program: [param('buildcmd'), options.collect { quote(it) }, '$(for flag in $CXXFLAGS; do echo "--bazel_options=--copt=$flag"; done)']
}
