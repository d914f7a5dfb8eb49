// What the recipe and the kind EB_BLIS share.

// The configuration that serves every CPU of the target's architecture: a family chooses its kernels at run time.
def kernelFamily() {
    platform.cpu == 'generic' ? 'generic' : platform.select(x86_64: 'x86_64', aarch64: 'arm64', ppc64le: 'power', default: 'generic')
}

// Inside a check.
def expectBlis(library) { files 'include/blis/blis.h', "lib/lib${library}.a", "lib/lib${library}.so" }
