kind 'EB_HPCC', extend: 'linpack', versions: '1.5'
about 'The HPC Challenge benchmarks'

buildLinpack sourceDir / 'hpl', '../../..'
replace('install') { copy 'hpcc', '_hpccinf.txt', into: prefix / 'bin' }

check { files 'bin/hpcc', 'bin/_hpccinf.txt' }
if (runsRanks()) {
    check('its residuals pass on two ranks') {
        allowRanks()
        copy prefix / 'bin/_hpccinf.txt', 'hpccinf.txt'
        substitute 'hpccinf.txt', ~/^2(\s+Ps)/, '1$1'
        run 'mpirun', '-n', '2', 'hpcc'
        run 'grep', '^Success=', 'hpccoutf.txt', prints: 'Success=1'
    }
}
