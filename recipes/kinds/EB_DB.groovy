kind 'EB_DB', extend: 'makefiles', versions: '18.1'
about 'Berkeley DB, which is configured and built in build_unix'

autotools(from: sourceDir / 'build_unix') {
    command 'configure', program: ['../dist/configure', quote("--prefix=${prefix}")]
    buildByMake()
    testBy 'make'
    installByMake()
}
