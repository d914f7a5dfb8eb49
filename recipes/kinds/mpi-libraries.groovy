kind 'mpi-libraries', extend: ['ConfigureMake', 'mpi-runs']
about 'What all implementations of MPI share'

// Inside a check. One rank takes another path through the start-up than several do.
def sumOverRanks(library, compilers) {
    allowRanks library
    for (each in compilers) {
        run each.value, file("mpi-sum.${each.key}"), '-o', "sum-${each.key}"
        if (!runsRanks()) continue
        run 'mpirun', '-n', '1', "./sum-${each.key}", prints: 'the sum is 1'
        run 'mpirun', '-n', '2', "./sum-${each.key}", prints: 'the sum is 3'
    }
}
