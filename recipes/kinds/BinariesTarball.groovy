kind 'BinariesTarball', extend: 'Tarball'
about 'Copying the files at the top of the unpacked source to bin'

replace('install') {
    mkdir prefix / 'bin'
    each(glob('*')) { entry ->
        unless(exists(entry / '.')) { run 'install', entry, prefix / 'bin' }
    }
}
