// For the recipes and the kind EB_CUDA. The first goes in a step; the second starts the installer's command there.
def writeLogGuard = {
    // The installer logs to /tmp, whatever TMPDIR says, and crashes if another user's log lies there.
    write 'without-log.sh', '''\
log=/tmp/cuda-installer.log
rm -f $log 2>/dev/null || { echo "error: $log would crash the installer; have its owner remove it"; exit 1; }
trap '[ ! -f $log ] || cat $log; rm -f $log' EXIT
trap 'exit 1' HUP INT TERM
"$@"
'''
}
// Without --override it refuses a system compiler that is too new, though nvcc may be used with a toolchain's.
def installerWords = ['sh', 'without-log.sh', './cuda-installer', '--silent', '--override', '--toolkit',
    "--toolkitpath=${prefix}", "--defaultroot=${prefix}"]

requiresOs library: 'libxml2.so.2', deb: 'libxml2', rpm: 'libxml2'
resources disk: '25G', time: '1h'
