kind 'pytorch-tests', extend: 'python-templates'
about "Judging PyTorch's test suite, in which a few of some 200,000 tests fail by chance"

def exclusions = param('excluded_tests', default: [:], help: "Test files to leave out, by architecture; '' for all")
def mostFailures = param('max_failed_tests', default: 10, help: 'How many tests may fail')
def mostUncounted = param('allow_missing_failures', help: 'How many test files may fail without a count; True for any')
def excluded = (exclusions[''] ?: []) + (exclusions[platform.arch] ?: [])
template excluded_tests: excluded ? "-x ${excluded.join(' ')}" : ''

// From 2.3 the output no longer says which failures were mended by a second try.
def writesReports = deps.has('unittest-xml-reporting') && version >= '2.1'
def log = buildDir / 'pytorch-tests.log'

// Inside a stage that has its test command.
def judgePytorchTests() {
    if (!param('runtest') || param('runtest') == true) return
    command 'test', before: ['(', param('pretestopts')], last: ['; echo "the tests ended with status $?" ) 2>&1 | tee', quote(log)]
    // It writes its XML reports only on its makers' own machines.
    if (writesReports) before('configure') {
        substitute 'torch/testing/_internal/common_utils.py', ~/(default=_get_test_report_path\(\) if) IS_CI else None/,
            '$1 os.getenv("WRITE_PYTORCH_TEST_REPORTS") else None'
        if (version < '2.8') substitute 'test/run_test.py', ~/if IS_CI:(\n\s+# Add the option to generate XML test report)/, 'if TEST_SAVE_XML:$1'
    }
    before('test') {
        // These turn off the tests that need the network or a profiler.
        env SANDCASTLE: '1', SKIP_TEST_BOTTLENECK: '1'
        if (writesReports) env WRITE_PYTORCH_TEST_REPORTS: '1'
    }
    after('test') {
        run fill('%(python)s'), file('judge-pytorch-tests.py'), log, mostFailures,
            mostUncounted == true ? 1000000 : mostUncounted ?: 0, writesReports ? sourceDir / 'test/test-reports' : []
    }
}
