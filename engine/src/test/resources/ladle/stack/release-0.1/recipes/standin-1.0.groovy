recipe 'standin', '1.0'
source 'https://example.org/standin-1.0.tar.gz', sha256: 'be052aa37d4557f3294413f06abd93c136d1e6d361683d415d75d9855322d3b9'
cmake { define WORD: 'one' }
check { files 'bin/standin' }
