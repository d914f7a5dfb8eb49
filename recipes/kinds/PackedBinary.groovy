kind 'PackedBinary', extend: 'installers'
about 'Copying what the sources unpack to, or running their installer'

step('install', in: part.main ? buildDir : sourceDir) {
    if (!part.main || !param('buildininstalldir')) {
        each(glob('*')) { entry ->
            when(exists(entry / '.')) {
                if (!hasInstaller()) run 'cp', copyFlags(), entry / '.', prefix
            } otherwise {
                run 'cp', '-p', entry, prefix
            }
        }
    }
    runInstaller()
}
