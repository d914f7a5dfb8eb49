kind 'EB_Bowtie2', extend: 'ConfigureMake', versions: '2.4..<3'
about 'Bowtie 2, with its manual, examples and scripts'

// Each index comes small and large, and a script chooses between them.
def inBin = ['bowtie2', 'bowtie2-build', 'bowtie2-inspect', 'LICENSE', 'MANUAL', 'MANUAL.markdown', 'NEWS'] +
    ['align', 'build', 'inspect'].collectMany { ["bowtie2-${it}-l", "bowtie2-${it}-s"] }
def folders = ['doc', 'example', 'scripts']

stage {
    replace('configure') { }
    command 'build', last: [CC: 'CC', CPP: 'CXX', CXX: 'CXX', RELEASE_FLAGS: 'CXXFLAGS'].collect { quote("${it.key}=${variable(it.value)}") }
    replace('install') {
        copy inBin, into: prefix / 'bin'
        copy folders, into: prefix
    }
}

check {
    files inBin.collect { "bin/${it}" }
    dirs folders
}
