// Kept for recipes that were written for release 0.1. New ones include jax-common.
// The options that jax, jaxlib and jaxlib-downloads share, and the suffix that they lead to.
def prebuilt = option('prebuilt', default: false, help: "conda-forge's binaries for the CPU, in place of a build of several hours")
def backend = option('backend', choices: ['cpu', 'cuda', 'rocm'], default: 'cpu', help: 'What it computes on, beside the CPU')
include 'CUDA/use-cuda'
def cudnnModule = option('cudnnModule', default: 'cuDNN', help: "For CUDA, the site's cuDNN module")
def rocmModule = option('rocmModule', default: 'rocm', help: "For ROCm, the site's module with HIP and AMD's libraries")
def amdGpus = option('amdGpus', default: platform.amdGpus, help: "ROCm's targets, such as gfx90a; by default the target machine's")
def scipyModule = option('scipyModule', default: platform.select(x86_64: '', default: 'SciPy-bundle'),
    help: "The site's module with Python, pip, SciPy, ml_dtypes and opt_einsum; without it, SciPy-conda")

def variant = ['prebuilt', 'backend', 'cudaModule', 'capabilities', 'cudnnModule', 'rocmModule', 'amdGpus', 'scipyModule']
    .collectEntries { [it, option(it)] }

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

def usePython = { scipyModule ? dep(external(scipyModule)) : dep('SciPy-conda/1.18.1') }
