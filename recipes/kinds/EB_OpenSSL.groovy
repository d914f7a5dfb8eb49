kind 'EB_OpenSSL', extend: 'makefiles', versions: '1.0.2..<4'
about "OpenSSL from its sources, trusting the host's certificates"

def certificates = param('ssl_certificates', default: '', help: "The host's folder of certificates, named certs")
if (certificates && !(certificates ==~ '/.*/certs/?')) refuse 'ssl_certificates needs the full path of a folder named certs', at: 'ssl_certificates'
def hostFolders = certificates ? [certificates.replaceAll('/certs/?$', '')] : ['/etc/pki/tls', '/usr/lib/ssl', '/etc/ssl']
def own = prefix / 'ssl'

autotools {
    command 'configure', program: "./config --prefix=${prefix} threads shared"
    buildByMake()
    testBy 'make'
    installByMake()
    after('install') {
        for (folder in hostFolders) when(exists("${folder}/certs/*")) {
            when(exists(own / 'certs')) {
                unless(exists(own / 'certs/*')) {
                    remove own / 'certs'
                    symlink "${folder}/certs", own / 'certs'
                    when(exists("${folder}/cert.pem")) { symlink "${folder}/cert.pem", own / 'cert.pem' }
                }
            }
        }
    }

    // As the wrapper's fallback, it has nothing to do once that has linked to the host's.
    if (part.component && part.whole.name == name) for (each in [configure: 'preconfigopts', build: 'prebuildopts', test: 'pretestopts', install: 'preinstallopts']) {
        command each.key, before: ["[ ! -L ${prefix}/bin/openssl ] || exit 0;", param(each.value)]
    }
}

check {
    files 'bin/openssl', 'lib/libcrypto.a', 'lib/libcrypto.so', 'lib/libssl.a', 'lib/libssl.so'
    dirs 'include', 'ssl', version >= '3' ? 'lib/engines-3' : version >= '1.1' ? 'lib/engines-1.1' : 'lib/engines'
    run 'openssl', 'version', prints: "OpenSSL ${version}"
}
