! Multiplies matrices and formats the result, which needs libgfortran.
program hello
  implicit none
  integer :: a(2, 2) = reshape([1, 2, 3, 4], [2, 2]), square(2, 2)

  square = matmul(a, a)
  print '(a, i0)', 'trace ', square(1, 1) + square(2, 2)
end program hello
