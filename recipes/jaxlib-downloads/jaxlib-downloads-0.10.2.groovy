recipe 'jaxlib-downloads', '0.10.2'
about "The archives that Bazel fetches for jaxlib, XLA among them; install this where there is a network", homepage: 'https://docs.jax.dev', license: 'Apache-2.0 AND others'

include 'jaxlib/variant'
if (prebuilt) refuse 'the prebuilt jaxlib needs no downloads'
include 'jaxlib/with-bazel'
resources time: '1h'

// Bazel verifies each archive against the checksum in JAX's or XLA's own files.
step('configure') { run buildPy, '--configure_only' }
// build.py saves its other options for Bazel, but gives this one only to its own commands.
def stubs = backend == 'cuda' ? ['--config=cuda_libraries_from_stubs'] : []
step('download') { run 'bazel', startup, 'build', '--nobuild', stubs, wheels.values().collect { "//jaxlib/tools:${it}" } }
step('install') { copy downloads, into: prefix }

check { dirs 'downloads/content_addressable' }

module { hidden() }
