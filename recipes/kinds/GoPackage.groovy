kind 'GoPackage'
about 'go install'

if (!deps.has('Go')) requiresOs command: 'go', deb: 'golang-go', rpm: 'golang'

// Go fetches the modules that go.sum pins, unless the source has them in vendor/.
def offline = param('offline', default: false, help: 'Build from vendored modules alone')
if (!offline) sandbox network: true

step('install') {
    env GOPATH: buildDir, GOBIN: prefix / 'bin', GO111MODULE: 'on'
    if (platform.arch == 'x86_64') env GOAMD64: 'avx2' in platform.features ? 'v3' : 'v1'
    env GOMAXPROCS: jobs
    if (offline) env GOPROXY: 'off'
    shell param('preinstallopts'), 'go install -x', param('installopts')
}

if (part.main) check {
    files "bin/${name.toLowerCase()}"
    run name.toLowerCase(), '--help'
}
