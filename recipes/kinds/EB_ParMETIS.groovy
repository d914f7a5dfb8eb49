kind 'EB_ParMETIS', extend: 'CMakeMake', versions: '4'
about 'ParMETIS, with the METIS that it bundles'

if (!toolchain.mpi) cannotBuild 'ParMETIS needs a toolchain with an MPI'

stage {
    define METIS_PATH: sourceDir / 'metis', GKLIB_PATH: sourceDir / 'metis/GKlib', OPENMP: true, CMAKE_C_COMPILER: variable('MPICC')
    after('install') {
        copy stageDir / 'libmetis/libmetis.a', into: prefix / 'lib'
        copy sourceDir / 'metis/include/metis.h', into: prefix / 'include'
        // Some packages look for both libraries and headers in Lib, as in version 3.
        symlink 'lib', prefix / 'Lib'
        for (header in ['metis.h', 'parmetis.h']) symlink "../include/${header}", prefix / "lib/${header}"
    }
}

check {
    def shared = ['1', 'ON', 'YES', 'TRUE'].any { param('configopts').contains("SHARED=${it}") }
    files 'include/metis.h', 'include/parmetis.h', 'lib/libmetis.a', shared ? 'lib/libparmetis.so' : 'lib/libparmetis.a'
    dirs 'Lib'
}
