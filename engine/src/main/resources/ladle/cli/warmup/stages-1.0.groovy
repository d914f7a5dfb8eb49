recipe 'stages', '1.0'
source 'https://example.org/stages-1.0.tar.gz'
cmake { define A: true }
autotools('second') {}
