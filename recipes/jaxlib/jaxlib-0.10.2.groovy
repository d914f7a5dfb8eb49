recipe 'jaxlib', '0.10.2'
about "JAX's compiled half: the XLA compiler and its run time", homepage: 'https://docs.jax.dev', license: 'Apache-2.0'
moduleClass 'ai'

include 'jax-common'
def variant = jaxVariant()
def options = variant.options

if (options.prebuilt) {
    include 'SciPy-conda/conda-packages'
    def modules = installConda('''
        jaxlib-0.10.2-cpu_py312h02fec33_1 onednn-3.13.4-threadpool_h2b436bf_0 flatbuffers-25.9.23-hb7d4c21_0
        libgrpc-1.78.1-h1d1128b_0 libprotobuf-6.33.5-h538a264_2 libabseil-20260107.1-cxx17_h7b12aa8_0
        libre2-11-2025.11.05-h0dc7533_1 c-ares-1.34.8-hebe6cf0_2
    '''.tokenize().collect { "linux-64/${it}" })
    usePython(options)
    module { prependPath 'PYTHONPATH', modules }
} else {
    def bazel = prepareBazel(variant)
    def fetched = buildDep("jaxlib-downloads/${version}", options: options)
    resources memory: '32G', disk: '40G', time: options.backend == 'cpu' ? '8h' : '12h'

    // A copy, since Bazel writes to its cache.
    step('configure') { copy fetched.root / 'downloads', into: buildDir }
    step('build') { run bazel.build, "--output_path=${buildDir}/wheels" }
    // A wheel is a zip of what belongs on Python's path.
    step('install') {
        run 'python3', '-c', 'import sys, zipfile; [zipfile.ZipFile(w).extractall(sys.argv[1]) for w in sys.argv[2:]]',
            prefix / 'python', glob(buildDir / 'wheels/*.whl')
    }
    module { prependPath 'PYTHONPATH', 'python' }

    if (options.backend == 'cuda') {
        include 'xla-flags'
        pointXlaAt(variant.cuda.root)
        check { deviceCode glob(prefix / 'python/jax_plugins/xla_cuda*/xla_cuda_plugin.so'), nvidia: options.capabilities }
    } else if (options.backend == 'rocm') {
        check { deviceCode glob(prefix / 'python/jax_plugins/xla_rocm*/xla_rocm_plugin.so'), amd: options.amdGpus }
    }
}

check { run 'python3', '-c', 'import jaxlib.version, jaxlib.xla_client; print(jaxlib.version.__version__)', prints: version }
