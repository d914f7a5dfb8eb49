kind 'cuda-cache'
about "Where NVIDIA's driver keeps the kernels that it compiles during a build, for any file that depends on CUDA"

// A site's CUDA module may turn the cache off, or name one that builds cannot write.
env CUDA_CACHE_DISABLE: '0', CUDA_CACHE_PATH: buildDir / 'eb-cuda-cache', CUDA_CACHE_MAXSIZE: '1073741824'
