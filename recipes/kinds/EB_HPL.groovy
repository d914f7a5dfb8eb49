kind 'EB_HPL', extend: 'linpack', versions: '2.1..<3'
about 'The High Performance Linpack benchmark'

buildLinpack sourceDir, sourceDir

if (runsRanks() && param('runtest') != false) {
    replace('test') {
        allowRanks()
        // The sample input has grids of four ranks, and xhpl exits with 0 whatever its residuals are.
        run 'mpirun', '-n', '4', './xhpl', in: 'bin/UNKNOWN', prints: ' 0 tests completed and failed'
    }
}
replace('install') { copy 'bin/UNKNOWN/xhpl', 'bin/UNKNOWN/HPL.dat', into: prefix / 'bin' }

check { files 'bin/xhpl' }
