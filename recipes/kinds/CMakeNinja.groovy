kind 'CMakeNinja', extend: ['CMakeMake', 'ninja-files'], defaults: [generator: 'Ninja'], overrides: [build_cmd_targets: null]
about 'cmake, ninja and ninja install'

stage {
    buildByNinja()
    if (!param('install_cmd')) command 'install', last: ''
    if (!(param('runtest') instanceof Boolean)) testBy 'ninja'
}
