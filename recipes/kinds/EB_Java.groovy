kind 'EB_Java', extend: 'PackedBinary', versions: '8..'
about 'A prebuilt JDK'

template jdkarch: platform.arch == 'x86_64' ? 'x64' : platform.arch

// The archive's legal notices are read-only, folders and all.
before('install') { run 'chmod', '-R', 'u+w', '.' }

check {
    files 'bin/java', 'bin/javac'
    dirs 'lib'
    run 'java', '-help'
    run 'javac', '-help'
}

// The JVM uses SIGSEGV in its ordinary work, and UCX would end the program on the first.
module { setenv JAVA_HOME: prefix, UCX_ERROR_SIGNALS: '' }
