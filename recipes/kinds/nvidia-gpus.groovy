kind 'nvidia-gpus'
about 'The NVIDIA GPUs that a package is built for'

// Such as ['8.0']: the target's, else the file's, else none.
def nvidiaGpus() {
    def own = param('cuda_compute_capabilities')
    platform.nvidiaGpus ?: own instanceof String ? [own] : own ?: []
}
