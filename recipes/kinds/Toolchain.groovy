kind 'Toolchain', extend: 'Bundle'
about "The module of a toolchain, which loads the toolchain's parts"
