kind 'intel-installers'
about "Running Intel's offline installers for oneAPI, one for each source"

requiresLicense 'Intel-oneAPI', url: 'https://software.intel.com/content/www/us/en/develop/articles/end-user-license-agreement.html'
conventions prebuilt: true
if (platform.arch != 'x86_64') cannotBuild "Intel does not publish it for ${platform.arch}"

// An installer keeps its list of what is installed in HOME, which is the build's own.
step('install') {
    for (source in part.sources) {
        source.keepPacked()
        chmod 'u+x', source.path
        shell param('preinstallopts'), quote("./${source.fileName}"), '-a --action install --silent --eula accept --install-dir',
            quote(prefix), param('installopts')
    }
}
