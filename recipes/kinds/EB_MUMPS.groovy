kind 'EB_MUMPS', extend: ['ConfigureMake', 'compiler-family'], versions: '5.5..<6'
about 'MUMPS with SCOTCH and METIS, on MPI or sequential'

def parallel = toolchain.options.usempi
def intel = byCompiler(gcc: 'gnu', llvm: 'gnu', intel: 'intel') == 'intel'
def metis = ['ParMETIS', 'METIS'].find { deps.has(it) }
if (!metis || !deps.has('SCOTCH')) cannotBuild 'MUMPS needs SCOTCH, and METIS or ParMETIS, among its dependencies'
if (!toolchain.blas) cannotBuild 'MUMPS needs a toolchain with a BLAS'

def metisRoot = "\$EBROOT${(metis ?: 'METIS').toUpperCase()}"
def scalapack = parallel ? '-L$SCALAPACK_LIB_DIR $LIBSCALAPACK' : ''
def stubs = parallel ? '' : '-L$LAPACK_LIB_DIR $LIBLAPACK -L$PWD/libseq -lmpiseq'
def openmp = !toolchain.options.openmp ? '' : intel ? '-qopenmp' : '-fopenmp'
// As shell text, since a file's prebuildopts may change these variables.
def settings = [
    CC: parallel ? '$MPICC' : '$CC', FC: parallel ? '$MPIF77' : '$F77', FL: parallel ? '$MPIF77' : '$F77',
    OPTC: '$CFLAGS', OPTF: ['$FFLAGS', intel ? '-Dintel_' : '', '-DALLOW_NON_INIT', intel ? '-nofor-main' : ''],
    OPTL: ['$LDFLAGS', openmp, intel ? '-nofor-main' : '', stubs],
    ORDERINGSF: ['-Dpord', parallel ? '-Dptscotch' : '-Dscotch', "-D${metis?.toLowerCase()}"],
    SCOTCHDIR: '$EBROOTSCOTCH', ISCOTCH: '-I$EBROOTSCOTCH/include',
    LSCOTCH: ['-L$EBROOTSCOTCH/lib', parallel ? '-lptesmumps -lptscotch -lptscotcherr' : '', '-lesmumps -lscotch -lscotcherr'],
    LMETISDIR: metisRoot, IMETIS: "-I${metisRoot}/include", LMETIS: ["-L${metisRoot}/lib", metis == 'ParMETIS' ? '-lparmetis' : '', '-lmetis'],
    SCALAP: scalapack, LIBPAR: scalapack, INCPAR: '', LIBSEQ: stubs, INCSEQ: parallel ? '' : '-I$PWD/libseq',
    LIBBLAS: '-L$BLAS_LIB_DIR $LIBBLAS', LIBOTHERS: '$LIBS',
]

replace('configure') { copy "Make.inc/Makefile.${intel ? 'INTEL' : 'debian'}.${parallel ? 'PAR' : 'SEQ'}", 'Makefile.inc' }
stage { command 'build', last: settings.collect { "${it.key}=\"${[it.value].flatten().findAll { word -> word }.join(' ')}\"" } }
replace('install') {
    copy 'doc', 'include', 'lib', into: prefix
    if (!parallel) copy 'libseq/libmpiseq.a', into: prefix / 'lib'
}

check {
    for (letter in ['c', 'd', 's', 'z']) {
        files "include/${letter}mumps_c.h", "include/${letter}mumps_struc.h", "lib/lib${letter}mumps.a"
        if (version < '5.8') files "include/${letter}mumps_root.h"
    }
    files 'include/mumps_c_types.h', 'include/mumps_compat.h', 'lib/libmumps_common.a', 'lib/libpord.a'
}
