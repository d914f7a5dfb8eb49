kind 'Binary', extend: 'installers'
about 'Copying the sources as they are, or running their installer'

def packed = !param('extract_sources', default: false, help: 'Unpack the sources first') && part.main ? part.sources : []
param('staged_install', default: false, help: 'Install elsewhere and then move in, as every installation does')

step('install') {
    for (source in packed) {
        source.keepPacked()
        chmod 'u+rwx', source.path
    }
    if (hasInstaller()) runInstaller()
    else run 'cp', copyFlags(), '.', prefix
}
