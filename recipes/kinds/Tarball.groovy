kind 'Tarball', extend: 'prebuilt'
about 'Copying the unpacked source'

def way = param('install_type', default: 'merge', help: "merge, or subdir for a folder of the package's name") ?: 'merge'
def preparation = param('preinstall_cmd', default: '', help: 'Runs before copying')
param('options', default: [:], help: "With exts_filter, modulename is what to load")
if (way != 'merge' && way != 'subdir') refuse "install_type needs 'merge' or 'subdir'", at: 'install_type'

step('install') {
    def before = param('preinstallopts')
    def joint = !before ? '' : ['&&', '&& ', ';', '; '].any { before.endsWith(it) } ? '' : '&&'
    if (before || preparation) shell before, joint, preparation, !preparation || preparation.endsWith('&&') || preparation.endsWith('&& ') ? 'true' : ''
    run 'cp', copyFlags(), '.', way == 'merge' ? prefix : prefix / name.toLowerCase()
}

loads name
