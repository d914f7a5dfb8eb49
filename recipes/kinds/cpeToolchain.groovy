kind 'cpeToolchain', extend: 'Toolchain'
about "The module of a toolchain on a Cray EX, which loads a release of its programming environment"
