recipe 'Ninja', '1.12.1'
about 'A small, fast build tool', homepage: 'https://ninja-build.org', license: 'Apache-2.0'
moduleClass 'tools'

source github('ninja-build/ninja')

buildDep 'CMake/3.31.6'

cmake { define BUILD_TESTING: false }

check {
    files 'bin/ninja'
    write 'build.ninja', 'rule greet\n  command = echo built by ninja > $out\nbuild greeting: greet\n'
    run prefix / 'bin/ninja'
    run 'cat', 'greeting', prints: 'built by ninja'
}
