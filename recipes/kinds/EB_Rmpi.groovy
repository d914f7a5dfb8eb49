kind 'EB_Rmpi', extend: 'RPackage', versions: '0.6..<0.8'
about "R's Rmpi, on the toolchain's MPI"

def type = [OpenMPI: 'OPENMPI', impi: 'INTELMPI', MPICH: 'MPICH', MVAPICH2: 'MPICH', psmpi: 'MPICH'][toolchain.mpi]

if (!type) cannotBuild 'Rmpi needs a toolchain with Open MPI, MPICH or Intel MPI', at: 'toolchain'
else replace('install') {
    def root = variable("EBROOT${toolchain.mpi.toUpperCase()}")
    installRPackage(quote("--configure-args=--with-Rmpi-include=${variable('MPI_INC_DIR')} --with-Rmpi-libpath=${variable('MPI_LIB_DIR')} --with-mpi=${root} --with-Rmpi-type=${type}"))
}
