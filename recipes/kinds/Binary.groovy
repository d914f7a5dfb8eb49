kind 'Binary', extend: 'installers'
about 'Copying the sources as they are, or running their installer'

def packed = !param('extract_sources', default: false, help: 'Unpack the sources first') && part.main ? part.sources : []

step('install') {
    for (source in packed) {
        source.keepPacked()
        chmod 'u+rwx', source.path
    }
    if (hasInstaller()) runInstaller()
    else run 'cp', copyFlags(), '.', prefix
}
