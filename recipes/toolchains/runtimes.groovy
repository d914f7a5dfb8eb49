toolchain 'runtimes'
about 'The link lines of numerical libraries, with what each family of compilers needs beside them'

def fortranRuntime() { toolchain.compiler in ['intel-compilers', 'nvidia-compilers', 'LLVM', 'ROCm'] ? '' : '-lgfortran' }

def threadLibraries() {
    toolchain.compiler == 'intel-compilers' ? '-liomp5 -lpthread' : toolchain.compiler == 'nvidia-compilers' ? '' : '-lpthread'
}

def joined(flags) { flags.findAll { it }.join(' ') }

// Sets LIBNAME and LIBNAME_MT, and names the same libraries as files, as in BLAS_STATIC_LIBS.
def linkLines(name, serial, threaded) {
    for (line in ['': serial, _MT: threaded]) {
        env "LIB${name}${line.key}", line.value
        def libraries = line.value.tokenize().findAll { it.startsWith('-l') }.collect { "lib${it.drop(2)}" }
        for (stem in [LAPACK: ['LAPACK', 'BLAS_LAPACK'], FFT: ['FFT', 'FFTW']][name] ?: [name]) {
            for (form in [STATIC: '.a', SHARED: '.so']) {
                def list = name == 'FFT' ? "${stem}_${form.key}_LIBS${line.key}" : "${stem}${line.key}_${form.key}_LIBS"
                env list, libraries.collect { it + form.value }.join(',')
            }
        }
    }
}

// The same for LAPACK or ScaLAPACK without the libraries that it stands on.
def linkLinesAlone(name, serial, threaded) {
    env "LIB${name}_ONLY", serial
    env "LIB${name}_MT_ONLY", threaded
}
