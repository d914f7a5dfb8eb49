recipe 'ours', '1.0'
source 'https://example.org/ours-1.0.tar.gz', sha256: 'ba56aca6a60c7026923854a3956ffdf6ca9014cc17daa704ceb1c3badd37e92c'
cmake { define WORD: 'one' }
check { files 'bin/ours' }
