! Rank n gives n + 1. Ranks that did not find each other would each print 1.
program sum_ranks
  use mpi
  implicit none
  integer :: rank, own, total, error
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  own = rank + 1
  call MPI_Reduce(own, total, 1, MPI_INTEGER, MPI_SUM, 0, MPI_COMM_WORLD, error)
  if (rank == 0) print '(a, i0)', 'the sum is ', total
  call MPI_Finalize(error)
end program
