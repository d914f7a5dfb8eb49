kind 'EB_SuiteSparse', extend: 'ConfigureMake', versions: '5.7..<8'
about "SuiteSparse by its makefiles, on the toolchain's BLAS"

def more = param('cmake_options', default: '', help: 'For CMake, from version 6 on')
def vendor = [FlexiBLAS: 'FlexiBLAS', OpenBLAS: 'OpenBLAS', imkl: 'Intel10_64_dyn'][toolchain.blas]
def metis = ['ParMETIS', 'METIS'].find { deps.has(it) }
if (!deps.has('CMake')) requiresOs command: 'cmake', deb: 'cmake', rpm: 'cmake'

// Its makefiles start CMake's builds with this many jobs, and with 8 unless told.
env JOBS: jobs
replace('configure') { }
if (version >= '6') {
    def named = more.contains('-DBLA_VENDOR=')
    if (!vendor && !named) cannotBuild "CMake's name for this toolchain's BLAS is not known: give -DBLA_VENDOR in cmake_options"
    // As shell text, since the options may name variables.
    def options = "CMAKE_OPTIONS=\"-DCMAKE_INSTALL_PREFIX=${prefix} ${named ? '' : "-DBLA_VENDOR=${vendor}"} ${more}\""
    stage { command 'build', before: [param('prebuildopts'), options] }
} else {
    if (more) cannotBuild 'cmake_options counts only from version 6 on', at: 'cmake_options'
    stage {
        // Otherwise it takes Intel's compiler wherever it finds one.
        command 'build', before: [param('prebuildopts'), 'AUTOCC=no']
        vars BLAS: variable('LIBBLAS_MT'), LAPACK: variable('LIBLAPACK_MT')
        // Without these it installs a libmetis of its own, which would hide the dependency's.
        if (metis) vars MY_METIS_LIB: deps[metis].libDir / 'libmetis.a', MY_METIS_INC: deps[metis].root / 'include'
        installArgs "INSTALL=${prefix}", "CMAKE_OPTIONS=-DCMAKE_INSTALL_PREFIX=${prefix}"
    }
}

check { files 'amd btf camd ccolamd cholmod colamd cxsparse klu ldl rbio spqr umfpack'.tokenize().collect { "lib/lib${it}.so" } }
