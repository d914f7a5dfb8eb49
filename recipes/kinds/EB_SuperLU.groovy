kind 'EB_SuperLU', extend: ['CMakeMake', 'mpi-runs'], versions: '5.3..<10', defaults: [build_shared_libs: false, runtest: 'test']
about "SuperLU and SuperLU_DIST, on the toolchain's BLAS"

def vendor = [FlexiBLAS: 'FlexiBLAS', OpenBLAS: 'OpenBLAS', imkl: 'Intel10_64lp'][toolchain.blas]
if (!vendor) cannotBuild 'SuperLU needs a toolchain with FlexiBLAS, OpenBLAS or MKL'

stage {
    define enable_internal_blaslib: false, BLA_VENDOR: vendor, TPL_ENABLE_PARMETISLIB: deps.has('ParMETIS')
    if (deps.has('ParMETIS')) {
        def root = deps['ParMETIS'].root
        define TPL_PARMETIS_INCLUDE_DIRS: root / 'include', TPL_PARMETIS_LIBRARIES: [root / 'lib/libparmetis.a', root / 'lib/libmetis.a']
    }
}
if (name != 'SuperLU' && !runsRanks()) skip 'test'
else if (param('runtest')) before('test') { allowRanks() }

check { files 'include/supermatrix.h', "lib/lib${name.toLowerCase()}.${param('build_shared_libs') ? 'so' : 'a'}" }
