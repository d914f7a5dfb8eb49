kind 'EB_R', extend: 'ConfigureMake', versions: '4.2..<5',
    overrides: [exts_defaultclass: 'RPackage', exts_filter: ['R -q --no-save', 'library(%(ext_name)s)']]
about 'The R interpreter, with the packages listed as extensions'

stage {
    if (toolchain.blas) {
        env BLAS_LIBS: variable('LIBBLAS')
        with 'blas', 'lapack'
        // Where the toolchain's does not link, configure goes on with R's own, many times slower.
        after('configure') { run 'grep', '^BLAS_LIBS', 'Makeconf', prints: variable('LIBBLAS') }
    }
    // Tcl comes with Tk.
    if (deps.has('Tk', external: false)) with 'tcl-config': variable('EBROOTTCL') / 'lib/tclConfig.sh', 'tk-config': deps['Tk'].root / 'lib/tkConfig.sh'
    with x: deps.has('X11') ? 'yes' : 'no'
    for (graphics in [cairo: 'cairo', 'libjpeg-turbo': 'jpeglib', libpng: 'libpng', LibTIFF: 'libtiff']) {
        if (deps.has(graphics.key)) with graphics.value
    }
    // R chooses between the two by the host, and its extensions need one name.
    after('install') { unless(exists(prefix / 'lib')) { symlink 'lib64', prefix / 'lib' } }
}

module {
    prependPath 'LD_LIBRARY_PATH', 'lib/R/lib'
    prependPath 'LIBRARY_PATH', 'lib/R/lib'
}

check {
    files 'bin/R', 'bin/Rscript', 'lib/R/lib/libR.so', 'lib/R/modules/internet.so', 'lib/R/modules/lapack.so'
    files(['R', 'Rconfig', 'Rdefines', 'Rembedded', 'Rinterface', 'Rinternals', 'Rmath', 'Rversion'].collect { "lib/R/include/${it}.h" })
    run 'Rscript', '-e', 'cat(solve(matrix(c(2, 1, 1, 3), 2), c(4, 7)))', prints: '1 2'
}
