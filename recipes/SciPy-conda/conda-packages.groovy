// For recipes that install conda-forge's binaries. The checksums are those in the channel's index.
def sitePackages = 'lib/python3.12/site-packages'

// Packages find each other's libraries relative to themselves, so merging their trees installs them.
// Returns the folder of their Python modules.
def installConda = { List names ->
    toolchain 'system'
    conventions prebuilt: true
    if (platform.arch != 'x86_64') refuse "its packages are pinned for x86_64 only, not for ${platform.arch}"

    def trees = names.collect { [root: source(conda("${it}.conda"), name: it.tokenize('/').last()), pure: it.startsWith('noarch/')] }
    step('install') {
        mkdir prefix / sitePackages
        trees.each { run 'cp', '-a', it.root / (it.pure ? 'site-packages/.' : '.'), it.pure ? prefix / sitePackages : prefix }
    }
    // Its libstdc++, OpenSSL and the like must not replace the system's for other programs.
    module { searchPaths false }
    sitePackages
}
