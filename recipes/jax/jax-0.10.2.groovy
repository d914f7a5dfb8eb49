recipe 'jax', '0.10.2'
about 'Array computing in Python that is differentiated and compiled for CPUs and GPUs', homepage: 'https://docs.jax.dev', license: 'Apache-2.0'
moduleClass 'ai'

include 'jaxlib/jax-common'
def options = jaxVariant().options
def backend = options.backend

if (options.prebuilt) {
    include 'SciPy-conda/conda-packages'
    def modules = installConda(["noarch/jax-${version}-pyhd8ed1ab_0"])
    module { prependPath 'PYTHONPATH', modules }
} else {
    // The checksum is the one in conda-forge's jax recipe. The package is pure Python, and needs no building.
    source pypi('jax')
    step('install') {
        copy 'jax', into: prefix / 'python'
        copy 'PKG-INFO', prefix / "python/jax-${version}.dist-info/METADATA"
    }
    module { prependPath 'PYTHONPATH', 'python' }
}

dep "jaxlib/${version}", options: options

check('jax.jit on the CPU') {
    run 'python3', file('gradient.py'), env: [JAX_PLATFORMS: 'cpu'], prints: 'cpu [3.0, 12.0, 27.0]'
}
if (backend != 'cpu') {
    check('jax.jit on the GPU', gpu: backend == 'cuda' ? 'nvidia' : 'amd') {
        run 'python3', file('gradient.py'), env: [JAX_PLATFORMS: backend], prints: 'gpu [3.0, 12.0, 27.0]'
    }
}
