kind 'EB_CUDA', versions: '11..'
about "NVIDIA's CUDA toolkit, by its .run installer"

requiresLicense 'CUDA', url: 'https://docs.nvidia.com/cuda/eula/'
conventions prebuilt: true
template cudaarch: platform.select(x86_64: '', aarch64: '_sbsa', default: "_${platform.arch}")
include 'CUDA/run-installer'

def hostCompilers = param('host_compilers', default: [], help: 'For each, a command nvcc_NAME that compiles with it')
def payload = buildDir / unique('payload')
def stubs = prefix / 'lib64/stubs'

step('extract', installs: false) {
    for (source in part.sources) source.keepPacked()
    for (source in part.sources.take(1)) run 'sh', source.file, '--noexec', '--nox11', '--target', payload
}
step('install', in: payload) {
    writeLogGuard()
    shell param('preinstallopts'), installerWords.collect { quote(it) }, '--samples', quote("--samplespath=${buildDir}"), param('installopts')
    // Further sources are NVIDIA's updates.
    for (update in part.sources.drop(1)) run 'sh', update.file, '--accept-eula', '--silent', "--installdir=${prefix}"
}

step('link-libraries', in: prefix) {
    // Only the driver's libraries need a stub. Any other could win a link over the real one.
    each(glob(stubs / '*.*')) { stub ->
        when(exists(prefix / 'lib64' / capture('stub', 'basename', stub))) { remove stub }
    }
    run 'ldconfig', '-n', stubs, env: [PATH: join(':', variable('PATH'), '/sbin', '/usr/sbin')]
    // GCC searches a folder of LIBRARY_PATH before the host's only if it is named lib or lib64.
    mkdir prefix / 'stubs'
    run 'cp', '-RP', stubs, prefix / 'stubs/lib64'
    symlink 'lib64', prefix / 'stubs/lib'

    each(glob('pkgconfig/*-[0-9]*.pc')) { file ->
        run 'ln', '-sr', file, prefix / "pkgconfig/${capture('pc', 'basename', file, pattern: ~/(.+)-[\d.]+\.pc/)}.pc"
    }
    // PyTorch and others look for CUPTI beside the other libraries.
    for (folder in ['include', 'lib64']) {
        when(exists("extras/CUPTI/${folder}/*")) { run 'ln', '-sr', glob(prefix / "extras/CUPTI/${folder}/*"), "${folder}/" }
    }
    for (compiler in hostCompilers) write "bin/nvcc_${compiler}", """\
#!/bin/sh
case " \$*" in *' -ccbin'* | *' --compiler-bindir'*) echo "\${0##*/} chooses the host compiler itself" >&2; exit 1 ;; esac
exec nvcc -ccbin=${quote(compiler)} "\$@"
""", mode: '755'
}

check {
    files(['fatbinary', 'nvcc', 'nvlink', 'ptxas'].collect { "bin/${it}" })
    files(['cublas', 'cudart', 'cufft', 'curand', 'cusparse'].collect { "lib64/lib${it}.so" })
    files 'extras/CUPTI/lib64/libcupti.so'
    dirs 'include', 'extras/CUPTI/include'
    if (version < '11.6') files 'samples/Makefile'
    when(exists(prefix / 'pkgconfig')) { run 'ls', ['cublas', 'cuda', 'cudart'].collect { prefix / "pkgconfig/${it}.pc" } }
}

module {
    setenv CUDA_HOME: prefix, CUDA_ROOT: prefix, CUDA_PATH: prefix
    prependPath 'PATH', 'nvvm/bin', ifThere: true
    prependPath 'CPATH', 'nvvm/include', 'extras/CUPTI/include', ifThere: true
    prependPath 'LD_LIBRARY_PATH', 'nvvm/lib64', 'extras/CUPTI/lib64', ifThere: true
    prependPath 'LIBRARY_PATH', 'stubs/lib64', 'nvvm/lib64', 'extras/CUPTI/lib64', ifThere: true
    prependPath 'PKG_CONFIG_PATH', 'pkgconfig', ifThere: true
}
