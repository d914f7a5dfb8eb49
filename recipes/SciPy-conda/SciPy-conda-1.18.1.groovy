recipe 'SciPy-conda', '1.18.1'
about 'Python 3.12 with SciPy, NumPy, ml_dtypes and opt_einsum, prebuilt by conda-forge', homepage: 'https://conda-forge.org', license: 'BSD-3-Clause AND others'
moduleClass 'lang'

include 'conda-packages'

def compiled = '''
    python-3.12.15-h5f976f7_2_cpython libpython-3.12.15-ha57cdbe_2_cpython
    scipy-1.18.1-py312h106c528_1 numpy-2.5.4-py312he827f4e_0 ml_dtypes-0.5.4-np2py312h748b537_2
    libopenblas-0.3.34-pthreads_hf13c14d_2 libblas-3.11.0-11_h4a7cf45_openblas
    libcblas-3.11.0-11_h0358290_openblas liblapack-3.11.0-11_h47877c9_openblas
    libgcc-16.2.0-ha9f2e26_7 libstdcxx-16.2.0-h934c35e_7 libgomp-16.2.0-he0feb66_7 _openmp_mutex-4.5-20_gnu
    libgfortran-16.2.0-h69a702a_7 libgfortran5-16.2.0-h6b99dfc_7
    bzip2-1.0.8-hda65f42_10 libexpat-2.8.5-hd2095e1_0 libffi-3.7.0-h81df57d_1 liblzma-5.8.3-hb03c661_1
    libnsl-2.0.1-hb9d3cd8_1 libsqlite-3.54.1-h0737f62_100 libuuid-2.42.4-hcfc3c73_0 libxcrypt-4.4.38-h280c20c_0
    libzlib-1.3.2-h25fd6f3_3 ncurses-6.6-hdb14827_1 openssl-3.6.5-h781a0a9_0 readline-8.3-hd6e31c0_1
'''.tokenize()
installConda(compiled.collect { "linux-64/${it}" } + 'noarch/opt_einsum-3.4.0-pyhd8ed1ab_1')

after('install') {
    // Only the interpreter goes on the path: the scripts in bin still name conda's build folder.
    ['python', 'python3'].each { symlink '../bin/python3.12', prefix / 'commands' / it }
}

check {
    run 'python3', '-c', 'import ml_dtypes, opt_einsum, scipy.linalg; print(round(scipy.linalg.det([[1, 2], [3, 4]])))', prints: '-2'
}

module {
    prependPath 'PATH', 'commands'
    extensions "scipy/${version}", 'numpy/2.5.4', 'ml_dtypes/0.5.4', 'opt_einsum/3.4.0'
}
