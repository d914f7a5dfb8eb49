kind 'EB_numexpr', extend: 'PythonPackage', versions: '2.7..<3'
about "numexpr, with MKL's vector functions where MKL is there"

if (toolchain.blas == 'imkl' || deps.has('imkl')) {
    def mkl = variable('MKLROOT')
    stage {
        replace('configure') {
            write 'site.cfg', """\
[mkl]
include_dirs = ${mkl}/include
library_dirs = ${mkl}/lib/intel64:${variable('LIBRARY_PATH')}
${version >= '2.8' ? 'libraries' : 'mkl_libs'} = mkl_rt
"""
        }
    }
    check('numexpr uses MKL', always: true) {
        run fill('%(python)s'), '-c', "import numexpr; assert numexpr.use_vml; numexpr.set_vml_accuracy_mode('low')"
    }
}
