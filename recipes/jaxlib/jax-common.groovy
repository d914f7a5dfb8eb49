// What jax, jaxlib and jaxlib-downloads share. It holds only methods, which take and return all that they use.

// Declares the options and the suffix that they lead to. Returns the options, and CUDA's handle if it is used.
def jaxVariant() {
    def prebuilt = option('prebuilt', default: false, help: "conda-forge's binaries for the CPU, in place of a build of several hours")
    def backend = option('backend', choices: ['cpu', 'cuda', 'rocm'], default: 'cpu', help: 'What it computes on, beside the CPU')
    include 'CUDA/use-cuda' // the options cudaModule and capabilities, and useCuda()
    option('cudnnModule', default: 'cuDNN', help: "For CUDA, the site's cuDNN module")
    option('rocmModule', default: 'rocm', help: "For ROCm, the site's module with HIP and AMD's libraries")
    def amdGpus = option('amdGpus', default: platform.amdGpus, help: "ROCm's targets, such as gfx90a; by default the target machine's")
    def scipyModule = option('scipyModule', default: platform.select(x86_64: '', default: 'SciPy-bundle'),
        help: "The site's module with Python, pip, SciPy, ml_dtypes and opt_einsum; without it, SciPy-conda")

    def cuda = null
    if (prebuilt) {
        if (backend != 'cpu' || scipyModule) refuse 'the prebuilt variant is for the CPU of x86_64, with SciPy-conda', fix: 'leave out prebuilt'
        suffix '-prebuilt'
    } else if (backend == 'cuda') {
        cuda = useCuda()
    } else if (backend == 'rocm') {
        if (platform.arch != 'x86_64') refuse "ROCm does not run on ${platform.arch}"
        if (!amdGpus) cannotBuild 'the target machine has no AMD GPU; name the GPUs with --amd-gpus gfx90a'
        suffix '-ROCm'
    }

    def names = ['prebuilt', 'backend', 'cudaModule', 'capabilities', 'cudnnModule', 'rocmModule', 'amdGpus', 'scipyModule']
    [options: names.collectEntries { [it, option(it)] }, cuda: cuda]
}

def usePython(options) {
    options.scipyModule ? dep(external(options.scipyModule)) : dep('SciPy-conda/1.18.1')
}

// Declares JAX's source and what building it needs. Returns the commands build, which makes the wheels,
// and download, which only fills the folder downloads.
def prepareBazel(variant) {
    def options = variant.options

    // The checksum is the one in conda-forge's jaxlib recipe.
    source github('jax-ml/jax', tag: "jax-v${version}"), sha256: 'fa7214ab31ed1cd418b4305807e9c4f3f175c783eeea40c28e0f77c3f4c24bc7'
    env JAX_RELEASE: version, JAXLIB_RELEASE: version

    usePython(options)
    buildDep 'Bazel/7.7.0'

    // JAX compiles only with Clang. Named in full, so that neither Bazel's own nor the system's is taken.
    def clangRoot = toolchain.name == 'LLVM' ? toolchain.root : buildDep('LLVM/19.1.7').root
    conventions ownCompiler: toolchain.name != 'LLVM'

    // With --batch, no server outlives the build.
    def startup = ['--batch', "--output_user_root=${buildDir}/bazel"]
    def downloads = buildDir / 'downloads'
    def bazelOptions = ["--jobs=${jobs(memoryEach: '2G')}", "--repository_cache=${downloads}", '--repo_env=ML_WHEEL_TYPE=release']
    include 'Bazel/compiler-paths'
    include 'jaxlib/jax-options'
    bazelOptions += bazelCompilerPaths(clangRoot)
    if (toolchain.name == 'GCCcore') {
        def gcc = "--gcc-toolchain=${realPath(toolchain.root)}"
        bazelOptions += ['copt', 'host_copt', 'linkopt', 'host_linkopt'].collect { "--${it}=${gcc}" }
        bazelOptions += ["--repo_env=BAZEL_CXXOPTS=${gcc}"] + gccRunPath(toolchain.root)
    }

    // "release" means AVX, which only x86 has.
    def features = platform.arch != 'x86_64' || platform.cpu == 'generic' ? 'default' : platform.cpu == 'native' ? 'native' : 'release'
    def arguments = ["--clang_path=${clangRoot}/bin/clang", "--target_cpu_features=${features}"]
    if (platform.arch != 'x86_64') arguments << '--disable_mkl_dnn'
    if (platform.arch == 'ppc64le') {
        arguments += powerOptions().arguments
        bazelOptions += powerOptions().bazel
        step('add-power') { addPowerWheel() }
    }

    def wheels = ['jaxlib': 'jaxlib_wheel']
    def download = ['build', '--nobuild']
    if (options.backend == 'cuda') {
        def cuda = variant.cuda
        def cudnn = dep(external(options.cudnnModule, name: 'cuDNN'))
        def major = cuda.version.tokenize('.').first()
        wheels += ['jax-cuda-plugin': "jax_cuda${major}_plugin_wheel", 'jax-cuda-pjrt': "jax_cuda${major}_pjrt_wheel"]
        arguments += ["--cuda_version=${cuda.version}", '--disable_nccl',
            "--cuda_compute_capabilities=${options.capabilities.collect { "sm_${it - '.'}" }.join(',')}"]
        bazelOptions += ["--repo_env=LOCAL_CUDA_PATH=${cuda.root}", "--repo_env=LOCAL_CUDNN_PATH=${cudnn.root}"]
        // build.py saves its other options for Bazel, but gives this one only to its own commands.
        download << '--config=cuda_libraries_from_stubs'
    } else if (options.backend == 'rocm') {
        def rocm = dep(external(options.rocmModule, name: 'ROCm', rootFrom: 'ROCM_PATH'))
        def gpus = options.amdGpus.join(',')
        wheels += ['jax-rocm-plugin': 'jax_rocm_plugin_wheel', 'jax-rocm-pjrt': 'jax_rocm_pjrt_wheel']
        arguments += ["--rocm_path=${rocm.root}", "--rocm_amdgpu_targets=${gpus}"]
        // JAX defines its ROCm configurations in a file that Bazel does not read by itself.
        startup << '--bazelrc=build/rocm/rocm.bazelrc'
        bazelOptions << '--config=rocm_clang_local'
        // That file names GPUs and a Clang of its own, so ours must come after it.
        def ours = ["TF_ROCM_AMDGPU_TARGETS=${gpus}", "CLANG_COMPILER_PATH=${clangRoot}/bin/clang", "ROCM_PATH=${rocm.root}"]
        ours.each { bazelOptions += ["--repo_env=${it}", "--action_env=${it}"] }
    }

    def build = ['python3', 'build/build.py', 'build', "--wheels=${wheels.keySet().join(',')}", *arguments,
        *startup.collect { "--bazel_startup_options=${it}" }, *bazelOptions.collect { "--bazel_options=${it}" }]
    def targets = wheels.values().collect { "//jaxlib/tools:${it}" }
    [build: build, download: ['bazel', *startup, *download, *targets], downloads: downloads]
}
