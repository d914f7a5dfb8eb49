kind 'EB_netcdf4_minus_python', extend: ['python-packages', 'mpi-runs'], versions: '1.6..<2'
about "Python's netCDF4"

def launcher = toolchain.options.usempi && runsRanks() ? 'mpirun -n 1' : ''
def roots = [HDF5_DIR: 'HDF5', SZIP_DIR: 'SZIP', NETCDF4_DIR: 'NETCDF', JPEG_DIR: 'LIBJPEGMINTURBO', CURL_DIR: 'CURL']

// Inside a step. Most of these are there only because netCDF needs them.
def findLibraries() {
    for (root in roots) when(matches(variable("EBROOT${root.value}"), ~/./)) { env root.key, variable("EBROOT${root.value}") }
}

takePythonSources()
// Under MPI, the check below imports it.
loads 'netCDF4', by: launcher ? '' : '%(python)s -s -c "import %(ext_name)s"'

pip {
    if (param('runtest') != false) before('test') {
        findLibraries()
        env NO_NET: '1'
        if (launcher) allowRanks()
    }
    before('install') { findLibraries() }
    buildByPip(command: ['cd test &&', launcher, fill('%(python)s'), 'run_all.py'], trial: scratch / unique('trial'))
}

if (launcher) check('import netCDF4', always: true) {
    allowRanks()
    shell launcher, fill('%(python)s'), '-c "import netCDF4"'
}
check(inherit: true) {
    if (launcher) allowRanks()
    for (program in ['nc3tonc4', 'nc4tonc3', 'ncinfo']) {
        files "bin/${program}"
        shell launcher, program, '--help'
    }
}
