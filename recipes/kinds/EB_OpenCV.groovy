kind 'EB_OpenCV', extend: ['CMakeMake', 'python-templates'], versions: '4.6..<5'
about "OpenCV, with its dependencies' image libraries and Intel's IPP"

def dispatch = param('cpu_dispatch', default: 'NONE', help: 'Further CPUs to hold code for')
def x86 = platform.arch == 'x86_64'
def ipp = x86 ? part.sources.find { it.fileName.startsWith('ippicv') } : null
def python = deps.has('Python')

stage {
    if (ipp) {
        define WITH_IPP: true, OPENCV_DOWNLOAD_PATH: buildDir
        // CMake downloads the archive again unless it lies under this name.
        before('configure') {
            def digest = capture('ippicv-md5', 'md5sum', ipp.file, pattern: ~/([0-9a-f]{32})/)
            copy ipp.file, to: buildDir / "ippicv/${digest}-${ipp.fileName}", follow: 'all'
        }
        after('install') { copy glob('3rdparty/ippicv/ippicv_lnx/icv/lib/intel64/libippicv.*'), into: prefix / 'lib' }
    }
    define BUILD_PYTHON_SUPPORT: python, BUILD_NEW_PYTHON_SUPPORT: python
    if (python) define OPENCV_PYTHON_INSTALL_PATH: prefix / fill('lib/python%(pyshortver)s/site-packages')
    define WITH_CUDA: deps.has('CUDA'), BUILD_PROTOBUF: !deps.has('protobuf')

    def formats = [JasPer: 'JASPER', 'libjpeg-turbo': 'JPEG', libpng: 'PNG', LibTIFF: 'TIFF', libwebp: 'WEBP', zlib: 'ZLIB']
    for (format in formats.findAll { deps.has(it.key) }) {
        def library = deps[format.key]
        define "${format.value}_INCLUDE_DIR", library.root / 'include'
        define "${format.value}_LIBRARY", library.libDir / (format.key == 'zlib' ? 'libz.so' : "lib${format.value.toLowerCase()}.so")
    }
    if (deps.has('OpenEXR')) define OPENEXR_ROOT: deps['OpenEXR'].root

    def gtk = ['GTK+', 'GTK3', 'GTK2'].find { deps.has(it) }
    if (!gtk) define WITH_GTK: false
    else if (deps[gtk].version < '3') define WITH_GTK_2_X: true

    // Earlier versions cannot be told of a BLAS.
    if (toolchain.blas == 'FlexiBLAS' && version >= '4.7') {
        define LAPACK_LIBRARIES: "${variable('BLAS_LIB_DIR')}/libflexiblas.so;-lm;-ldl", LAPACK_INCLUDE_DIR: variable('BLAS_INC_DIR'),
            LAPACK_CBLAS_H: 'cblas.h', LAPACK_LAPACKE_H: 'lapacke.h', LAPACK_IMPL: 'flexiblas'
    }

    // DETECT takes what the compiler's flags allow.
    if (toolchain.options.optarch != false) define CPU_BASELINE: x86 && platform.cpu == 'generic' ? 'SSE3' : 'DETECT'
    if (dispatch) define CPU_DISPATCH: dispatch
    // Every CPU with AVX2 has F16C.
    if (!platform.features.any { it in ['f16c', 'avx2'] }) define CPU_BASELINE_DISABLE: 'FP16'
}

module { prependPath 'CPATH', 'include/opencv4' }

check {
    files(['annotation', 'interactive-calibration', 'version', 'visualisation'].collect { "bin/opencv_${it}" })
    files 'lib64/libopencv_core.so'
    dirs 'include'
    if (ipp) files 'lib/libippicv.a'
    if (python) run 'python', '-c', 'import cv2'
}
