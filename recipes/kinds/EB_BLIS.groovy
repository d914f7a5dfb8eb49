kind 'EB_BLIS', extend: 'ConfigureMake', versions: '0.9..<6'
about "BLIS, and AMD's fork AOCL-BLAS"

include 'BLIS/blis-common'

def amd = name == 'AOCL-BLAS'
def cblas = param('enable_cblas', default: true, help: 'Build the CBLAS interface')
def shared = param('enable_shared', default: true, help: 'Pass --enable-shared')
def threading = param('threading_implementation', default: 'openmp', help: 'openmp, pthreads or single')
def kernels = param('cpu_architecture', default: 'auto', help: "A name from BLIS's config_registry")
if (toolchain.options.openmp && threading != 'openmp') {
    refuse "the toolchain option openmp contradicts ${threading}", at: 'threading_implementation'
}
// 'auto' asks the host that builds, which need not be the target.
if (kernels == 'auto' && platform.cpu != 'native') kernels = amd && kernelFamily() == 'x86_64' ? 'amdzen' : kernelFamily()

def options = (cblas ? ['--enable-cblas'] : []) + (shared ? ['--enable-shared'] : []) + ["--enable-threading=${threading}"]
// An A64FX lets only its kernel set the cache's sectors.
def a64fx = 'sve' in platform.features && !('sve2' in platform.features)
def variables = ['CC="$CC"', a64fx ? 'CFLAGS="$CFLAGS -DCACHE_SECTOR_SIZE_READONLY"' : '']
stage {
    args options
    command 'configure', last: [variables, kernels]
}
// On a CPU that is newer than BLIS, configure goes on with kernels that are many times slower.
if (kernels == 'auto') {
    after('configure') {
        when(matches(capture('kernels', 'grep', '^CONFIG_NAME', 'config.mk'), ~/= *generic/)) {
            // Intel's CPUs are known by their features, so an unknown one with AVX2 is AMD's.
            if ('avx2' in platform.features) {
                shell param('preconfigopts'), './configure', quote("--prefix=${prefix}"), options, param('configopts'), variables, 'zen3'
            } else {
                fail "BLIS does not know this CPU: set cpu_architecture to a name from its config_registry, such as 'generic'"
            }
        }
    }
}

check {
    expectBlis(amd ? 'blis-mt' : 'blis')
    if (cblas) files 'include/blis/cblas.h'
}

module { prependPath 'CPATH', 'include/blis' }
