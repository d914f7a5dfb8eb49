kind 'EB_SCOTCH', extend: 'compiler-family', versions: '6.1..<8'
about "SCOTCH and PT-SCOTCH with their interface for MUMPS, by their makefiles"

def threaded = param('threadedmpi', default: false, help: 'Use threads, which needs MPI_THREAD_MULTIPLE')
def intel = byCompiler(gcc: 'gnu', llvm: 'gnu', intel: 'intel') == 'intel'
if (!toolchain.mpi) cannotBuild 'PT-SCOTCH needs a toolchain with an MPI'

def macros = ['COMMON_FILE_COMPRESS_GZ', 'COMMON_PTHREAD', 'COMMON_RANDOM_FIXED_SEED', 'SCOTCH_RENAME']
def flags = ['-fPIC', '-O3'] + macros.collect { "-D${it}" } + (intel ? ['-restrict', '-DIDXSIZE64'] : ['-Drestrict=__restrict']) +
    (toolchain.options.i8 ? ['-DINTSIZE64'] : []) + (threaded ? ['-DSCOTCH_PTHREAD'] : [])

step('configure', in: sourceDir / 'src', installs: false) {
    copy "Make.inc/Makefile.inc.x86-64_pc_linux2${intel ? '.icc' : ''}", 'Makefile.inc'
    // It leaves out the site's flags, and with them the run path.
    substitute 'Makefile.inc', ~/^LDFLAGS\s*=(.*)/, 'LDFLAGS = \\$(SITE_LDFLAGS) $1 -lpthread'
}
step('build', in: sourceDir / 'src', installs: false) {
    env SITE_LDFLAGS: variable('LDFLAGS')
    // They share their objects' names, so each must end before the next starts.
    for (target in ['scotch', 'ptscotch', 'esmumps', 'ptesmumps']) {
        run 'make', "CCS=${variable('CC')}", "CCP=${variable('MPICC')}", "CCD=${variable('MPICC')}", "CFLAGS=${flags.join(' ')}", target
    }
}
step('install', in: sourceDir) {
    copy 'bin', 'include', 'lib', 'man', into: prefix
    // These would hide the headers of the real METIS.
    remove prefix / 'include/metis.h', prefix / 'include/parmetis.h'
    // A linker script, so that -lscotch_group stands for them all in any order.
    shell "cd ${quote(prefix / 'lib')} && echo \"GROUP (\$(echo *))\" > .group && mv .group libscotch_group.a"
}

check {
    def programs = '''acpl amk_ccc amk_fft2 amk_grf amk_hy amk_m2 amk_p2 atst dggath dgmap dgord dgpart dgscat dgtst gbase gcv gmap gmk_hy
        gmk_m2 gmk_m3 gmk_msh gmk_ub2 gmtst gord gotst gout gpart gscat gtst mcv mmk_m2 mmk_m3 mord mtst'''
    files programs.tokenize().collect { "bin/${it}" }, ['esmumps', 'ptscotch', 'ptscotchf', 'scotch', 'scotchf'].collect { "include/${it}.h" }
    files 'lib/libscotch_group.a', ['esmumps', 'scotch', 'scotcherr', 'scotcherrexit'].collectMany { ["lib/lib${it}.a", "lib/libpt${it}.a"] }
    shell "acpl -V 2>&1 | grep 'version ${version.replaceFirst(/[ab_].*/, '')}'"
}
