// For recipes with a CUDA back end: declares its options, and useCuda(), which returns the dependency.
def cudaModule = option('cudaModule', default: '', help: "The site's CUDA module, such as CUDA/12.6.0; without it Ladle installs CUDA")
def capabilities = option('capabilities', default: platform.nvidiaGpus, help: "Compute capabilities for CUDA, such as 8.0; by default the target machine's")

def useCuda = {
    def cuda = cudaModule ? dep(external(cudaModule, name: 'CUDA', rootFrom: 'CUDA_HOME'))
                          : dep(platform.select(ppc64le: 'CUDA/12.4.0', default: 'CUDA/12.9.1'))
    suffix "-CUDA-${cuda.version}"
    capabilities.findAll { !(it ==~ /\d+\.\d/) }.each { refuse "${it} is not a compute capability", fix: 'write it as 8.0' }
    if (!capabilities) cannotBuild 'the target machine has no NVIDIA GPU; name the GPUs with --nvidia-gpus 8.0'
    cuda
}
