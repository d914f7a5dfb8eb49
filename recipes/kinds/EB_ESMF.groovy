kind 'EB_ESMF', extend: ['ConfigureMake', 'compiler-family'], versions: '8.3..<9'
about 'The Earth System Modeling Framework, which variables configure'

def lapack = !param('disable_lapack', default: false, help: 'Build without LAPACK, and so without MOAB')
def mpi = [OpenMPI: 'openmpi', impi: 'intelmpi', MPICH: 'mpich', MVAPICH2: 'mvapich2'][toolchain.mpi]

if (toolchain.compiler && !mpi) cannotBuild 'the kind of ESMF needs a toolchain with Open MPI, Intel MPI, MPICH or MVAPICH2'
if (toolchain.compiler && lapack && !toolchain.blas) cannotBuild 'ESMF needs a toolchain with a LAPACK, or disable_lapack'
if (deps.has('Python') && !deps['Python'].buildOnly) cannotBuild "the kind of ESMF does not build its Python module; that is ESMPy's file"

env ESMF_DIR: sourceDir, ESMF_INSTALL_PREFIX: prefix, ESMF_INSTALL_BINDIR: 'bin', ESMF_INSTALL_LIBDIR: 'lib', ESMF_INSTALL_MODDIR: 'mod'
env ESMF_COMPILER: byCompiler(gcc: 'gfortran', intel: 'intel'), ESMF_COMM: mpi ?: ''
env ESMF_F90COMPILEOPTS: variable('F90FLAGS'), ESMF_CXXCOMPILEOPTS: variable('CXXFLAGS')
if (lapack) env ESMF_LAPACK: 'user', ESMF_LAPACK_LIBS: "${variable('LDFLAGS')} ${variable('LIBLAPACK_MT')}"
else env ESMF_LAPACK: 'OFF', ESMF_MOAB: 'OFF'
if (deps.has('netCDF')) env ESMF_NETCDF: 'nc-config'

// The log then shows what ESMF has made of these.
stage { replace('configure') { run 'make', 'info' } }

module { setenv 'ESMFMKFILE', prefix / 'lib/esmf.mk' }

check {
    files(['PrintInfo', 'PrintInfoC', 'Regrid', 'RegridWeightGen', 'Scrip2Unstruct', 'WebServController'].collect { "bin/ESMF_${it}" })
    files 'lib/esmf.mk', 'lib/libesmf.a', 'lib/libesmf.so'
    dirs 'include', 'mod'
}
