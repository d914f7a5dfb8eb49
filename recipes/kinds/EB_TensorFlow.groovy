kind 'EB_TensorFlow', extend: ['python-packages', 'tensorflow-settings'], versions: '2.9..2.18'
about 'TensorFlow, by Bazel, which downloads what no dependency gives'

def script = param('test_script', default: '', help: 'A Python script beside the file, to run once it is installed')
def targets = param('test_targets', default: [], help: "Bazel's targets to test")
def cpuTags = param('test_tag_filters_cpu', default: '', help: 'Which tests run on the CPU; with none, no test')
def gpuTags = param('test_tag_filters_gpu', default: '', help: 'Which run on the GPUs, if the host has any')
def gpuOptions = param('testopts_gpu', default: '', help: 'In place of testopts, for those')
def testJobs = param('test_max_parallel', default: 0, help: 'The most tests at once')
def memory = param('jvm_max_memory', default: 4096, help: "Megabytes for Bazel's JVM")
def oneDnn = param('with_mkl_dnn', default: false, help: 'For --config=mkl')

if (!deps.has('Bazel')) return cannotBuild('TensorFlow needs Bazel as a build dependency', at: 'builddependencies')
if (toolchain.compiler != 'GCC' && !toolchain.system) cannotBuild "Ladle builds TensorFlow only with GCC", at: 'toolchain'
sandbox network: true
resources time: '24h'
loads 'tensorflow', by: '%(python)s -s -c "import %(ext_name)s"'

def work = buildDir / unique('bazel')
def python = fill('%(python)s')
def on = toolchain.options
// With --batch, no server outlives a step.
def bazel = ['bazel', '--batch', "--output_user_root=${work}/root", "--host_jvm_args=-Xmx${memory}m"]
def options = ['--config=nogcp'] + (version < '2.18' ? ['--config=noaws', '--config=nohdfs'] : []) +
    (on.debug ? ['--strip=never', '--compilation_mode=dbg', '--copt=-Og'] : ['--compilation_mode=opt', '--config=opt']) +
    ['--subcommands', '--verbose_failures', "--jobs=${jobs(memoryEach: '2G')}"]
if (on.pic) options << '--copt=-fPIC'
if (oneDnn) options << '--config=mkl'
if (deps.has('CUDA') && version >= '2.18') options << '--config=cuda_wheel'
if (deps['Bazel'].version < '6') options << '--distinct_host_configuration=false'
// Bazel gives its commands only the variables that it is told of, and LDFLAGS is not one that they read.
for (role in ['', 'host_']) {
    options << "--${role}linkopt=-Wl,-rpath,${variable('LD_RUN_PATH')}"
    for (setting in ['HOME', 'PYTHONPATH', 'EBPYTHONPREFIXES', 'PYTHONNOUSERSITE=1'] + searchPathsOfLibraries()) {
        options << "--${role}action_env=${setting}"
    }
}

def runBazel(before, verb, more, own, last) {
    shell before, (bazel + [verb] + options + more).collect { quote(it) }, own, last.collect { quote(it) }
}

def runTests(tags, more, own) {
    runBazel(param('pretestopts'), 'test', ['--test_output=errors', '--build_tests_only', "--test_tag_filters=${tags}",
        "--build_tag_filters=${tags}"] + more, own, ['--'] + targets)
}

def packaging = 'tensorflow/tools/pip_package'
def wheels = version < '2.16' ? work / 'wheel' : sourceDir / "bazel-bin/${packaging}/wheel_house"

step('configure') { configureTensorflow() }
step('build') {
    giveAnswers()
    runBazel(param('prebuildopts'), 'build', [], param('buildopts'),
        ["//${packaging}:${version < '2.16' ? 'build_pip_package' : version < '2.17' ? 'v2/wheel' : 'wheel'}"])
    if (version < '2.16') run "bazel-bin/${packaging}/build_pip_package", wheels
}
if (targets && param('runtest') != false) step('test') {
    giveAnswers()
    if (cpuTags) runTests(cpuTags, ["--local_test_jobs=${testJobs ?: jobs}", '--test_env=CUDA_VISIBLE_DEVICES=-1'], param('testopts'))
    if (gpuTags && deps.has('CUDA')) {
        def gpus = capture('gpus', 'sh', '-c', 'nvidia-smi --list-gpus 2>/dev/null | grep -c "^GPU " || true')
        unless(matches(gpus, ~/^0$/)) {
            runTests(gpuTags, ["--local_test_jobs=${gpus}", "--test_env=TF_GPU_COUNT=${gpus}", '--test_env=TF_TESTS_PER_GPU=1'], gpuOptions)
        }
    }
}
step('install') {
    run python, '-m', 'pip', 'install', '--ignore-installed', '--no-deps', '--no-index', "--prefix=${prefix}", glob(wheels / 'tensorflow-*.whl')
    // With this file, the package google would hide the dependencies' google.protobuf.
    remove prefix / fill('lib/python%(pyshortver)s/site-packages/google/__init__.py')
}
// No check, since the usual script downloads its data.
if (script && param('runtest') != false) step('test-script', in: scratch) {
    makeVisible(prefix)
    run python, file(script)
}

check('TensorFlow is whole', always: true) {
    files 'bin/tensorboard'
    run python, '-c', 'from tensorflow.python.util import tf_should_use'
}
