kind 'crates'
about 'What the kinds that compile Rust share: the listed crates, and how Cargo finds them'

def offline = param('offline', default: true, help: 'Build from the listed crates alone')
def listed = param('crates', default: [], help: 'Each (name, version), or (name, version, repository, commit)')
def vendor = buildDir / 'easybuild_vendor'

def fromRegistry(crate) {
    [filename: "${crate[0]}-${crate[1]}.tar.gz", download_filename: "${crate[0]}/${crate[1]}/download",
        source_urls: ['https://crates.io/api/v1/crates'], alt_location: 'crates.io']
}

def fromGit(crate) {
    def path = crate[2].replaceAll('(\\.git)?/?$', '')
    def slash = path.lastIndexOf('/')
    [filename: "${crate[0]}-${crate[1]}-${crate[3].take(8)}.tar.xz",
        git_config: [url: path.take(slash), repo_name: path.drop(slash + 1), commit: crate[3], recursive: true]]
}

// Inside a step, in the package's folder.
def useListedCrates() {
    if (offline) run 'bash', file('vendor-crates.sh'), 'use', vendor, listed.findAll { it.size() > 2 }
}

// A bundle lists the crates of all its extensions.
if (part.main && listed) {
    def archives = addSources(listed.collect { it.size() == 2 ? fromRegistry(it) : fromGit(it) }, into: 'easybuild_vendor')
    if (offline) step('vendor', installs: false) {
        run 'bash', file('vendor-crates.sh'), 'mark', vendor, archives.collect { it.file }
        run 'bash', file('vendor-crates.sh'), 'use', vendor
    }
}

def generic = platform.arch == 'x86_64' ? 'x86-64' : 'generic'
def cpu = platform.cpu == 'native' ? 'native' : 'avx2' in platform.features ? 'x86-64-v3' : generic

// Newer compilers link with LLD, which does not read LD_RUN_PATH.
env CARGO_HOME: buildDir / unique('.cargo'), CARGO_BUILD_JOBS: jobs, RUSTC: 'rustc', RUSTDOC: 'rustdoc', RUSTFMT: 'rustfmt',
    RUSTFLAGS: "-C target-cpu=${cpu} -C linker=gcc -C link-arg=-Wl,-rpath,${variable('LD_RUN_PATH')}",
    RUST_BACKTRACE: '1'
if (offline) env CARGO_NET_OFFLINE: 'true'
else sandbox network: true
