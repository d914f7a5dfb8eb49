recipe 'BLIS', '1.1'
about 'Dense linear algebra with the BLAS and CBLAS interfaces', homepage: 'https://github.com/flame/blis', license: 'BSD-3-Clause'
moduleClass 'numlib'

// The checksum is the one in EasyBuild's BLIS recipe and in Debian's index.
source github('flame/blis', tag: version)

include 'blis-common'

def threads = option('threads', default: true, help: 'Use OpenMP; programs that include blis.h may then need omp.h too')
def kernels = option('kernels', default: kernelFamily(), help: "A name from BLIS's config_registry; a family chooses its kernels at run time")

requiresOs command: 'python3', deb: 'python3', rpm: 'python3'
requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
if (threads) {
    requiresCompiler 'c', flags: ['-fopenmp'], program: '#include <omp.h>\n',
        problem: 'the compiler has no omp.h', fix: 'install its OpenMP headers, or add --option BLIS:threads=false'
} else {
    suffix '-serial'
}

// Each set of kernels brings its own -O and -march.
conventions optimize: false
// GCC 14 makes this warning an error.
appendFlags CFLAGS: '-Wno-error=int-conversion'
resources time: '30m'

autotools {
    enable 'cblas', threading: threads ? 'openmp' : 'single'
    args kernels
}

check {
    expectBlis 'blis'
    compileAndRun 'multiply.c', '-lblis', prints: '19 22 43 50'
}
