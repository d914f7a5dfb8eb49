// Kept for recipes that were written for release 0.1. New ones include jax-common.
// What jaxlib and jaxlib-downloads have in common. It needs variant.groovy, and leaves the command
// buildPy, the wheels to make, and Bazel's startup options and folder of downloads.

// The checksum is the one in conda-forge's jaxlib recipe.
source github('jax-ml/jax', tag: "jax-v${version}"), sha256: 'fa7214ab31ed1cd418b4305807e9c4f3f175c783eeea40c28e0f77c3f4c24bc7'

usePython()
buildDep 'Bazel/7.7.0'

// JAX compiles only with Clang. Named in full, so that neither Bazel's own nor the system's is taken.
def clangRoot = toolchain.name == 'LLVM' ? toolchain.root : buildDep('LLVM/19.1.7').root
conventions ownCompiler: toolchain.name != 'LLVM'

include 'Bazel/compiler-paths'
def downloads = buildDir / 'downloads'
def bazelOptions = ["--jobs=${jobs(memoryEach: '2G')}", "--repository_cache=${downloads}", '--repo_env=ML_WHEEL_TYPE=release']
bazelOptions += bazelCompilerPaths(clangRoot)
if (toolchain.name == 'GCCcore') {
    def gcc = "--gcc-toolchain=${realPath(toolchain.root)}"
    bazelOptions += ['copt', 'host_copt', 'linkopt', 'host_linkopt'].collect { "--${it}=${gcc}" }
    bazelOptions += ["--repo_env=BAZEL_CXXOPTS=${gcc}"] + ['linkopt', 'host_linkopt'].collect { "--${it}=-Wl,-rpath,${toolchain.root}/lib64" }
}

// "release" means AVX, which only x86 has.
def features = platform.arch != 'x86_64' || platform.cpu == 'generic' ? 'default' : platform.cpu == 'native' ? 'native' : 'release'
def arguments = ["--clang_path=${clangRoot}/bin/clang", "--target_cpu_features=${features}"]
if (platform.arch != 'x86_64') arguments << '--disable_mkl_dnn'
if (platform.arch == 'ppc64le') {
    arguments << '--target_cpu=ppc'
    bazelOptions << '--cpu=ppc'
}

def wheels = ['jaxlib': 'jaxlib_wheel']
if (backend == 'cuda') {
    def major = cuda.version.tokenize('.').first()
    wheels += ['jax-cuda-plugin': "jax_cuda${major}_plugin_wheel", 'jax-cuda-pjrt': "jax_cuda${major}_pjrt_wheel"]
    arguments += ["--cuda_version=${cuda.version}", '--disable_nccl',
        "--cuda_compute_capabilities=${capabilities.collect { "sm_${it - '.'}" }.join(',')}"]
    bazelOptions += ["--repo_env=LOCAL_CUDA_PATH=${cuda.root}", "--repo_env=LOCAL_CUDNN_PATH=${dep(external(cudnnModule, name: 'cuDNN')).root}"]
} else if (backend == 'rocm') {
    wheels += ['jax-rocm-plugin': 'jax_rocm_plugin_wheel', 'jax-rocm-pjrt': 'jax_rocm_pjrt_wheel']
    def rocm = dep(external(rocmModule, name: 'ROCm', rootFrom: 'ROCM_PATH'))
    arguments += ["--rocm_path=${rocm.root}", "--rocm_amdgpu_targets=${amdGpus.join(',')}"]
}

// With --batch, no server outlives the build.
def startup = ['--batch', "--output_user_root=${buildDir}/bazel"]
def buildPy = ['python3', 'build/build.py', 'build', "--wheels=${wheels.keySet().join(',')}", *arguments,
    *startup.collect { "--bazel_startup_options=${it}" }, *bazelOptions.collect { "--bazel_options=${it}" }]
env JAX_RELEASE: version, JAXLIB_RELEASE: version
