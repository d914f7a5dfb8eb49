kind 'CrayToolchain', extend: 'Toolchain'
about "The module of a toolchain on a Cray, which loads a PrgEnv and the site's other modules"
