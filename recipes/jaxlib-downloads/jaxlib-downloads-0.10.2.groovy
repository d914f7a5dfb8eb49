recipe 'jaxlib-downloads', '0.10.2'
about "The archives that Bazel fetches for jaxlib, XLA among them; install this where there is a network", homepage: 'https://docs.jax.dev', license: 'Apache-2.0 AND others'
moduleClass 'ai'

include 'jaxlib/jax-common'
def variant = jaxVariant()
if (variant.options.prebuilt) refuse 'the prebuilt jaxlib needs no downloads'
def bazel = prepareBazel(variant)
resources time: '1h'

// Bazel verifies each archive against the checksum in JAX's or XLA's own files.
step('configure') { run bazel.build, '--configure_only' }
step('download') { run bazel.download }
step('install') { copy bazel.downloads, into: prefix }

check { dirs 'downloads/content_addressable' }

module { hidden() }
