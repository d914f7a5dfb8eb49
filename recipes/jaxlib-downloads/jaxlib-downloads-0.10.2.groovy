recipe 'jaxlib-downloads', '0.10.2'
about "The archives that Bazel fetches for jaxlib, XLA among them; install this where there is a network", homepage: 'https://docs.jax.dev', license: 'Apache-2.0 AND others'

include 'jaxlib/variant'
if (prebuilt) refuse 'the prebuilt jaxlib needs no downloads'
include 'jaxlib/with-bazel'

// Bazel verifies each archive against the checksum in JAX's or XLA's own files.
step('configure') { run buildPy, '--configure_only' }
step('download') { run 'bazel', startup, 'build', '--nobuild', wheels.values().collect { "//jaxlib/tools:${it}" } }
step('install') { copy downloads, into: prefix }

check { dirs 'downloads/content_addressable' }

module { hidden() }
