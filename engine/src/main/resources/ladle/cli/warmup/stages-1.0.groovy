recipe 'stages', '1.0'
source 'https://example.org/stages-1.0.tar.gz'
cmake { define A: true }
autotools('second') {}
// Only Groovy's own parser reads an assertion, and only its runtime has ranges.
assert (1..2).collect { "${it}".padLeft(2) } != []
