/* Rank n gives n + 1. Ranks that did not find each other would each print 1. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, own, sum;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  own = rank + 1;
  MPI_Reduce(&own, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("the sum is %d\n", sum);
  return MPI_Finalize();
}
