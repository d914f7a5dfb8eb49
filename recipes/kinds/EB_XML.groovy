kind 'EB_XML', extend: 'RPackage', versions: '3.99..<4'
about "R's XML, linked with the zlib of its dependencies"

before('install') {
    when(matches(variable('EBROOTZLIB'), ~/./)) { appendFlags LIBS: "-L${variable('EBROOTZLIB')}/lib" }
}
