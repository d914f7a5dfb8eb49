// What the jaxlib recipes and the kind EB_jaxlib share. Like jax-common, it holds only methods.

// Bazel passes no LDFLAGS on, and runs the tools that it links.
def gccRunPath(root) { ['linkopt', 'host_linkopt'].collect { "--${it}=-Wl,-rpath,${root}/lib64" } }

def powerOptions() { [arguments: ['--target_cpu=ppc'], bazel: ['--cpu=ppc']] }

// Inside a step. JAX has a wheel tag for POWER, but no branch that selects it.
def addPowerWheel() {
    def x86 = '"//jaxlib/tools:linux_x86_64": "x86_64",'
    substitute 'jaxlib/jax.bzl', x86, "${x86} \"//conditions:default\": \"ppc64le\","
}
