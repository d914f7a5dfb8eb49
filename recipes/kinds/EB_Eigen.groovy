kind 'EB_Eigen', extend: 'CMakeMake', versions: '3.4..<6'
about "Eigen's headers, directly in include"

// With no type, CMake would make the folder absolute, inside the build folder.
stage { define 'INCLUDE_INSTALL_DIR:PATH': 'include' }

check {
    def headers = '''Cholesky CholmodSupport Core Dense Eigen Eigenvalues Geometry Householder IterativeLinearSolvers Jacobi LU
        OrderingMethods PardisoSupport PaStiXSupport QR QtAlignedMalloc Sparse SparseCholesky SparseCore StdDeque StdList
        StdVector SuperLUSupport SVD UmfPackSupport'''.tokenize()
    files headers.collect { "include/Eigen/${it}" }, 'include/signature_of_eigen3_matrix_library'
    files 'share/pkgconfig/eigen3.pc', 'share/eigen3/cmake/Eigen3Config.cmake'
    shell '''! grep -q -r '${PACKAGE_PREFIX_DIR}/${PACKAGE_PREFIX_DIR}' ''', quote(prefix / 'share/eigen3/cmake')
}
