# Judges the output of OpenBLAS's tests, which exit with 0 whatever they find.
/FATAL ERROR/ && !/printf/ { fatal++ }

/^--> ALL PRECISIONS/ {
  gsub(/\([^)]*\)/, "")
  summed = 1
  numerical = $5 + 0
  other = $6 + 0
}

function reject(why) {
  print "error: " why
  exit 1
}

END {
  if (fatal) reject("the BLAS tests report " fatal " fatal errors")
  if (lapack != "true") exit 0
  if (!summed) reject("the LAPACK tests printed no summary")
  if (other > broken + 0) reject(other " LAPACK tests failed, and max_failing_lapack_tests_other_errors allows " broken)
  if (numerical > inexact + 0) reject(numerical " LAPACK tests were inexact, and max_failing_lapack_tests_num_errors allows " inexact)
}
