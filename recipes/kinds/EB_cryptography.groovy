kind 'EB_cryptography', extend: 'PythonPackage', versions: '3..<41'
about "Python's cryptography, up to the versions whose crates a file lists"

// Against an OpenSSL that uses threads, it would lack pthread_atfork.
stage { appendFlags CFLAGS: '-pthread' }

// Cargo downloads the crates that the source's lock pins.
if (version >= '3.4') sandbox network: true

check('the bindings to OpenSSL load', always: true) {
    run fill('%(python)s'), '-c', 'from cryptography.hazmat.bindings.openssl import binding'
}
