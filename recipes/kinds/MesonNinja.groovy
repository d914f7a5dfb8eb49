kind 'MesonNinja', extend: ['programs', 'object-folder', 'ninja-files']
about 'meson, ninja and ninja install'

def program = param('configure_cmd', default: 'meson', help: 'In place of meson') ?: 'meson'
def type = param('build_type', default: '', help: "For --buildtype; without it, the toolchain's level holds")
def source = param('build_dir', default: '', help: 'The folder of meson.build')
def ndebug = param('ndebug', default: true, help: 'Leave assertions out')

def options = toolchain.options
def level = options.noopt ? 0 : options.lowopt ? 1 : options.opt ? 3 : 2
def hasSetup = !deps.has('Meson', external: false) || deps['Meson'].version >= '0.64'

meson(in: objectFolder()) {
    command 'configure', last: source ?: sourceDir, program: [
        program == 'meson' && hasSetup ? 'meson setup' : program, '--prefix', prefix,
        type ? [] : ["--optimization=${level}", options.debug ? '--debug' : ''],
    ]
    if (type) buildType type
    if (!param('configopts').contains('--libdir')) define libdir: 'lib'
    define b_ndebug: ndebug
    buildByNinja()
    def tests = param('runtest')
    if (tests && tests != true) command 'test', program: tests
}
